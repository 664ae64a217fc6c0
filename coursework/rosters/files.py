"""The tables that a roster file may hold."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

from openpyxl import load_workbook

from tokenizers_app.readers import Limits, ReadError
from tokenizers_app.readers.archives import open_zip
from tokenizers_app.readers.budget import Budget
from tokenizers_app.readers.encodings import NotText, encoding_of
from tokenizers_app.readers.markup import without_entities
from tokenizers_app.readers.package import Package
from tokenizers_app.readers.plain import decode

from .columns import Row

MOST_BYTES = 5 * 2**20
_MOST_ROWS = 5_000
_MOST_COLUMNS = 300
_WRONG_KIND = "This is not a CSV or xlsx file that can be read. Save the roster as one of those."
# Exports dress up the id 042 as ="042" or '042, and 42 as 42.0.
_DRESSED_ID = re.compile(r"""^(?:="(.*)"|'(\d+)|(\d+)\.0)$""")


def tables_in(data: bytes) -> list[list[Row]]:
    """Each sheet of a workbook, or a text file as each separator would split it."""
    if len(data) > MOST_BYTES:
        raise ReadError("A roster can be up to 5 MB. Keep only the names and the ids.")
    if data.startswith(b"PK"):
        try:
            return list(_sheets(io.BytesIO(data)))
        except Exception as error:  # openpyxl has no one error for a damaged file
            raise ReadError(_WRONG_KIND) from error
    stream = io.BytesIO(data)
    try:
        encoding = encoding_of(stream)
    except NotText:
        raise ReadError(_WRONG_KIND) from None
    text = "".join(decode(stream, encoding.name, encoding.errors))
    if text.lstrip().startswith(("%PDF", "<", "{")):
        raise ReadError(_WRONG_KIND)
    return [_split(text, separator) for separator in ",;\t|"]


def _split(text: str, separator: str) -> list[Row]:
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        return [list(map(_plain, row)) for row in islice(rows, _MOST_ROWS)]
    except csv.Error:
        return []


def _plain(cell: str) -> str:
    return _DRESSED_ID.sub(r"\1\2\3", cell)


def _sheets(stream: io.BytesIO) -> Iterator[list[Row]]:
    budget = Budget(Limits(files=500, file_bytes=4 * MOST_BYTES))
    with open_zip(stream, budget) as archive:
        package = Package(archive, budget)
        package.check_size()
        for part in archive.namelist():
            for _ in without_entities(package.blocks(part)):
                pass
    with closing(load_workbook(stream, read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()
                rows = islice(sheet.iter_rows(), _MOST_ROWS)
                yield [[_shown(cell) for cell in row[:_MOST_COLUMNS]] for row in rows]


def _shown(cell: Any) -> str:
    """A cell as Excel shows it: the number 42 in the format 00000 is the id 00042."""
    value = cell.value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and set(cell.number_format) == {"0"}:
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else str(value)
