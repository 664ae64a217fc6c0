"""The tokenizer engine, which needs no Django. Start reading at `reference.py`.

Code outside it imports only these names, those of `formats`, and the `reference` modules.
"""

from .algorithms import ALGORITHMS, TRAINABLE, encoder_json, restore, store
from .base import BaseTokenizer
from .browser.encoders import ENCODER_VERSION
from .browser.traces import trace_json
from .chat.template import ChatTemplate
from .chat.turns import ChatToken, Turns, turns_of
from .choices.longest import LongestPiece
from .choices.paths import Arc, BestPaths
from .choices.places import Lack
from .count import ChunkCounts, count_chunks
from .errors import SettingError, TokenizerError, UnknownIdError
from .merges import MAX_TOKEN_BYTES, Learned, Merge, Round, StopReason, Training
from .prepare import prepare as prepare_text
from .recipe import CHOICES, Recipe, marks_for
from .rules import DROPS_SPACE, NORMAL_FORMS, SPLIT_PATTERNS, Rules
from .spelling import display_text, unspell
from .split import split as split_text
from .split import split_special, utf8
from .storage import Stored, chat_spec
from .tokenizer import Tokenizer
from .trace import Family, Part, Token, Trace, families
from .training import base_size, make_recipe, train, train_on_chunks, warm_up
from .vocabulary import INSIDE_WORD, UNKNOWN, Marks, Piece

__all__ = [
    "ALGORITHMS",
    "CHOICES",
    "DROPS_SPACE",
    "ENCODER_VERSION",
    "INSIDE_WORD",
    "MAX_TOKEN_BYTES",
    "NORMAL_FORMS",
    "SPLIT_PATTERNS",
    "TRAINABLE",
    "UNKNOWN",
    "Arc",
    "BaseTokenizer",
    "BestPaths",
    "ChatTemplate",
    "ChatToken",
    "ChunkCounts",
    "Family",
    "Lack",
    "Learned",
    "LongestPiece",
    "Marks",
    "Merge",
    "Part",
    "Piece",
    "Recipe",
    "Round",
    "Rules",
    "SettingError",
    "StopReason",
    "Stored",
    "Token",
    "Tokenizer",
    "TokenizerError",
    "Trace",
    "Training",
    "Turns",
    "UnknownIdError",
    "base_size",
    "chat_spec",
    "count_chunks",
    "display_text",
    "encoder_json",
    "families",
    "make_recipe",
    "marks_for",
    "prepare_text",
    "restore",
    "split_special",
    "split_text",
    "store",
    "trace_json",
    "train",
    "train_on_chunks",
    "turns_of",
    "unspell",
    "utf8",
    "warm_up",
]
