"""Replaying merges on many short chunks abreast, each in a row of its own.

Within a chunk, each join waits for ranks that the join before it must fetch from memory. So the
rows take turns, one join each: all ask for their new pairs' ranks, and only then is one read.
"""

from typing import NamedTuple

import numpy as np

from .chunks import Chunks
from .compiling import Array, inline
from .pairs import NO_ENTRY, PART, Pairs, entry_of, key_of, place_in, prefetch_pair, rank_in

ROWS, _WIDTH = 64, 32
LONGEST = _WIDTH - 2  # A row holds a chunk between two edges.
_EDGE = -1  # an id that joins nothing
_QUESTION = np.dtype([("key", np.uint64), ("place", np.uint32)])


class Rows(NamedTuple):
    """The rows lie end to end: row `i` starts at place `i * width`."""

    width: int  # Loops up to a variable are vectorised; up to a constant, only unrolled.
    parts: Array
    entries: Array  # of the pair that starts at each place
    questions: Array  # the pairs whose entries are out of date
    turns: Array  # for each row that is still joining, an entry of that row


def empty_rows() -> Rows:
    parts, entries = np.empty(ROWS * _WIDTH, PART), np.empty(ROWS * _WIDTH, np.int64)
    return Rows(_WIDTH, parts, entries, np.empty(len(parts), _QUESTION), np.empty(ROWS, np.int64))


@inline
def replay_rows(pairs: Pairs, rows: Rows, chunks: Chunks, first: int, limit: int) -> None:
    """Row `i` gets the tokens of chunk `first + i`, unless that is longer than LONGEST."""
    joining = asked = 0
    for row in range(min(ROWS, len(chunks.starts) - first)):
        ids = chunks.data[chunks.starts[first + row] : chunks.ends[first + row]]
        if len(ids) <= LONGEST:
            asked = _lay_out(pairs, rows, row * _WIDTH, ids, asked)
            rows.turns[joining] = row * _WIDTH
            joining += 1
    while joining:
        for index in range(asked):
            question = rows.questions[index]
            rows.entries[question.place] = entry_of(pairs, question.key, question.place)
        joining = _choose_joins(rows, joining, limit)
        for turn in range(joining):
            _join(pairs, rows, rows.turns[turn], 2 * turn)
        asked = 2 * joining


@inline
def write_row(rows: Rows, row: int, tokens: Array, size: int) -> int:
    """Append the row's tokens to `tokens[:size]`, and return the new size."""
    part = rows.parts[row * _WIDTH + 1]
    while part.id != _EDGE:
        tokens[np.uint64(size)] = part.id
        part, size = rows.parts[part.after], size + 1
    return size


@inline
def _lay_out(pairs: Pairs, rows: Rows, edge: int, ids: Array, asked: int) -> int:
    """Fill the row that starts at `edge`. Returns how many questions there are now."""
    for at in range(rows.width):
        rows.entries[np.uint64(edge + at)] = NO_ENTRY
    rows.parts[edge].id = rows.parts[edge + len(ids) + 1].id = _EDGE
    for at in range(len(ids)):
        place = edge + 1 + at
        part = rows.parts[np.uint64(place)]
        part.id, part.before, part.after = ids[at], place - 1, place + 1
        if at:
            _ask(pairs, rows, asked, place - 1, key_of(ids[np.uint64(at - 1)], ids[at]))
            asked += 1
    return asked


@inline
def _choose_joins(rows: Rows, joining: int, limit: int) -> int:
    """Put each row's least entry in `turns`, without the rows that are done. Returns how many."""
    kept = 0
    for turn in range(joining):
        edge, least = place_in(rows.turns[turn]) // _WIDTH * _WIDTH, NO_ENTRY
        for at in range(rows.width):
            least = min(least, rows.entries[np.uint64(edge + at)])
        rows.turns[np.uint64(kept)] = least
        kept += rank_in(least) < limit
    return kept


@inline
def _join(pairs: Pairs, rows: Rows, entry: int, asked: int) -> None:
    """Join the entry's pair, and ask about the two pairs that the new token is part of."""
    at, token = place_in(entry), pairs.ids[rank_in(entry)]
    part = rows.parts[at]
    before, gone, after = part.before, part.after, rows.parts[part.after].after
    part.id, part.after, rows.parts[after].before = token, after, at
    rows.entries[gone] = NO_ENTRY
    _ask(pairs, rows, asked, before, key_of(rows.parts[before].id, token))
    _ask(pairs, rows, asked + 1, at, key_of(token, rows.parts[after].id))


@inline
def _ask(pairs: Pairs, rows: Rows, index: int, place: int, key: np.uint64) -> None:
    question = rows.questions[np.uint64(index)]
    question.key, question.place = key, place
    prefetch_pair(pairs, key)
