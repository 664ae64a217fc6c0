"""How a class shares GPT-2: waiting prompts go through it together, and answers are kept."""

import os
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass

from cachetools import LRUCache
from django.http import HttpRequest

from bpe_common import costs
from bpe_common.turns import NoTurnError

from ..predictors import GPT2, Forecast

Ids = tuple[int, ...]

BATCH_TOKENS = 128  # a larger batch is no quicker for each token
MOST_WAITING, MOST_WAITING_EACH = 240, 12
KEPT_RECENT, KEPT_SHARED = 100, 200  # an answer is 200 KB
_SECONDS_A_PROMPT, _SECONDS_A_TOKEN = 0.07, 0.005  # of the visitor's ration
_STEP_BACK_SECONDS = 1  # for each pair of prompts that its visitor has waiting already
_RETRY_SECONDS = 3


@dataclass
class _Waiting:
    ids: Ids
    visitor: str
    due: float
    answer: Future[Forecast]


class Batches:
    """One process's prompts and answers.

    A prompt that two visitors have asked, as a lesson's examples are, is kept apart from the rest,
    so that nobody's typing pushes it out.
    """

    def __init__(self, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, "gpt2")
        self._lock = threading.RLock()
        self._waiting: list[_Waiting] = []
        self._recent: LRUCache[Ids, Future[Forecast]] = LRUCache(KEPT_RECENT)
        self._shared: LRUCache[Ids, Future[Forecast]] = LRUCache(KEPT_SHARED)
        self._first_askers: LRUCache[int, str] = LRUCache(50_000)  # by a prompt's hash

    def forecast(self, request: HttpRequest, gpt2: GPT2, ids: Sequence[int]) -> Forecast:
        """It may wait, or raise `NoTurnError`. Only a prompt that is new costs any ration."""
        gpt2.places(ids)  # an unknown id must not fail a whole batch
        prompt, visitor = tuple(ids), costs.visitor_of(request)
        answer, is_new = self.kept(prompt, visitor), False
        if not answer:
            costs.line().require_ration(visitor)
            answer, is_new = self.ask(gpt2, prompt, visitor)
        with nullcontext() if answer.done() else costs.waiting():
            if is_new:
                costs.line().charge(visitor, _SECONDS_A_PROMPT + _SECONDS_A_TOKEN * len(ids))
            return answer.result()

    def kept(self, ids: Ids, visitor: str) -> Future[Forecast] | None:
        """The answer, if it is here or on its way."""
        with self._lock:
            answer = self._shared.get(ids) or self._recent.get(ids)
            if not answer or (answer.done() and answer.exception()):
                return None
            self._keep(ids, visitor, answer)
            return answer

    def ask(self, gpt2: GPT2, ids: Ids, visitor: str) -> tuple[Future[Forecast], bool]:
        """The answer to come, and whether this call is the one that has it worked out."""
        with self._lock:
            if answer := self.kept(ids, visitor):
                return answer, False
            own = sum(each.visitor == visitor for each in self._waiting)
            if own >= MOST_WAITING_EACH or len(self._waiting) >= MOST_WAITING:
                raise NoTurnError(_RETRY_SECONDS, is_repeater=own >= MOST_WAITING_EACH)
            due = time.monotonic() + own // 2 * _STEP_BACK_SECONDS
            self._waiting.append(_Waiting(ids, visitor, due, answer := Future()))
            self._keep(ids, visitor, answer)
            self._threads.submit(self._work, gpt2)
            return answer, True

    def _keep(self, ids: Ids, visitor: str, answer: Future[Forecast]) -> None:
        is_shared = (
            ids in self._shared or self._first_askers.setdefault(hash(ids), visitor) != visitor
        )
        (self._shared if is_shared else self._recent)[ids] = answer

    def _work(self, gpt2: GPT2) -> None:
        if batch := self._next_batch():
            try:
                found = gpt2.forecasts([each.ids for each in batch])
            except Exception as error:  # each request raises it in its own thread
                for each in batch:
                    each.answer.set_exception(error)
            else:
                for each, forecast in zip(batch, found, strict=True):
                    each.answer.set_result(forecast)

    def _next_batch(self) -> list[_Waiting]:
        batch, room = [], BATCH_TOKENS
        with self._lock:
            self._waiting.sort(key=lambda each: each.due)
            while self._waiting and (room := room - len(self._waiting[0].ids)) >= 0:
                batch.append(self._waiting.pop(0))
        return batch


batches = Batches(min(os.cpu_count() or 1, 4))
