"""Tables as CSV and xlsx, in which text stays text."""

import io
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from bpe_common.csv_files import csv_file

Cell = str | float | datetime | None
Table = Sequence[Sequence[Cell]]

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_csv(table: Table) -> bytes:
    return csv_file(map(_csv_cell, row) for row in table)


def _csv_cell(value: Cell) -> str:
    match value:
        case str():
            return _printable(value)
        case datetime():
            return f"{value:%Y-%m-%d %H:%M}"
    return "" if value is None else f"{round(value, 2):g}"


def as_xlsx(sheets: Mapping[str, Table]) -> bytes:
    book = Workbook(write_only=True)
    for title, (header, *rows) in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for column, heading in enumerate(header, 1):
            width = min(max(len(str(heading)) + 2, 18), 40)
            sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.append([_xlsx_cell(sheet, value, is_heading=True) for value in header])
        for row in rows:
            sheet.append([_xlsx_cell(sheet, value) for value in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _xlsx_cell(sheet: Any, value: Cell, is_heading: bool = False) -> Any:
    if isinstance(value, datetime):
        return value.replace(tzinfo=None, microsecond=0)
    if not isinstance(value, str):
        return value
    cell = WriteOnlyCell(sheet, _printable(value))
    cell.data_type, cell.number_format = "s", "@"  # or openpyxl takes "=…" for a formula
    if is_heading:
        cell.font = Font(bold=True)
    return cell


def _printable(text: str) -> str:
    return _NOT_IN_XML.sub(lambda found: f"<U+{ord(found[0]):04X}>", text)
