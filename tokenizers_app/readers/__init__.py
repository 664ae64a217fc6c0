"""An uploaded file in, documents out. Nothing here knows Django."""

from .encodings import ENCODINGS
from .files import read_file
from .plain import read_pasted
from .results import EVERY_COLUMN, Found, Layout, Limits, ReadError, ReadOptions, Refused, Skipped

__all__ = [
    "ENCODINGS",
    "EVERY_COLUMN",
    "Found",
    "Layout",
    "Limits",
    "ReadError",
    "ReadOptions",
    "Refused",
    "Skipped",
    "read_file",
    "read_pasted",
]
