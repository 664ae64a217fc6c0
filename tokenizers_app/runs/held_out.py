"""Seen against unseen text, as merges are learned."""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate, chain, repeat
from typing import NamedTuple

from .. import bpe
from ..bpe import ChunkCounts, Training
from ..models import TrainingRun

_CURVE_POINTS = 120
_CHUNKS_AT_ONCE = 5_000


class CurvePoint(NamedTuple):
    """Characters per token with the first `merges` merges."""

    merges: int
    seen: float
    unseen: float


def stored_curve(run: TrainingRun) -> list[CurvePoint]:
    return [CurvePoint(*point) for point in run.held_out_curve]


def curve_positions(merges: int) -> list[int]:
    """The numbers of merges to plot. They are closest at the start, where a curve bends most."""
    return sorted({round(merges * (at / _CURVE_POINTS) ** 2) for at in range(_CURVE_POINTS + 1)})


def seen_and_unseen(
    training: Training, characters: int, unseen_tokens: list[int], unseen_characters: int
) -> list[CurvePoint]:
    """The curve's points on training and held-out text. Empty if either has no tokens."""
    seen_tokens = [training.tokens_before, *(merge.tokens_left for merge in training.merges)]
    return [
        CurvePoint(merges, characters / seen, unseen_characters / unseen)
        for merges in curve_positions(len(training.merges))
        if (seen := seen_tokens[merges]) and (unseen := unseen_tokens[merges])
    ]


def tokens_by_merges(
    engine: bpe.Tokenizer, text: ChunkCounts, working: Callable[[], object] = tuple
) -> list[int]:
    """The text's length in tokens with no merge, with one, and so on: each join saves a token."""
    chunks, counts = text.chunks(), text.counts.tolist()
    saved: Counter[int] = Counter()
    for start in range(0, len(chunks), _CHUNKS_AT_ONCE):
        batch = slice(start, start + _CHUNKS_AT_ONCE)
        weights = list(chain.from_iterable(map(repeat, counts[batch], map(len, chunks[batch]))))
        for join in engine.replayer.joins(chunks[batch]):
            saved[join.rank] += weights[join.first]
        working()
    before = sum(len(chunk) * count for chunk, count in zip(chunks, counts, strict=True))
    return list(accumulate((-saved[rank] for rank in range(len(engine.steps))), initial=before))
