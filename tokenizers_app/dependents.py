"""What depends on a corpus, a run or a tokenizer."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bpe_common.deleting import Deletion, explains, parts, refuses, takes, warns

from . import models
from .corpora.documents import models_of
from .models import Document, Job, LoadedStarter, Tokenizer, TrainingRun

parts(models.Segment, models.UploadSegment, models.CorpusFile, models.Reading, models.Survey)
parts(models.Definition, models.Merge, models.RunDocument, models.ModelSegment)
takes(Document)(models_of)


@explains(LoadedStarter, "corpus")
@explains(LoadedStarter, "tokenizer")
def _keep_the_course(starters: QuerySet[LoadedStarter], deletion: Deletion) -> Iterator[str]:
    for name in starters.values_list("tokenizer__name", flat=True):
        yield _("The built-in lessons run on “%(name)s”, so it stays.") % {"name": name}


@refuses(TrainingRun)
def _keep_the_record(runs: QuerySet[TrainingRun], deletion: Deletion) -> Iterator[str]:
    if tokenizer := deletion.staying(Tokenizer.objects.filter(run__in=runs)).first():
        yield _(
            "A run is the record of the text that the tokenizer “%(name)s” learned from. It stays "
            "for as long as that tokenizer does."
        ) % {"name": tokenizer.name}


@warns(Document)
def _runs_lose_their_text(documents: QuerySet[Document], deletion: Deletion) -> Iterator[str]:
    uses = models.RunDocument.objects.filter(document__in=documents)
    runs = deletion.staying(TrainingRun.objects.filter(pk__in=uses.values("run")))
    if count := runs.filter(state__in=Job.UNFINISHED).count():
        yield ngettext(
            "%(count)d run is still to finish with this text, and will fail.",
            "%(count)d runs are still to finish with this text, and will fail.",
            count,
        ) % {"count": count}
    if deletion.staying(Tokenizer.objects.filter(run__in=runs)).exists():
        yield _(
            "Tokenizers trained on this text go on working, and their tokens can still spell out "
            "parts of it."
        )
