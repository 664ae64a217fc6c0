"""The tokenizer engine, which needs no Django. Start reading at `reference.py`.

Code outside it imports only these names, those of `formats`, and `reference`.
"""

from .algorithms import ALGORITHMS, restore, store
from .base import BaseTokenizer
from .count import ChunkCounts, count_chunks
from .errors import TokenizerError, UnknownIdError
from .learn import check_limits
from .merges import MAX_TOKEN_BYTES, Merge, StopReason, Training
from .prepare import prepare as prepare_text
from .rules import NORMAL_FORMS, SPLIT_PATTERNS, Rules
from .spelling import display_text, unspell
from .split import split as split_text
from .split import split_special, utf8
from .storage import Stored
from .tokenizer import Tokenizer
from .trace import Family, Part, Token, Trace, families
from .training import train, train_on_chunks, warm_up

__all__ = [
    "ALGORITHMS",
    "MAX_TOKEN_BYTES",
    "NORMAL_FORMS",
    "SPLIT_PATTERNS",
    "BaseTokenizer",
    "ChunkCounts",
    "Family",
    "Merge",
    "Part",
    "Rules",
    "StopReason",
    "Stored",
    "Token",
    "Tokenizer",
    "TokenizerError",
    "Trace",
    "Training",
    "UnknownIdError",
    "check_limits",
    "count_chunks",
    "display_text",
    "families",
    "prepare_text",
    "restore",
    "split_special",
    "split_text",
    "store",
    "train",
    "train_on_chunks",
    "unspell",
    "utf8",
    "warm_up",
]
