"""Moving through bytes and text a bounded amount at a time."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, TypeVar

BLOCK = 1 << 18
HEAD = 8192
SAMPLE_CHARACTERS = 4_000_000

_Row = TypeVar("_Row", bound=Sequence[str])


def blocks(stream: IO[bytes]) -> Iterator[bytes]:
    stream.seek(0)
    while block := stream.read(BLOCK):
        yield block


def head_of(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    return stream.read(HEAD)


def size_of(stream: IO[bytes]) -> int:
    stream.seek(0, os.SEEK_END)
    return stream.tell()


def gathered(scraps: Iterable[str]) -> Iterator[str]:
    """The same text in pieces of one block each."""
    held: list[str] = []
    size = 0
    for scrap in scraps:
        held.append(scrap)
        size += len(scrap)
        if size >= BLOCK:
            text = "".join(held)
            whole = size - size % BLOCK
            yield from (text[start : start + BLOCK] for start in range(0, whole, BLOCK))
            held, size = [text[whole:]], size - whole
    if size:
        yield "".join(held)


def peek(pieces: Iterable[str]) -> tuple[str, Iterator[str]]:
    """The first block of a text, and the whole text still unread."""
    rest = gathered(pieces)
    first = next(rest, "")
    return first, chain([first], rest)


def first_rows(rows: Iterator[_Row], count: int) -> list[_Row]:
    """The first `count` rows, or fewer if they are long, as when each holds a book."""
    sample: list[_Row] = []
    size = 0
    for row in islice(rows, count):
        sample.append(row)
        size += sum(map(len, row))
        if size > SAMPLE_CHARACTERS:
            break
    return sample
