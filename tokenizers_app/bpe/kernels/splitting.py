"""The split patterns, written out over UTF-8 bytes and their characters' kinds.

Each `_end` function takes the place where a match starts and returns the place where it ends.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from ..rules import DROPS_SPACE
from .characters import (
    BLANK,
    CASELESS,
    END,
    LETTER,
    LOWER,
    MARK,
    NEWLINE,
    NUMBER,
    SPACE,
    SYMBOL,
    UPPER,
    VISIBLE,
    kinds_of,
    width,
)
from .chunks import Chunks, padded
from .compiling import Array, inline, kernel
from .machine import HIGH_BITS, LOW_BITS, WORD, trailing_zeros, word_at

# All but gpt2, which has a kernel of its own.
_RULES = ("cl100k", "o200k", "whitespace", "none", "words", "spaces", "bert", "document")
_CL100K, _O200K, _WHITESPACE, _NONE, _WORDS, _SPACES, _BERT, _DOCUMENT = range(len(_RULES))
_BLOCK_BYTES = 1 << 16  # A block and its chunks stay in the processor's cache.
# More text can change the last two chunks and no others: `we`, `'l` become `we'll` in o200k.
_UNSETTLED = 2

_SPACE_BAR, _APOSTROPHE, _SLASH, _LINE_FEED = b" '/\n"
_S, _D, _M, _T, _L, _V, _R, _E = b"sdmtlvre"
_LONG_S = tuple("ſ".encode())  # matches `s` when case is ignored


def split_stream(pieces: Iterable[bytes], rule: str) -> Iterator[Chunks]:
    """The chunks of UTF-8 pieces, cut between any two characters. END separates documents."""
    held, waiting, size = b"", [], 0
    for piece in pieces:
        waiting.append(piece)
        size += len(piece)
        # Waiting for as much as is held keeps one endless chunk from costing quadratic time.
        if size >= max(_BLOCK_BYTES, len(held)):
            data, starts, ends = _split(padded(held, *waiting), rule)
            held = data[starts[-_UNSETTLED:][0] : -WORD].tobytes() if len(starts) else b""
            waiting, size = [], 0
            yield Chunks(data, starts[:-_UNSETTLED], ends[:-_UNSETTLED])
    yield _split(padded(held, *waiting), rule)


def _split(data: Array, rule: str) -> Chunks:
    starts, ends = np.empty(len(data), np.int64), np.empty(len(data), np.int64)
    kinds, kept = kinds_of(data, rule == "bert"), VISIBLE | (0 if rule in DROPS_SPACE else SPACE)
    if rule == "gpt2":
        found = _find_gpt2_chunks(data, kinds, np.empty_like(data), starts, ends)
    else:
        found = _find_chunks(data, kinds, _RULES.index(rule), kept, starts, ends)
    return Chunks(data, starts[:found], ends[:found])


@kernel
def _find_chunks(
    data: Array, kinds: Array, rule: int, kept: int, starts: Array, ends: Array
) -> int:
    at = found = 0
    while at < len(data) - WORD:
        if not kinds[np.uint64(at)] & kept:
            at += 1
            continue
        starts[found] = at
        if rule == _CL100K:
            at = _cl100k_end(data, kinds, at)
        elif rule == _O200K:
            at = _o200k_end(data, kinds, at)
        elif rule in (_WHITESPACE, _WORDS):
            at = _run_end(kinds, at, SPACE if kinds[at] & SPACE else VISIBLE)
        elif rule == _SPACES:
            at = _spaced_word_end(data, kinds, at)
        elif rule == _BERT:
            at = _run_end(kinds, at, LETTER) if kinds[at] & LETTER else at + width(data, at)
        elif rule == _DOCUMENT:
            at = _run_end(kinds, at, VISIBLE | SPACE)
        else:
            at = _line_end(data, at)
        ends[found] = at
        found += 1
    return found


@kernel
def _find_gpt2_chunks(data: Array, kinds: Array, cuts: Array, starts: Array, ends: Array) -> int:
    """Contractions apart, a few bytes decide each cut, so many cuts can be found at once.

    The loops add up truth values, since the processor would often guess an `if` wrong.
    """
    size, count = len(data) - WORD, 0
    for at in range(size):
        cuts[at] = _gpt2_cuts_after(data, kinds, at)
    for at in range(size):
        ends[np.uint64(count)] = at + 1
        count += cuts[at]
    # A contraction moves the cut after its apostrophe. Empty chunks, and END, are not kept.
    start = found = 0
    for index in range(count):
        end = max(ends[index], _contraction_end(data, start, False))
        starts[np.uint64(found)], ends[np.uint64(found)] = start, end
        found += (end > start) & (data[np.uint64(start)] != END)
        start = end
    return found


@inline
def _gpt2_cuts_after(data: Array, kinds: Array, at: int) -> bool:
    """Where a run ends, unless a space bar leads the next, and before a run's last space."""
    run_goes_on = (
        _is(kinds, at, LETTER) & _is(kinds, at + 1, LETTER)
        | _is(kinds, at, NUMBER) & _is(kinds, at + 1, NUMBER)
        | _is(kinds, at, SYMBOL) & _is(kinds, at + 1, SYMBOL)
        | _is(kinds, at, SPACE) & _is(kinds, at + 1, SPACE)
    )
    space_leads = (data[at] == _SPACE_BAR) & _is(kinds, at + 1, VISIBLE)
    lead = data[at + 1]  # It tells whether that space has one, two or three bytes.
    last_space_follows = _is(kinds, at + 1, SPACE) & (
        (lead < 0x80) & _is(kinds, at + 2, VISIBLE)
        | (lead >= 0xC0) & _is(kinds, at + 3, VISIBLE)
        | (lead >= 0xE0) & _is(kinds, at + 4, VISIBLE)
    )
    return last_space_follows | (not (run_goes_on | space_leads))


