"""What comparisons and experiments lose when something is deleted."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _

from bpe_common.deleting import Deletion, explains, parts, warns
from tokenizers_app.jobs import states
from tokenizers_app.models import Job, Tokenizer, TrainingRun

from .models import BitsScore, Experiment, ExperimentRun, HeldOutScore

parts(ExperimentRun, HeldOutScore, BitsScore)


@explains(ExperimentRun, "run")
def _keep_the_family(members: QuerySet[ExperimentRun], deletion: Deletion) -> Iterator[str]:
    for name in members.values_list("experiment__name", flat=True)[:1]:
        yield _("The experiment “%(name)s” needs its runs. Delete it first.") % {"name": name}


@receiver(pre_delete, sender=Experiment)
def _stop_training(instance: Experiment, **details: Any) -> None:
    states.cancel(TrainingRun.objects.filter(pk__in=instance.members.values("run")))


@warns(Experiment)
def _runs_stop(experiments: QuerySet[Experiment], deletion: Deletion) -> Iterator[str]:
    members = ExperimentRun.objects.filter(experiment__in=experiments)
    runs = deletion.staying(TrainingRun.objects.filter(pk__in=members.values("run")))
    if runs.filter(state__in=Job.UNFINISHED).exists():
        yield _("The runs that have not finished are cancelled.")


@warns(Tokenizer)
def _lanes_go(tokenizers: QuerySet[Tokenizer], deletion: Deletion) -> Iterator[str]:
    yield _("A short link that shows a deleted tokenizer loses that lane.")
