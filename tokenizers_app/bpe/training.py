"""Training a tokenizer on documents."""

import gc
from collections.abc import Iterable

from .algorithms import ALGORITHMS
from .count import ChunkCounts, Document, count_chunks
from .errors import TokenizerError
from .learn import Progress, check_limits, learn
from .replay import Replayer
from .rules import Rules
from .tokenizer import Tokenizer


def train(
    documents: Iterable[Document],
    merges: int,
    split: str = "gpt2",
    min_count: int = 2,
    *,
    lowercase: bool = False,
    normalize: str = "none",
    special_tokens: Iterable[str] = (),
    progress: Progress | None = None,
) -> Tokenizer:
    """Learn up to `merges` merges. The result's `training` says why it stopped."""
    check_limits(merges, min_count)  # before the documents are read
    if isinstance(special_tokens, str):
        raise TokenizerError("Special tokens come as a list. For one, pass [token].")
    rules = Rules(tuple(special_tokens), normalize, lowercase, split)
    return train_on_chunks(count_chunks(documents, rules), rules, merges, min_count, progress)


def train_on_chunks(
    counts: ChunkCounts,
    rules: Rules,
    merges: int,
    min_count: int = 2,
    progress: Progress | None = None,
    algorithm: str = "bpe",
) -> Tokenizer:
    """`train`, for text that has been counted under `rules`. All training goes through here."""
    trainer = ALGORITHMS[algorithm].train
    if trainer is None:
        raise TokenizerError("A tokenizer of this kind can be imported, but not trained.")
    return trainer(counts, rules, merges, min_count, progress)


def warm_up() -> None:
    """Run every kernel once. The first call after an install compiles them; later ones load."""
    text = " ".join(map(str, range(300)))  # enough distinct chunks to make their table grow
    steps = learn(count_chunks([text], Rules()), merges=4).merges
    Replayer(steps, whole_chunks={b"whole": 300}).encode_text(text, "gpt2")
    gc.collect()  # loading Numba leaves a full collection due, which would double a small run
