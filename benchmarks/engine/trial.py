"""One measurement, in a process of its own: a job comes in on stdin, a result goes to stdout."""

import gc
import hashlib
import json
import re
import sys
import time
from array import array
from dataclasses import asdict, dataclass
from pathlib import Path

from .contestants import ENCODERS, TRAINERS
from .text_contestants import TASKS, as_words

_DOCUMENT_CHARACTERS = 1 << 16
_WARM_UP_MERGES = 2000
_WARM_UP_TOKENS = 1000
_WARM_UP_DOCUMENTS = 2


@dataclass(frozen=True)
class Job:
    contestant: str
    text_path: str
    model_path: str = ""  # encode with this tokenizer.json; without one, train
    merges: int = 0
    split: str = "gpt2"
    pattern: str = ""
    task: str = ""  # a key of TASKS, to train that in place of byte-level BPE
    vocab_size: int = 0
    held_out_path: str = ""
    warm: bool = False  # encode the text once before the call that is timed


@dataclass(frozen=True)
class Result:
    seconds: float
    peak_mb: float
    outcome: str  # must be the same for all who do the same work
    held_out_tokens: int = 0


def _documents(path: str) -> list[str]:
    """Whole lines, about 64 KB at a time, so that the peers can share the work among cores."""
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(iter(lambda: file.read(_DOCUMENT_CHARACTERS) + file.readline(), ""))


def _train(job: Job) -> Result:
    set_up, documents = TRAINERS[job.contestant], _documents(job.text_path)
    set_up(documents[:_WARM_UP_DOCUMENTS], _WARM_UP_MERGES, job.split, job.pattern)()
    run = set_up(documents, job.merges, job.split, job.pattern)
    gc.collect()  # what the imports left due, as `warm_up` does in a worker
    start = time.perf_counter()
    merges = run()
    return Result(time.perf_counter() - start, _peak_mb(), f"{merges} merges")


def _train_on_text(job: Job) -> Result:
    set_up, documents = TASKS[job.task][job.contestant], _documents(job.text_path)
    set_up(documents[:_WARM_UP_DOCUMENTS], _WARM_UP_TOKENS)()
    run = set_up(documents, job.vocab_size)
    gc.collect()
    start = time.perf_counter()
    vocab_size, count_tokens = run()
    seconds, peak_mb = time.perf_counter() - start, _peak_mb()
    held_out = _documents(job.held_out_path) if job.held_out_path else []
    tokens = sum(count_tokens(as_words(text)) for text in held_out)
    return Result(seconds, peak_mb, f"{vocab_size:,}", tokens)


def _encode(job: Job) -> Result:
    encode = ENCODERS[job.contestant](Path(job.model_path))
    text = "".join(_documents(job.text_path))
    encode(" ".join(map(str, range(300))))  # loads the code, and leaves caches of words cold
    if job.warm:
        encode(text)
    gc.collect()
    start = time.perf_counter()
    ids = encode(text)
    seconds = time.perf_counter() - start
    return Result(seconds, _peak_mb(), f"ids {hashlib.sha256(array('q', ids)).hexdigest()[:12]}")


def _peak_mb() -> float:
    """Not from getrusage, whose figure starts at the parent's."""
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kibibytes) * 1024 / 1e6


if __name__ == "__main__":
    job = Job(**json.load(sys.stdin))
    measure = _encode if job.model_path else _train_on_text if job.task else _train
    print(json.dumps(asdict(measure(job))))
