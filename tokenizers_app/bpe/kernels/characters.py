"""The kinds of character that the split patterns tell apart, one bit each."""

from functools import cache

import numpy as np
import regex

from ..rules import PUNCTUATION
from ..stream import DOCUMENT_END
from .compiling import Array, inline, kernel
from .machine import HIGH_BITS, WORD, word_at

UPPER, LOWER, CASELESS, MARK, NUMBER, NEWLINE, BLANK, OTHER = (1 << bit for bit in range(8))
LETTER = UPPER | LOWER | CASELESS
SPACE = NEWLINE | BLANK
SYMBOL = MARK | OTHER
VISIBLE = LETTER | NUMBER | SYMBOL

END = ord(DOCUMENT_END)  # This byte is of no kind, so it ends every run.

_PATTERNS = {
    UPPER: r"[\p{Lu}\p{Lt}]+",
    LOWER: r"\p{Ll}+",
    CASELESS: r"[\p{Lm}\p{Lo}]+",
    MARK: r"\p{M}+",
    NUMBER: r"\p{N}+",
    BLANK: r"\s+",
    NEWLINE: r"[\r\n]",
}
_BERT_PATTERNS = {CASELESS: rf"[^\s{PUNCTUATION}]+", BLANK: r"\s+"}
_LEAD_MASKS = np.array([0, 0x7F, 0x1F, 0x0F, 0x07])  # by the width of the character


@cache
def _kind_by_code_point(as_bert: bool) -> Array:
    """Asked of `regex` itself, so that both follow the same version of Unicode."""
    code_points = np.arange(0x110000, dtype="<u4")
    everything = code_points.tobytes().decode("utf-32-le", "surrogatepass")
    table = np.full(len(code_points), OTHER, np.uint8)
    for kind, pattern in (_BERT_PATTERNS if as_bert else _PATTERNS).items():
        for run in regex.finditer(pattern, everything):
            table[run.start() : run.end()] = kind
    return table


def kinds_of(data: Array, as_bert: bool = False) -> Array:
    """For each byte of padded UTF-8, the kind of the character that it is part of.

    To BERT, whatever is neither space nor punctuation is a letter.
    """
    kinds = np.empty_like(data)
    _classify(data, _kind_by_code_point(as_bert), kinds)
    return kinds


@kernel
def _classify(data: Array, table: Array, kinds: Array) -> None:
    at, size = 0, len(data) - WORD
    while at < size:
        if not word_at(data, at) & HIGH_BITS:
            for offset in range(WORD):
                kinds[np.uint64(at + offset)] = table[data[np.uint64(at + offset)]]
            at += WORD
        elif data[at] == END:
            kinds[at] = 0
            at += 1
        else:
            kind = table[code_point(data, at)]
            for offset in range(4):  # The next character overwrites what is not ours.
                kinds[at + offset] = kind
            at += width(data, at)
    for at in range(size, len(data)):
        kinds[at] = 0


@inline
def width(data: Array, at: int) -> int:
    """How many bytes the character that starts at `at` has."""
    lead = data[at]
    return 1 + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0)


@inline
def code_point(data: Array, at: int) -> int:
    """Reads four bytes and drops the spare ones, since a branch on the width is hard to predict."""
    size = width(data, at)
    bits = data[at] & _LEAD_MASKS[size]
    for offset in range(1, 4):
        bits = bits << 6 | data[at + offset] & 0x3F
    return bits >> 6 * (4 - size)
