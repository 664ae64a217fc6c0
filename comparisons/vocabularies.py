"""Two vocabularies side by side. Single bytes are left out: every byte-level one has them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tokenizers_app.bpe import Merge

from .lanes import Lane

_LONGEST = 12


@dataclass(frozen=True)
class Vocabulary:
    tokenizer: str
    size: int
    unique: list[bytes]
    longest: list[bytes]
    lengths: list[tuple[int, int]]  # (bytes, how many tokens are that long)
    unused: list[bytes] | None  # None for an import, which has no counts


@dataclass(frozen=True)
class Parting:
    """The first rank at which two merge lists differ."""

    rank: int
    pairs: tuple[tuple[bytes, bytes] | None, ...]  # None for the one that has run out of merges


@dataclass(frozen=True)
class Overlap:
    shared: list[bytes]
    parting: Parting | None
    vocabularies: tuple[Vocabulary, Vocabulary]


def compare_vocabularies(first: Lane, second: Lane) -> Overlap:
    ours, theirs = _tokens(first), _tokens(second)
    return Overlap(
        [token for token in ours if token in theirs],
        _parting(first, second),
        (_describe(first, ours, theirs), _describe(second, theirs, ours)),
    )


def _tokens(lane: Lane) -> dict[bytes, None]:
    """The lane's tokens as an ordered set: by id, which for a trained tokenizer is rank order."""
    engine = lane.engine
    made, later = engine.steps[: lane.merges], engine.steps[lane.merges :]
    ids = set(engine.token_ids) - ({step.id for step in later} - {step.id for step in made})
    return dict.fromkeys(data for data in map(lane.spelling, sorted(ids)) if len(data) > 1)


def _describe(lane: Lane, own: dict[bytes, None], other: dict[bytes, None]) -> Vocabulary:
    before = lane.tokenizer.tokens_before
    unused = None if before is None else _absorbed(lane.engine.steps[: lane.merges], before)
    return Vocabulary(
        lane.tokenizer.pk,
        len(own),
        [token for token in own if token not in other],
        sorted(own, key=len, reverse=True)[:_LONGEST],
        sorted(Counter(map(len, own)).items()),
        None if unused is None else list(map(lane.spelling, unused)),
    )


def _absorbed(steps: Sequence[Merge], tokens: int) -> list[int]:
    """The tokens that later merges use up entirely. Each use of a merge takes one of each part."""
    remaining: Counter[int] = Counter()
    for step in steps:
        assert step.tokens_left is not None
        uses, tokens = tokens - step.tokens_left, step.tokens_left
        remaining[step.id] += uses
        remaining[step.left] -= uses
        remaining[step.right] -= uses
    return [step.id for step in steps if not remaining[step.id]]


def _parting(*lanes: Lane) -> Parting | None:
    if not all(lane.engine.has_steps for lane in lanes):
        return None
    for rank in range(max(lane.merges for lane in lanes)):
        pairs = tuple(_pair(lane, rank) for lane in lanes)
        if len(set(pairs)) > 1:
            return Parting(rank, pairs)
    return None


def _pair(lane: Lane, rank: int) -> tuple[bytes, bytes] | None:
    if rank >= lane.merges:
        return None
    step = lane.engine.steps[rank]
    return lane.spelling(step.left), lane.spelling(step.right)
