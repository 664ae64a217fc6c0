"""A whole tokenizer as the JSON that `static/encoder/encoder.js` runs."""

import unicodedata
from typing import Any

import regex

from ..base import BaseTokenizer
from ..characters.tokenizer import CharacterTokenizer
from ..cutting import DIGIT_PATTERNS, RuleCutter
from ..rules import SPLIT_PATTERNS
from ..tokenizer import Tokenizer
from ..unigram.reference import GRAIN
from ..unigram.tokenizer import UnigramTokenizer
from ..wordpiece.tokenizer import WordPieceTokenizer
from .patterns import for_javascript, normalising_patterns
from .traces import constants_of

Json = dict[str, Any]

# Browsers keep an encoder until this changes, so raise the first number when the JSON does.
ENCODER_VERSION = f"1-{regex.__version__}-{unicodedata.unidata_version}"


def of_bpe(tokenizer: Tokenizer) -> Json | None:
    if not isinstance(tokenizer.cutter, RuleCutter):
        return None  # A library runs the file's own pattern or normaliser.
    vocabulary = tokenizer.vocabulary
    return _encoder(tokenizer, tokenizer.cutter) | {
        "byte_ids": [vocabulary.byte_ids.get(byte) for byte in range(256)],
        "whole_chunks": {vocabulary.tokens[each].hex(): each for each in vocabulary.whole_chunks},
    }


def of_characters(tokenizer: CharacterTokenizer) -> Json:
    return _encoder(tokenizer, tokenizer.cutter) | {
        "names": tokenizer.names[: len(tokenizer.alphabet) + 1],
        "end_of_word": tokenizer.end_of_word,
    }


def of_wordpiece(tokenizer: WordPieceTokenizer) -> Json:
    names = tokenizer.names[: len(tokenizer.alphabet) + 1]
    return _encoder(tokenizer, tokenizer.cutter) | {"names": names}


def of_unigram(tokenizer: UnigramTokenizer) -> Json:
    pieces, kept = tokenizer.pieces, tokenizer.ordinary_size
    special = tokenizer.vocab_size - kept

    def by_id(row: list[Any], blank: Any) -> list[Any]:
        """The special tokens have ids between the pieces that were kept and the others."""
        return [*row[:kept], *[blank] * special, *row[kept:]]

    return _encoder(tokenizer, tokenizer.cutter) | {
        "names": by_id(list(map(pieces.name, range(len(pieces)))), ""),
        "scores": [by_id([round(score / GRAIN) for score in row], 0) for row in pieces.scores],
        "grain": GRAIN,
    }


def _encoder(tokenizer: BaseTokenizer, cutter: RuleCutter) -> Json:
    steps = tokenizer.steps
    return {
        "kind": tokenizer.kind,
        "constants": constants_of(tokenizer),
        "cutting": _cutting(tokenizer, cutter),
        # In columns, and each id less its rank, since that compresses best.
        "merges": {
            "left": [step.left for step in steps],
            "right": [step.right for step in steps],
            "offset": [step.id - rank for rank, step in enumerate(steps)],
            "count": [step.occurrences for step in steps],
        },
    }


def _cutting(tokenizer: BaseTokenizer, cutter: RuleCutter) -> Json:
    rules = cutter.rules
    cutting = {
        "added": [
            token._asdict() | {"hex": tokenizer.spelling(token.id).hex()}
            for token in tokenizer.added_tokens
        ],
        "normalize": None if rules.normalize == "none" else rules.normalize,
        "lowercase": rules.lowercase,
        "digits": cutter.digits and for_javascript(DIGIT_PATTERNS[cutter.digits]),
        "split": for_javascript(SPLIT_PATTERNS[rules.split]),
    }
    return cutting | normalising_patterns() if cutting["normalize"] or rules.lowercase else cutting
