"""The gradebook as CSV and xlsx files, in which text stays text."""

import io
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import HttpResponse
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from bpe_common.csv_files import csv_file
from bpe_common.downloads import download
from classrooms.models import Classroom, Membership

from .marks import Gradebook, Work, gradebook

_WHO = ["Name", "Username", "Student ID"]
# Canvas skips a column whose heading holds one of its own totals' names.
_CANVAS_TOTAL = re.compile(r"\b(Current|Final|Override) (?=Score|Points|Grade)")
Cell = str | float | datetime | None
Table = Sequence[Sequence[Cell]]

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def marks_table(book: Gradebook) -> Table:
    header: list[Cell] = [*_WHO]
    for name, assignment in zip(_distinct_names(book), book.assignments, strict=True):
        header += [f"{name}: {question.key}" for question in assignment.questions]
        header += [f"{name}: points of {len(assignment.questions)}", f"{name}: status"]
    rows = [
        [*_who(row.student), *(cell for work in row.works for cell in _marks(work)), row.points]
        for row in book.rows
    ]
    return [[*header, f"Total of {book.possible}"], *rows]


def _marks(work: Work) -> list[Cell]:
    return [*(mark.score for mark in work.marks), work.points, work.status]


def answers_table(book: Gradebook) -> Table:
    """A row for each attempt, and one for each override."""
    columns = ["Assignment", "Key", "Attempt", "Question", "Answer", "Score", "Time", "Note"]
    rows: list[list[Cell]] = [[*_WHO, *columns]]
    for work, mark in ((w, m) for row in book.rows for w in row.works for m in w.marks):
        start = [*_who(work.student), str(work.assignment), mark.question.key]
        for number, attempt in enumerate(mark.attempts, 1):
            note = "not counted" if not attempt.counts else "late" if attempt.is_late else None
            made_at = book.classroom.local(attempt.made_at)
            answer: list[Cell] = [attempt.question, attempt.response, attempt.score, made_at, note]
            rows.append([*start, number, *answer])
        if given := mark.override:
            title = mark.question.title
            rows.append([*start, "override", title, None, given.score, None, given.comment])
    return rows


def canvas_table(book: Gradebook) -> Table:
    """The table for Canvas, which finds a student by ID, then by SIS User ID, then by name."""
    names = [_CANVAS_TOTAL.sub(r"\1-", name) for name in _distinct_names(book)]
    possible = [len(assignment.questions) for assignment in book.assignments]
    rows: list[list[Cell]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *names],
        ["Points Possible", None, None, None, None, *possible],
    ]
    for row in book.rows:
        student, points = row.student, [work.points for work in row.works]
        rows.append([student.name, student.canvas_id, student.student_id, None, None, *points])
    return rows


def _who(student: Membership) -> list[Cell]:
    return [student.name, student.user.username, student.student_id]


def _distinct_names(book: Gradebook) -> list[str]:
    """The assignments' names, made distinct. Canvas would read “Name (2)” as its own number 2."""
    names, seen = [], Counter[str]()
    for assignment in book.assignments:
        name = re.sub(r"\((\d+)\)$", r"[\1]", str(assignment))
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return names


@dataclass(frozen=True)
class Export:
    file_name: str
    write: Callable[[Gradebook], bytes]


EXPORTS = {
    "csv": Export("gradebook.csv", lambda book: as_csv(marks_table(book))),
    "xlsx": Export(
        "gradebook.xlsx",
        lambda book: as_xlsx({"Marks": marks_table(book), "Answers": answers_table(book)}),
    ),
    "answers": Export("answers.csv", lambda book: as_csv(answers_table(book))),
    "canvas": Export("for Canvas.csv", lambda book: as_csv(canvas_table(book))),
}


def export_response(classroom: Classroom, kind: str) -> HttpResponse:
    export = EXPORTS[kind]
    return download(f"{classroom.name} {export.file_name}", export.write(gradebook(classroom)))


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
