"""Gives each experiment its held-out texts, and the scores that were measured on just those."""

import hashlib
from typing import Any

from django.db import migrations
from django.db.models import F, Max, Sum

_KEPT = ("state", "tally", "trained_share", "is_sample", "owner_id", "started_at", "finished_at")


def keep_scores(apps: Any, schema_editor: Any) -> None:
    corpora = apps.get_model("tokenizers_app", "Corpus").objects
    for experiment in apps.get_model("comparisons", "Experiment").objects.all():
        found = corpora.in_bulk(experiment.corpus_ids)
        for corpus in (found[pk] for pk in experiment.corpus_ids if pk in found):
            uses = apps.get_model("tokenizers_app", "RunDocument").objects.filter(
                run__in=experiment.members.values("run"), document__corpus=corpus
            )
            held_out = uses.filter(held_out=True).order_by().values("run")
            sizes = held_out.annotate(size=Sum(F("stop") - F("start")))
            characters = sizes.aggregate(most=Max("size"))["most"] or 0
            text = {"id": corpus.pk, "name": corpus.name, "characters": characters}
            experiment.held_out_texts.append(text)
            used = corpus.documents.filter(pk__in=uses.values("document")).order_by("position")
            _copy_scores(apps, experiment, corpus, used.values_list("pk", flat=True))
        experiment.save(update_fields=["held_out_texts"])


def _copy_scores(apps: Any, experiment: Any, corpus: Any, document_ids: Any) -> None:
    """A score of other documents than the runs used is left behind, and so measured again."""
    measured = apps.get_model("comparisons", "Measurement").objects.filter(
        corpus=corpus,
        last_percent=experiment.held_out,
        state="done",
        documents_digest=hashlib.sha256(" ".join(document_ids).encode()).hexdigest(),
    )
    for member in experiment.members.all():
        for score in measured.filter(tokenizer__run=member.run_id).values(*_KEPT):
            member.scores.create(corpus_id=corpus.pk, progress=1, **score)


class Migration(migrations.Migration):
    dependencies = [("comparisons", "0002_held_out_scores"), ("tokenizers_app", "0001_initial")]
    operations = [migrations.RunPython(keep_scores, migrations.RunPython.noop)]
