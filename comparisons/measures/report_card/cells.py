"""A report card's cells: those that are stored, and asking workers for the rest."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from bpe_common.ids import digest
from classrooms.models import User, Visitor
from tokenizers_app.jobs.announce import announce, queue_for
from tokenizers_app.jobs.heartbeat import any_worker_is_alive
from tokenizers_app.models import Corpus, CorpusState, JobState, Queue, Tokenizer

from ...models import Measurement
from .measuring import MEASURED_CHARACTERS
from .tally import Tally

MAX_SIDE = 12  # tokenizers, and corpora, on one card
# For each account, and for all signed-out visitors together. Other cells wait for a later request.
MAX_UNFINISHED = 24
_RETRY_AFTER = timedelta(minutes=5)
_COST_AGAINST_TRAINING = 50  # for each character; measuring is not compiled


@dataclass(frozen=True)
class Cell:
    corpus: str
    state: str = JobState.QUEUED
    error: str = ""
    measures: Tally | None = None
    trained_share: float = 0
    is_sample: bool = False


def cells(
    tokenizers: Sequence[Tokenizer],
    corpora: Sequence[Corpus],
    user: Visitor,
    last_percent: int = 100,
) -> list[list[Cell]]:
    """A row for each tokenizer, all of which the user may see. Asking again shows the progress."""
    owner = user if isinstance(user, User) else None
    digests = {corpus.pk: _documents_digest(corpus) for corpus in corpora}
    rows = Measurement.objects.filter(
        tokenizer__in=tokenizers, corpus__in=corpora, last_percent=last_percent
    )
    stored = {(row.tokenizer_id, row.corpus_id): row for row in rows}
    room = MAX_UNFINISHED - _unfinished(owner)

    def cell(tokenizer: Tokenizer, corpus: Corpus) -> Cell:
        nonlocal room
        if corpus.state == CorpusState.FAILED:
            return Cell(corpus.pk, JobState.FAILED, "The corpus could not be read.")
        row = stored.get((tokenizer.pk, corpus.pk))
        if row and row.documents_digest == digests[corpus.pk] and not _may_retry(row, owner):
            counts = Tally(**row.tally) if row.tally else None
            return Cell(corpus.pk, row.state, row.error, counts, row.trained_share, row.is_sample)
        if room > 0 and corpus.state == CorpusState.READY:
            room -= 1
            job = Measurement(owner=owner, tokenizer=tokenizer, corpus=corpus)
            job.last_percent, job.documents_digest = last_percent, digests[corpus.pk]
            _queue(job, replacing=row)
        return Cell(corpus.pk)

    return [[cell(tokenizer, corpus) for corpus in corpora] for tokenizer in tokenizers]


def lacks_worker(states: Sequence[str]) -> bool:
    """Whether work in these states is waiting for a worker that is not there."""
    is_waiting = any(state in Measurement.UNFINISHED for state in states)
    return is_waiting and not all(map(any_worker_is_alive, Queue))


def _documents_digest(corpus: Corpus) -> str:
    return digest(" ".join(corpus.listed_documents().values_list("pk", flat=True)))


def _unfinished(owner: User | None) -> int:
    return Measurement.objects.filter(owner=owner, state__in=Measurement.UNFINISHED).count()


def _may_retry(row: Measurement, owner: User | None) -> bool:
    if owner is None or row.state != JobState.FAILED or row.finished_at is None:
        return False
    return row.finished_at < timezone.now() - _RETRY_AFTER


def _queue(job: Measurement, replacing: Measurement | None) -> None:
    characters = min(job.corpus.characters * job.last_percent // 100, MEASURED_CHARACTERS)
    job.queue = queue_for(characters * _COST_AGAINST_TRAINING)
    # Another request may have queued the same cell, or deleted its tokenizer, just now.
    with suppress(IntegrityError), transaction.atomic():
        if replacing:
            replacing.delete()
        job.save(force_insert=True)
        announce(job)
