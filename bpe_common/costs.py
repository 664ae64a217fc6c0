"""What a request may cost. A view says how much work it was asked for, and `spend` places it.

Work is counted in bytes of text to be encoded once. A light request runs at once. A slow one steps
aside, so that it holds no thread that light ones need. A dear one also waits for a turn, and is
rationed. docs/capacity.md gives the reasons.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any

from cachetools import TTLCache
from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from .throttling import address_of
from .turns import Line, NoTurnError

SLOW_WORK = 20_000
DEAR_WORK = 200_000
COPIED_FOR_A_BYTE = 250  # sending so many stored bytes is as much work as encoding one
_SLOW_SECONDS = 0.05  # of processor time, on a route that does not count its work
_LONGEST_ASIDE = 120


@dataclass
class Server:
    """What the web server can spare. `serve` and the gunicorn settings each describe their own."""

    places: int = 2
    at_once: int = 1
    # For a server with a pool of threads: has another thread stand in for this one meanwhile.
    stand_in: Callable[[], AbstractContextManager[None]] | None = None


server = Server()


class Aside:
    """Slow work of one kind, done by so many threads at once while others serve the room.

    Nobody is refused, so it suits what a whole class does together. Processes need none of this.
    """

    def __init__(self, at_once: int) -> None:
        self._slots = threading.Semaphore(at_once)

    @contextmanager
    def __call__(self) -> Iterator[None]:
        # A transaction may hold a lock that whoever has the slot is waiting for.
        if server.stand_in is None or connection.in_atomic_block:
            yield
            return
        with server.stand_in():
            has_slot = self._slots.acquire(blocking=False)
            if not has_slot:
                connection.close()  # or a crowd that waits could use up PostgreSQL's connections
                has_slot = self._slots.acquire(timeout=_LONGEST_ASIDE)
            try:
                yield
            finally:
                if has_slot:
                    self._slots.release()


_slow_request = Aside(2)  # Python runs one thread at a time, so more would finish no sooner


@dataclass
class Bill:
    """One request's work so far, and the slot or turn that it holds."""

    work: int | None = None  # None until its view has counted any
    held: ExitStack = field(default_factory=ExitStack)
    is_aside: bool = False
    has_turn: bool = False

    def step_aside(self) -> None:
        if not (self.is_aside or self.has_turn):
            self.held.enter_context(_slow_request())
            self.is_aside = True


def spend(request: HttpRequest, work: int) -> None:
    """Call it before the work, outside any transaction. It may wait, or raise `NoTurnError`."""
    bill: Bill = request.bill  # type: ignore[attr-defined]
    bill.work = (bill.work or 0) + work
    if bill.work > DEAR_WORK and not bill.has_turn:
        bill.held.close()
        bill.held.enter_context((server.stand_in or nullcontext)())
        bill.held.enter_context(_turn(request))
        bill.has_turn = True
    elif bill.work > SLOW_WORK:
        bill.step_aside()


def _turn(request: HttpRequest) -> AbstractContextManager[None]:
    user, path = request.user, settings.BPE_DATA_DIR / "turns.sqlite3"
    visitor = salted_hmac("turns", str(user.pk or address_of(request)), algorithm="sha256")
    line = Line(path, server.places, server.at_once, settings.BPE_RATION_SECONDS)
    return line.turn(visitor.hexdigest(), is_known=user.is_authenticated)


def refusal_of(error: NoTurnError) -> str:
    if error.is_repeater:
        message = _(
            "You have sent many large requests. Try again in %(seconds)d s, or send a shorter text."
        )
    else:
        message = _(
            "The site is busy with large requests. Try again in %(seconds)d s, or send a shorter "
            "text."
        )
    return message % {"seconds": error.seconds}


class CostMiddleware:
    """Opens and closes each request's bill.

    A route that counts no work is timed instead: once it has been slow for an address, that
    address's next requests to it step aside.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._slow: TTLCache[Any, bool] = TTLCache(10_000, ttl=30)
        self._lock = threading.Lock()

    def __call__(self, request: Any) -> HttpResponse:
        request.bill = bill = Bill()
        began = time.thread_time()
        with bill.held:
            response = self.get_response(request)
        if server.stand_in and bill.work is None:
            self._note(request, is_slow=time.thread_time() - began > _SLOW_SECONDS)
        return response

    def process_view(self, request: Any, *_: Any) -> None:
        if server.stand_in:
            with self._lock:
                was_slow = _use_of(request) in self._slow
            if was_slow:
                request.bill.step_aside()

    def _note(self, request: HttpRequest, is_slow: bool) -> None:
        with self._lock:
            if is_slow:
                self._slow[_use_of(request)] = True
            else:
                self._slow.pop(_use_of(request), None)


def _use_of(request: HttpRequest) -> tuple[str, str | None]:
    return address_of(request), getattr(request.resolver_match, "route", None)
