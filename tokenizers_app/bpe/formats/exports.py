"""Exporting a tokenizer in a format that gives its ids, or saying why that format cannot."""

from dataclasses import dataclass

from .. import algorithms  # the module, which may be importing this package
from ..base import BaseTokenizer
from ..errors import TokenizerError
from .writers import Note, PendingFile

EXPORT_FORMATS = {
    "huggingface": "tokenizer.json",
    "vocab-merges": "vocab.json with merges.txt",
    "tiktoken": ".tiktoken",
    "csv": "CSV",
}


@dataclass(frozen=True)
class Export:
    suffix: str  # follows the tokenizer's name in the file's name
    content_type: str
    data: bytes
    notes: list[Note]


def export_notes(tokenizer: BaseTokenizer, format: str) -> list[Note]:
    """What a download must say, without writing it. Raises if the format cannot give our ids."""
    return _pending(tokenizer, format).notes


def export(tokenizer: BaseTokenizer, format: str) -> Export:
    file = _pending(tokenizer, format)
    return Export(file.suffix, file.content_type, file.write(), file.notes)


def _pending(tokenizer: BaseTokenizer, format: str) -> PendingFile:
    if format not in EXPORT_FORMATS:
        raise TokenizerError(
            f"There is no format {format!r}. Choose from {', '.join(EXPORT_FORMATS)}."
        )
    writers = algorithms.ALGORITHMS[tokenizer.kind].exports
    if format not in writers:
        raise TokenizerError("This format holds only byte-level BPE, which this tokenizer is not.")
    return writers[format](tokenizer)
