"""The site's GPT-2: who may use it, and installing, loading and removing it."""

import threading
from typing import Any

from cachetools import cached
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.models import Visitor

from ..exchange.operations import fetch_tokenizer
from ..jobs.announce import announce
from ..jobs.leases import Lease
from ..jobs.states import JobError, requeue
from ..models import Job, JobState, LanguageModel, ModelKind, Queue, Tokenizer
from ..predictors import GPT2
from . import weights

ID = "gpt2"  # so that there is only one, and nginx can tell its requests by their address
_MAPPED_SECONDS = 600  # a deleted file keeps its room on the disk until no process maps it

_mapped: dict[Any, GPT2] = {}
_mapping = threading.Lock()


def gpt2_for(user: Visitor) -> LanguageModel | None:
    """The model, if it is ready and this visitor may use it."""
    visible = LanguageModel.objects.visible_to(user)
    return visible.filter(kind=ModelKind.GPT2).select_related("tokenizer").first()


def installation() -> QuerySet[LanguageModel]:
    """Its row, in whatever state, if it has one."""
    return LanguageModel.objects.filter(pk=ID)


def is_installed() -> bool:
    return weights.is_here() and installation().filter(state=JobState.DONE).exists()


def queue_gpt2() -> None:
    """Has a worker install it, unless it is installed or on its way. The caller is an admin."""
    model, is_new = _row(fetch_tokenizer(weights.NAME, by=None), JobState.QUEUED)
    if is_new:
        announce(model)
    elif not is_installed():
        requeue(installation().exclude(state__in=Job.UNFINISHED), attempts=0)


def download_gpt2(lease: Lease) -> None:
    try:
        weights.install(lambda share: lease.report(progress=share))
    except weights.WeightsError as error:
        raise JobError(str(error)) from error
    if not installation().exists():  # it was deleted meanwhile
        _remove_file()
    with lease.finishing():
        pass


def install_gpt2(progress: weights.Progress) -> LanguageModel:
    """Installs it from this process, and so on this computer. Raises `WeightsError`."""
    tokenizer = fetch_tokenizer(weights.NAME, by=None)
    weights.install(progress)
    model, _is_new = _row(tokenizer, JobState.DONE)
    installation().update(
        state=JobState.DONE, progress=1, error="", lease="", finished_at=timezone.now()
    )
    model.refresh_from_db()
    return model


def _row(tokenizer: Tokenizer, state: JobState) -> tuple[LanguageModel, bool]:
    fields = {"kind": ModelKind.GPT2, "tokenizer": tokenizer, "queue": Queue.LONG, "state": state}
    return LanguageModel.objects.get_or_create(pk=ID, defaults=fields)


@cached(_mapped, key=weights.path, lock=_mapping)
def load_gpt2() -> GPT2:
    if not weights.is_here():
        raise Http404(_("GPT-2 is not installed."))
    timer = threading.Timer(_MAPPED_SECONDS, _unmap)
    timer.daemon = True
    timer.start()
    return GPT2(weights.path())


def _unmap() -> None:
    with _mapping:
        _mapped.clear()


@receiver(post_delete, sender=LanguageModel)
def _free_the_disk(instance: LanguageModel, **signal: Any) -> None:
    if instance.kind == ModelKind.GPT2:
        transaction.on_commit(_remove_file)


def _remove_file() -> None:
    _unmap()
    weights.remove()
