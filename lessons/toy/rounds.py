"""Every state that the readable trainer passes through."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from tokenizers_app.bpe.reference import Chunk, Pair, Ties, count_pairs, steps

MOST_ROUNDS = 100


@dataclass(frozen=True)
class Round:
    """The chunks and pair counts before one merge, and the pair that wins."""

    chunks: Counter[Chunk]
    pairs: Counter[Pair]  # in the order first seen
    winner: Pair | None  # None in the last round

    @property
    def highest(self) -> int:
        return max(self.pairs.values(), default=0)

    @property
    def tied(self) -> list[Pair]:
        return [pair for pair, count in self.pairs.items() if count == self.highest]

    @property
    def tokens(self) -> int:
        return sum(len(chunk) * times for chunk, times in self.chunks.items())


def rounds(chunks: Counter[Chunk], ties: Ties = "greatest") -> list[Round]:
    found = []
    for step in islice(steps(chunks, ties=ties), MOST_ROUNDS):
        found.append(Round(chunks, step.pairs, step.pair))
        chunks = step.chunks
    return [*found, Round(chunks, count_pairs(chunks), None)]
