"""Where a merge list first differs from the readable trainer's, and why."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import get_args

from tokenizers_app.bpe import SPLIT_PATTERNS, reference
from tokenizers_app.bpe.reference import Chunk, Pair, Step, Ties


@dataclass(frozen=True)
class Verdict:
    """The result of marking a merge list: how far it is right, and why it then differs."""

    agreed: int  # merges before the first difference
    wanted: int
    ties: Ties  # the rule under which the list gets furthest
    cause: str = ""  # a tie, a count, the split rule, or too short
    yours: Pair | None = None
    ours: Pair | None = None
    your_count: int = 0
    our_count: int = 0
    habit: str = ""  # a way of counting that would give this list

    @property
    def score(self) -> float:
        return self.agreed / self.wanted if self.wanted else 1.0


def judge(theirs: Sequence[Pair], text: str, rule: str, merges: int) -> Verdict:
    runs = {ties: _run(text, rule, merges, ties) for ties in get_args(Ties)}
    verdicts = [
        Verdict(_agreement(theirs, (step.pair for step in run)), len(run), ties)
        for ties, run in runs.items()
    ]
    best = max(verdicts, key=lambda verdict: (verdict.score == 1, verdict.agreed))
    if best.score == 1:
        return best
    if best.agreed == len(theirs):
        return replace(best, cause="too short")
    step, yours = runs[best.ties][best.agreed], theirs[best.agreed]
    counts = step.pairs[yours], step.pairs[step.pair]
    # Another way of counting is blamed only if it explains the next few merges as well.
    cause, habit = _habit(theirs[: min(best.agreed + 5, merges)], text, rule)
    if not cause:
        cause = "a tie" if counts[0] == counts[1] else "a count"
    return Verdict(best.agreed, best.wanted, best.ties, cause, yours, step.pair, *counts, habit)


@lru_cache(4)
def _run(text: str, rule: str, merges: int, ties: Ties) -> list[Step]:
    run = islice(reference.steps(reference.count_chunks([text], rule), ties=ties), merges)
    return [step._replace(chunks=Counter()) for step in run]  # the chunks are most of the memory


def _agreement(theirs: Sequence[Pair], ours: Iterator[Pair]) -> int:
    agreed = 0
    for yours, pair in zip(theirs, ours, strict=False):
        if yours != pair:
            break
        agreed += 1
    return agreed


def _habit(theirs: Sequence[Pair], text: str, rule: str) -> tuple[str, str]:
    for cause, habit, chunks in _other_countings(text, rule):
        if _explains(chunks, theirs):
            return cause, habit
    return "", ""


def _explains(chunks: Counter[Chunk], theirs: Sequence[Pair]) -> bool:
    """Whether each of their merges is a commonest pair, however they settle ties."""
    for pair in theirs:
        pairs = reference.count_pairs(chunks)
        if not pairs[pair] or pairs[pair] < max(pairs.values()):
            return False
        chunks = Counter({reference.merge(chunk, pair): times for chunk, times in chunks.items()})
    return True


def _other_countings(text: str, rule: str) -> Iterator[tuple[str, str, Counter[Chunk]]]:
    ours = reference.count_chunks([text], rule)
    yield "a tie", "", ours
    yield (
        "a count",
        "counting each different chunk once, however often it occurs",
        Counter(list(ours)),
    )
    for other in SPLIT_PATTERNS:
        if other != rule:
            yield (
                "the split rule",
                f"splitting by the {other} rule",
                reference.count_chunks([text], other),
            )
    yield (
        "the split rule",
        "throwing the white space away",
        reference.count_chunks(text.split(), "none"),
    )
    whole = tuple(bytes([byte]) for byte in text.encode())
    yield "the split rule", "not splitting the text at all", Counter([whole])
