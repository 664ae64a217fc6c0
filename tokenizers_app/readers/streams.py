"""Moving through bytes and text a bounded amount at a time."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

BLOCK = 1 << 18
HEAD = 8192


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


def lines_of(pieces: Iterable[str], longest: int) -> Iterator[str]:
    """Each line with its end. One that grows past `longest` is given at once, unfinished."""
    unfinished = ""
    for piece in pieces:
        *finished, unfinished = (unfinished + piece).split("\n")
        yield from (line + "\n" for line in finished)
        if len(unfinished) > longest:
            break
    yield unfinished
