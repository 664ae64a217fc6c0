"""How each kind of tokenizer is trained, stored, restored and exported."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from . import storage
from .base import BaseTokenizer
from .errors import TokenizerError
from .formats import writers
from .learn import train_bpe
from .library.tokenizer import LibraryTokenizer
from .storage import Stored
from .tokenizer import Tokenizer


@dataclass(frozen=True)
class Algorithm:
    tokenizer: type[BaseTokenizer]
    train: Callable[..., Any] | None  # takes what `train_on_chunks` does; None if only imported
    store: Callable[[Any], Stored]
    restore: Callable[[Stored], BaseTokenizer]
    exports: Mapping[str, Callable[[Any], writers.PendingFile]]  # by key of EXPORT_FORMATS


ALGORITHMS = {
    Tokenizer.kind: Algorithm(
        Tokenizer,
        train=train_bpe,
        store=storage.store_bpe,
        restore=storage.restore_bpe,
        exports={
            "huggingface": writers.as_tokenizer_json,
            "vocab-merges": writers.as_vocab_merges,
            "tiktoken": writers.as_tiktoken,
            "csv": writers.as_csv,
        },
    ),
    LibraryTokenizer.kind: Algorithm(
        LibraryTokenizer,
        train=None,
        store=storage.store_library,
        restore=storage.restore_library,
        exports={"huggingface": writers.as_imported, "csv": writers.as_csv},
    ),
}


def store(tokenizer: BaseTokenizer) -> Stored:
    return ALGORITHMS[tokenizer.kind].store(tokenizer)


def restore(stored: Stored) -> BaseTokenizer:
    if stored.spec["format"] > storage.FORMAT or stored.kind not in ALGORITHMS:
        raise TokenizerError("A newer BPE Classroom saved this tokenizer. Upgrade to use it.")
    return ALGORITHMS[stored.kind].restore(stored)
