"""The encoding of a text, one merge at a time."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from tokenizers_app.bpe import families

from .lanes import Lane


@dataclass(frozen=True)
class ReplayStep:
    rank: int
    id: int
    parts: list[int]
    text: str
    count: int | None
    places: list[tuple[int, int]]
    token_count: int


@dataclass(frozen=True)
class Replay:
    tokenizer: str
    token_count: int  # before the first step
    steps: list[ReplayStep]


def replay(lane: Lane, text: str, allow_special: bool = False) -> Replay:
    """The merges that change the text, in order. The others are passed over."""
    engine = lane.engine
    trace = engine.trace(text, allow_special)
    leaves, left = trace.leaves, len(trace.leaves)
    made = sorted((f for f in families(trace) if f.rank < lane.merges), key=attrgetter("rank"))
    steps = []
    for (rank, token_id), group in groupby(made, attrgetter("rank", "token.id")):
        alike = list(group)
        left -= sum(len(family.parts) - 1 for family in alike)
        places = [(leaves[f.token.first].start, leaves[f.token.stop - 1].end) for f in alike]
        parts = [part.id for part in alike[0].parts]
        count = engine.steps[rank].occurrences
        steps.append(
            ReplayStep(rank, token_id, parts, engine.token_text(token_id), count, places, left)
        )
    return Replay(lane.tokenizer.pk, len(leaves), steps)
