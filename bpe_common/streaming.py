"""Answers too large to build in memory. They are written to a file, which the server then sends.

A slow reader so holds no thread and no turn, and a refusal on the way still gets its own status.
"""

import io
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from typing import Any

import orjson
from django.conf import settings
from django.http import FileResponse, HttpResponse, HttpResponseBase

_IN_MEMORY_BYTES = 4 * 2**20
_ROWS_AT_ONCE = 1_000
_HOLE = b"\0"  # which JSON never holds unescaped


def file_response(pieces: Iterable[bytes], content_type: str, **options: Any) -> FileResponse:
    """The pieces, from a temporary file that goes when the response has been sent."""
    with ExitStack() as unless_written:
        file = unless_written.enter_context(
            tempfile.TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR)
        )
        file.writelines(pieces)
        file.seek(0)
        unless_written.pop_all()
    response = FileResponse(file, content_type=content_type, **options)
    response.block_size = 2**18
    return response


def response_of(pieces: Iterable[bytes], content_type: str, **options: Any) -> HttpResponseBase:
    """An ordinary response if the pieces are small, and otherwise `file_response`."""
    start, pieces = io.BytesIO(), iter(pieces)
    for piece in pieces:
        if start.tell() + len(piece) > _IN_MEMORY_BYTES:
            return file_response(chain([start.getvalue(), piece], pieces), content_type, **options)
        start.write(piece)
    return HttpResponse(start.getvalue(), content_type=content_type, **options)


def json_response(value: Any) -> HttpResponseBase:
    return response_of(json_pieces(value), "application/json")


class Text:
    """A long string for `json_pieces`."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self.pieces = pieces


def json_pieces(value: Any) -> Iterator[bytes]:
    """`value` as JSON, with its lazy parts made only when their place is reached.

    A function stands for its result, an iterator for a list, and `Text` for a string.
    """
    later: list[Iterator[bytes]] = []

    def hole(lazy: Any) -> orjson.Fragment:
        later.append(_written(lazy))
        return orjson.Fragment(_HOLE)

    head, *tails = orjson.dumps(value, hole, orjson.OPT_NON_STR_KEYS).split(_HOLE)
    del value
    yield head
    for pieces, tail in zip(later, tails, strict=True):
        yield from pieces
        yield tail


def _written(lazy: Callable[[], Any] | Iterator[Any] | Text) -> Iterator[bytes]:
    if callable(lazy):
        yield from json_pieces(lazy())
    elif isinstance(lazy, Text):
        yield b'"'
        yield from (orjson.dumps(piece)[1:-1] for piece in lazy.pieces)
        yield b'"'
    else:
        yield b"["
        for at, pieces in enumerate(map(json_pieces, lazy)):
            yield b"," if at else b""
            yield from pieces
        yield b"]"


def rows(items: Iterable[Any]) -> Iterator[orjson.Fragment]:
    """A long list of small items for `json_pieces`, which is far quicker in batches."""
    items = iter(items)
    while batch := list(islice(items, _ROWS_AT_ONCE)):
        yield orjson.Fragment(orjson.dumps(batch)[1:-1])


def page_with_json(page: str, element_id: str, value: Any) -> Iterator[bytes]:
    """The page, with `value` in the element that `None|json_script` made there."""
    opening = f'<script id="{element_id}" type="application/json">'
    head, tail = page.split(f"{opening}null")
    yield (head + opening).encode()
    for piece in json_pieces(value):
        yield piece.replace(b"<", rb"\u003C").replace(b">", rb"\u003E").replace(b"&", rb"\u0026")
    yield tail.encode()
