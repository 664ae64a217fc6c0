"""Runs a reader in a process of its own, under a cap on memory and time.

The PDF and RTF libraries hold a whole file's structure in memory and cannot be interrupted,
and PDFium is not thread-safe. Here a bad file costs one short-lived process, not the worker.
"""

import sys
import time
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from bpe_common.processes import follow_parent, kill, memory_bytes, start_python, with_children

from .plain import decode
from .results import Found, Limits, Note, ReadError, megabytes
from .streams import blocks

REFUSED = 3


def convert(name: str, reader: str, stream: BinaryIO, limits: Limits) -> Found:
    """The text and the notes that `read(path, limits)` in the module named `reader` gives."""
    output = _note_then_text(reader, stream, limits)
    return Found(name, reader, output, note=next(output))


def _note_then_text(reader: str, stream: BinaryIO, limits: Limits) -> Iterator[str]:
    with TemporaryDirectory(prefix="bpe-read-") as name:
        folder = Path(name)
        with (folder / "in").open("wb") as copy:
            copy.writelines(blocks(stream))
        status = _run([reader, name, str(limits.pages)], limits)
        if status == REFUSED:
            raise ReadError((folder / "refusal").read_text("utf-8"))
        if status:
            raise ChildProcessError(f"the {reader} reader ended with status {status}")
        yield (folder / "note").read_text("utf-8")
        with (folder / "out").open("rb") as text:
            yield from decode(text, "utf-8")


def _run(arguments: list[str], limits: Limits) -> int:
    deadline = time.monotonic() + limits.converter_seconds
    with start_python("-c", f"import {__name__} as c; c.main()", *arguments) as child:
        try:
            while (status := child.poll()) is None:
                memory = memory_bytes(with_children(child))
                if memory > limits.converter_bytes or time.monotonic() > deadline:
                    raise ReadError(
                        f"Reading it passed the limit of {megabytes(limits.converter_bytes)} of "
                        f"memory or {limits.converter_seconds} seconds. Split it, or save it as "
                        "plain text."
                    )
                time.sleep(0.02)
        finally:
            kill(with_children(child))
    return int(status)


def main() -> None:
    follow_parent()
    reader, folder, pages = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
    read = import_module(f"{__package__}.{reader}").read
    notes = []
    try:
        with (folder / "out").open("w", encoding="utf-8", newline="") as out:
            for piece in read(folder / "in", Limits(pages=pages)):
                if isinstance(piece, Note):
                    notes.append(piece.text)
                else:
                    out.write(piece)
        (folder / "note").write_text(" ".join(notes), "utf-8")
    except ReadError as error:
        (folder / "refusal").write_text(str(error), "utf-8")
        sys.exit(REFUSED)
