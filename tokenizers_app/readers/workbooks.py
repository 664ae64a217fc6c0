"""Workbooks: a table for each sheet that has something in it.

openpyxl streams an xlsx file, and knows when 42 is shown as 00042. calamine reads the other kinds.
It holds a whole sheet in memory, so it runs through `converter`.
"""

import json
import warnings
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby, islice
from pathlib import Path
from typing import Any, BinaryIO

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape
from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

from .budget import Budget
from .converter import convert
from .plain import with_lf
from .results import Limits, ReadError, Skipped, printable
from .streams import lines_of
from .table import MAX_COLUMNS, FoundTable, Row, Table, extent

Sheet = tuple[str, bool, Iterator[Row]]  # its title unless it is alone, if it is visible, its rows

EXCEL_ROWS = 1_048_576
# It warns of styles and extensions that it would drop on saving; we only read.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(
    name: str, format: str, stream: BinaryIO, budget: Budget, is_streamed: bool = False
) -> Iterator[FoundTable | Skipped]:
    sheets = _streamed(stream) if is_streamed else _converted(stream, budget.limits)
    count = 0
    for count, (title, is_visible, rows) in enumerate(sheets, 1):
        budget.add_files(count > 1)
        path = f"{name}/{printable(title)}" if title else name
        if is_visible:
            yield FoundTable(path, format, iter(()), table=Table(rows))
        else:
            yield Skipped(path, "This sheet is hidden.")
    if not count:
        raise ReadError("This workbook is empty.")


def _streamed(stream: BinaryIO) -> Iterator[Sheet]:
    with closing(load_workbook(stream, read_only=True, data_only=True, keep_links=False)) as book:
        sheets = [sheet for sheet in book.worksheets if any(map(extent, _rows(sheet)))]
        for sheet in sheets:
            yield sheet.title * (len(sheets) > 1), sheet.sheet_state == "visible", _rows(sheet)


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record the wrong size
    for row in islice(sheet.iter_rows(), EXCEL_ROWS):
        yield [_shown(cell) for cell in row[:MAX_COLUMNS]]


def _shown(cell: Any) -> str:
    if isinstance(cell.value, str):
        return with_lf(unescape(cell.value))  # Excel spells a CR as _x000D_
    text = _text(cell.value)
    is_padded = text.isdecimal() and set(cell.number_format) == {"0"}
    return text.zfill(len(cell.number_format)) if is_padded else text


def _text(value: object) -> str:
    text = "" if value is None else with_lf(str(value))
    return text.removesuffix(".0") if isinstance(value, float) else text


def _converted(stream: BinaryIO, limits: Limits) -> Iterator[Sheet]:
    lines = lines_of(convert("", "workbooks", stream, limits).pieces, limits.converter_bytes)
    for about, records in groupby(map(json.loads, filter(None, lines)), lambda each: each[:2]):
        yield about[0], about[1], (record[2] for record in records)


def read(path: Path, limits: Limits) -> Iterator[str]:
    """A line of JSON for each row."""
    try:
        book = CalamineWorkbook.from_path(path)
    except PasswordError:
        raise ReadError("It is password-protected. Save a copy without the password.") from None
    sheets = [each for each in book.sheets_metadata if book.get_sheet_by_name(each.name).height]
    for sheet in sheets:
        about = sheet.name * (len(sheets) > 1), sheet.visible == SheetVisibleEnum.Visible
        for row in book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False):
            yield json.dumps([*about, list(map(_text, row[:MAX_COLUMNS]))]) + "\n"
