"""The process in which `tokenizers` runs an imported file. Started by `process.py`.

A request is one line of JSON, `[seconds, operation, arguments...]`, and so is its answer.
A pattern that backtracks cannot be interrupted from Python, so the deadline is kept by
native timers.
"""

import contextlib
import faulthandler
import json
import signal
import sys
from typing import Any

from bpe_common.processes import follow_parent

MEMORY_BYTES = 3 << 30
# The limit is on processor time, so that a busy server does not stop honest work. The clock
# allows this many times as much, and is the only limit on Windows.
CLOCK_FACTOR = 10
# NFKC turns one character into at most 33 bytes.
MAX_TOKENS_PER_CHARACTER = 64
MAX_EXTRA_TOKENS = 100_000  # beyond one for each byte that the text could have


class Library:
    def load(self, source: str) -> None:
        from tokenizers import Tokenizer

        self.tokenizer = Tokenizer.from_str(source)

    def vocabulary(self) -> dict[str, int]:
        return self.tokenizer.get_vocab()

    def ids(self, text: str, allow_special: bool) -> list[int]:
        return self._encoding(text, allow_special).ids

    def encode(self, text: str, allow_special: bool) -> list[Any]:
        encoding = self._encoding(text, allow_special)
        return [encoding.ids, encoding.offsets, encoding.word_ids]

    def _encoding(self, text: str, allow_special: bool) -> Any:
        self.tokenizer.encode_special_tokens = not allow_special
        encoding = self.tokenizer.encode(text, add_special_tokens=False)
        most = min(MAX_TOKENS_PER_CHARACTER * (len(text) + 1), 4 * len(text) + MAX_EXTRA_TOKENS)
        if len(encoding) > most:
            raise ValueError("its rules blow the text up to many times its size")
        return encoding

    def cuts(self, steps: list[Any], texts: list[str]) -> list[list[tuple[int, int]]]:
        from tokenizers import Tokenizer

        model = {"type": "BPE", "vocab": {}, "merges": []}
        files = (json.dumps({"version": "1.0", "pre_tokenizer": s, "model": model}) for s in steps)
        splitters = [Tokenizer.from_str(file).pre_tokenizer for file in files]
        return [self._cuts(splitters, text) for text in texts]

    def _cuts(self, splitters: list[Any], text: str) -> list[tuple[int, int]]:
        from tokenizers import PreTokenizedString

        pieces, cuts = PreTokenizedString(text), dict[int, int]()
        if self.tokenizer.normalizer:
            pieces.normalize(self.tokenizer.normalizer.normalize)
        for step, splitter in enumerate(splitters):
            splitter.pre_tokenize(pieces)
            for _, (start, _), _ in pieces.get_splits("original", "byte"):
                cuts.setdefault(start, step)
        return list(cuts.items())

    def decode(self, ids: list[int]) -> str:
        return self.tokenizer.decode(ids, skip_special_tokens=False)


def limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))


def limit_time(seconds: float) -> None:
    faulthandler.dump_traceback_later(CLOCK_FACTOR * seconds, exit=True)
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def serve(idle_seconds: float) -> None:
    library = Library()
    for line in sys.stdin.buffer:
        seconds, operation, *arguments = json.loads(line)
        limit_time(seconds)
        try:
            answer = {"value": getattr(library, operation)(*arguments)}
        except BaseException as error:  # a Rust panic is no Exception
            answer = {"error": str(error)[:300]}
        sys.stdout.buffer.write(json.dumps(answer).encode() + b"\n")
        sys.stdout.buffer.flush()
        limit_time(idle_seconds / CLOCK_FACTOR)


if __name__ == "__main__":
    follow_parent()
    limit_memory()
    serve(float(sys.argv[1]))