@inline
def _is(kinds: Array, at: int, wanted: int) -> bool:
    return np.uint8(kinds[at] & wanted) != 0  # The narrower the values, the more fit in a vector.


@inline
def _cl100k_end(data: Array, kinds: Array, at: int) -> int:
    end = _contraction_end(data, at, True)
    if end > at:
        return end
    first = _prefix_end(data, kinds, at)
    if kinds[first] & LETTER:
        return _run_end(kinds, first, LETTER)
    if kinds[at] & NUMBER:
        return _digits_end(data, kinds, at)
    first = at + (data[at] == _SPACE_BAR)
    if kinds[first] & SYMBOL:
        return _run_end(kinds, _run_end(kinds, first, SYMBOL), NEWLINE)
    end = _run_end(kinds, at, SPACE)
    return end if data[end] == END else _spaces_end(data, kinds, at, end)


@inline
def _o200k_end(data: Array, kinds: Array, at: int) -> int:
    end = _cased_word_end(data, kinds, at)
    if end > at:
        return _contraction_end(data, end, True)
    if kinds[at] & NUMBER:
        return _digits_end(data, kinds, at)
    first = at + (data[at] == _SPACE_BAR)
    if kinds[first] & SYMBOL:
        end = _run_end(kinds, first, SYMBOL)
        while kinds[end] & NEWLINE or data[end] == _SLASH:
            end += 1
        return end
    return _spaces_end(data, kinds, at, _run_end(kinds, at, SPACE))


@inline
def _spaced_word_end(data: Array, kinds: Array, at: int) -> int:
    first = at + (data[at] == _SPACE_BAR)
    if kinds[first] & VISIBLE:
        return _run_end(kinds, first, VISIBLE)
    return _spare_last_space(data, at, _run_end(kinds, at, SPACE))


@inline
def _line_end(data: Array, at: int) -> int:
    while data[at] != _LINE_FEED and data[at] != END:
        at += 1
    return at + (data[at] == _LINE_FEED)


@inline
def _run_end(kinds: Array, at: int, wanted: int) -> int:
    """A run of the wanted kinds, eight bytes at a time: most runs then take no loop."""
    while True:
        hits = word_at(kinds, at) & LOW_BITS * np.uint64(wanted)
        misses = (hits - LOW_BITS) & ~hits & HIGH_BITS  # Its lowest bit marks the first zero.
        if misses:
            return at + (trailing_zeros(misses) >> 3)
        at += WORD


@inline
def _contraction_end(data: Array, at: int, ignore_case: bool) -> int:
    """`'s`, `'d`, `'m`, `'t`, `'ll`, `'ve`, `'re`, or nothing."""
    if data[np.uint64(at)] != _APOSTROPHE:
        return at
    fold = 0x20 if ignore_case else 0
    first, second = data[at + 1] | fold, data[at + 2] | fold
    if first in (_S, _D, _M, _T):
        return at + 2
    if (first == _L and second == _L) or (first in (_V, _R) and second == _E):
        return at + 3
    if ignore_case and data[at + 1] == _LONG_S[0] and data[at + 2] == _LONG_S[1]:
        return at + 3
    return at


@inline
def _prefix_end(data: Array, kinds: Array, at: int) -> int:
    r"""`[^\r\n\p{L}\p{N}]?`: the one character that may lead a word."""
    return at + width(data, at) if kinds[at] & (SYMBOL | BLANK) else at


@inline
def _digits_end(data: Array, kinds: Array, at: int) -> int:
    for _ in range(3):
        if kinds[at] & NUMBER:
            at += width(data, at)
    return at


@inline
def _cased_word_end(data: Array, kinds: Array, at: int) -> int:
    """o200k's word: capitals, then small letters. Marks and caseless letters count as both."""
    first = _prefix_end(data, kinds, at)
    capitals_end = _run_end(kinds, first, UPPER | CASELESS | MARK)
    if kinds[capitals_end] & LOWER:
        return _run_end(kinds, capitals_end, LOWER | CASELESS | MARK)
    # With no small letter, the pattern backtracks to the last character that passes for one.
    end = capitals_end
    while end > at and not kinds[end - 1] & (CASELESS | MARK):
        end -= 1
    if end > at:
        return end
    return capitals_end if capitals_end > first else at


@inline
def _spaces_end(data: Array, kinds: Array, at: int, run_end: int) -> int:
    """A run of whitespace up to its last line break, if it has one."""
    end = run_end
    while end > at and not kinds[end - 1] & NEWLINE:
        end -= 1
    return end if end > at else _spare_last_space(data, at, run_end)


@inline
def _spare_last_space(data: Array, at: int, run_end: int) -> int:
    r"""`\s+(?!\S)|\s`: a run of whitespace leaves its last character to the text after it."""
    if data[run_end] == END:
        return run_end
    last = run_end - 1
    while data[last] & 0xC0 == 0x80:
        last -= 1
    return last if last > at else run_end
