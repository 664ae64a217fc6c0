"""One child process for one imported file: started on first use, and again if it ended."""

import contextlib
import json
import subprocess
import threading
import time
import weakref
from itertools import accumulate
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import psutil

from bpe_common.processes import kill, start_python, with_children

from ..errors import TokenizerError
from ..split import utf8
from ..trace import Token

BASE_SECONDS = 2.0
SECONDS_PER_CHARACTER = 1e-5  # several times what BERT needs
LOAD_SECONDS = 10.0
LOAD_SECONDS_PER_CHARACTER = 1e-6
QUEUE_SECONDS = 30.0
IDLE_SECONDS = 240.0
MAX_CHILDREN = 12
CHILD_BYTES = 20_000_000  # of memory, before it has loaded a file

_STOPPED = (
    "This tokenizer took too long or too much memory, and was stopped. "
    "A pattern or rule in its file is the likely cause."
)


class Encoding(NamedTuple):
    tokens: list[Token]
    chunk_starts: list[int]


class LibraryProcess:
    _started: ClassVar[weakref.WeakSet["LibraryProcess"]] = weakref.WeakSet()
    _starting = threading.Lock()

    def __init__(self, source: str) -> None:
        self._source = source
        self._load_seconds = LOAD_SECONDS + LOAD_SECONDS_PER_CHARACTER * len(source)
        self._lock = threading.Lock()
        self._child: _Child | None = None
        self._used = 0.0

    def vocabulary(self) -> dict[str, int]:
        return self._ask(self._load_seconds, "vocabulary")

    def ids(self, text: str, allow_special: bool) -> list[int]:
        utf8(text)
        return self._ask(_seconds_for(len(text)), "ids", text, allow_special)

    def encode(self, text: str, allow_special: bool) -> Encoding:
        utf8(text)
        ids, spans, words = self._ask(_seconds_for(len(text)), "encode", text, allow_special)
        offsets = [0, *accumulate(len(letter.encode()) for letter in text)]
        return Encoding(
            [Token(id_, offsets[a], offsets[b]) for id_, (a, b) in zip(ids, spans, strict=True)],
            [at for at, word in enumerate(words) if at == 0 or word != words[at - 1]],
        )

    def cuts(self, steps: list[Any], texts: list[str]) -> list[list[list[int]]]:
        """For each text, `[byte offset, step]` wherever one of these pre-tokenizers first cuts."""
        return self._ask(_seconds_for(sum(map(len, texts))), "cuts", steps, texts)

    def decode(self, ids: list[int]) -> str:
        return self._ask(_seconds_for(len(ids)), "decode", ids)

    def _ask(self, seconds: float, *request: Any) -> Any:
        # Without a limit, callers could queue for ever behind texts that each use their full time.
        if not self._lock.acquire(timeout=QUEUE_SECONDS):
            raise TokenizerError("This tokenizer is busy with other texts. Try again in a moment.")
        try:
            idle, self._used = time.monotonic() - self._used, time.monotonic()
            if self._child is None or not self._child.is_running() or idle > IDLE_SECONDS:
                self._make_room()
                self._child, child = None, _Child()
                child.ask(self._load_seconds, "load", self._source)
                self._child = child
            return self._child.ask(seconds, *request)
        finally:
            self._lock.release()

    def _make_room(self) -> None:
        """Ends the children that were used longest ago, unless they are at work."""
        with self._starting:
            self._started.add(self)
            for other in sorted(self._started, key=lambda other: other._used)[:-MAX_CHILDREN]:
                if other._lock.acquire(blocking=False):
                    other._child = None
                    other._lock.release()
                    self._started.discard(other)


def _seconds_for(characters: int) -> float:
    return BASE_SECONDS + SECONDS_PER_CHARACTER * characters


class _Child:
    def __init__(self) -> None:
        script = Path(__file__).with_name("child.py")
        self._process = start_python(
            str(script),
            str(IDLE_SECONDS + 60),  # longer than we trust it, so it never leaves during a request
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._stop = weakref.finalize(self, _stop, self._process)

    def is_running(self) -> bool:
        return self._process.poll() is None

    def ask(self, *request: Any) -> Any:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests
        assert answers
        try:
            requests.write(json.dumps(request).encode() + b"\n")
            requests.flush()
            answer = json.loads(answers.readline())
        except (OSError, ValueError):
            self._stop()
            raise TokenizerError(_STOPPED) from None
        if "error" in answer:
            raise TokenizerError(f"The tokenizers library gave up on this file: {answer['error']}")
        return answer["value"]


def _stop(process: psutil.Popen) -> None:
    kill(with_children(process))
    # Leaving the block closes the pipes and collects the process.
    with contextlib.suppress(OSError), process:
        pass
