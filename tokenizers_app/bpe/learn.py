"""Learning merges from chunk counts."""

from collections.abc import Callable
from numbers import Integral

from .count import ChunkCounts
from .errors import TokenizerError
from .merges import Merge, Training
from .rules import Rules
from .tokenizer import Tokenizer

# Called every few tens of milliseconds with all merges so far, at first none. It may raise to
# cancel.
Progress = Callable[[list[Merge]], None]

# The trainer numbers its pairs, up to two for each byte, in 31 bits.
MAX_DISTINCT_BYTES = 1_000_000_000


def check_limits(merges: int, min_count: int) -> None:
    for name, value, least in (("merges", merges, 0), ("min_count", min_count, 1)):
        if isinstance(value, bool) or not isinstance(value, Integral) or value < least:
            raise TokenizerError(f"{name} must be a whole number from {least} up, not {value!r}.")


def learn(
    counts: ChunkCounts, merges: int, min_count: int = 2, progress: Progress | None = None
) -> Training:
    from .kernels.chunks import from_rows
    from .kernels.trainer import Trainer

    check_limits(merges, min_count)
    if len(counts.data) > MAX_DISTINCT_BYTES:
        raise TokenizerError(
            f"The corpus has over {MAX_DISTINCT_BYTES:,} bytes of distinct chunks. "
            "Use less text, or a split rule that cuts it into words."
        )
    trainer = Trainer(counts.data, counts.offsets, counts.counts, int(merges), int(min_count))
    learned: list[Merge] = []
    for rows in trainer.bursts():
        learned += from_rows(Merge, rows)
        if progress:
            progress(learned)
    return Training(learned, trainer.stop_reason, trainer.tokens_before)


def train_bpe(
    counts: ChunkCounts, rules: Rules, merges: int, min_count: int, progress: Progress | None
) -> Tokenizer:
    return Tokenizer.trained(learn(counts, merges, min_count, progress), rules)
