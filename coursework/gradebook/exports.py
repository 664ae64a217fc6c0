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

from ..models import Assignment
from .marks import Attempt, Gradebook, Row, Work, gradebook
from .sections import SectionFilter

_WHO = ["Name", "Username", "Student ID"]
# Canvas skips a column whose heading holds one of its own totals' names.
_CANVAS_TOTAL = re.compile(r"\b(Current|Final|Override) (?=Score|Points|Grade)")
Cell = str | float | datetime | None
Table = Sequence[Sequence[Cell]]

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def marks_table(book: Gradebook) -> Table:
    """A row for each student. Any late answers come after the total, so that no column moves."""
    header: list[Cell] = [*_WHO]
    names = _distinct_names(book)
    for name, assignment in zip(names, book.assignments, strict=True):
        header += [f"{name}: {question.key}" for question in assignment.questions]
        header += [f"{name}: points of {len(assignment.questions)}", f"{name}: status"]
    late = [at for at in range(len(names)) if any(work.is_late for work in book.works(at))]
    header += [f"Total of {book.possible}", *(f"{names[at]}: late answers" for at in late)]
    return [header, *([*_marks(row), *(_late(row.works[at]) for at in late)] for row in book.rows)]


def _marks(row: Row) -> list[Cell]:
    cells = _who(row.student)
    for work in row.works:
        cells += [*(mark.score for mark in work.marks), work.points, work.status]
    return [*cells, row.points]


def _late(work: Work) -> Cell:
    keys = [mark.question.key for mark in work.marks if mark.is_late]
    return f"{len(keys)} late: {' '.join(keys)}" if keys else None


def answers_table(book: Gradebook) -> Table:
    """A row for each attempt, and one for each override."""
    columns = ["Assignment", "Key", "Attempt", "Question", "Answer", "Score", "Time", "Note"]
    rows: list[list[Cell]] = [[*_WHO, *columns]]
    for work, mark in ((w, m) for row in book.rows for w in row.works for m in w.marks):
        start = [*_who(work.student), str(work.assignment), mark.question.key]
        for number, attempt in enumerate(mark.attempts, 1):
            note, made_at = _note(attempt), book.classroom.local(attempt.made_at)
            answer: list[Cell] = [attempt.question, attempt.response, attempt.score, made_at, note]
            rows.append([*start, number, *answer])
        if given := mark.override:
            title = mark.question.title
            rows.append([*start, "override", title, None, given.score, None, given.comment])
    return rows


def _note(attempt: Attempt) -> Cell:
    if not attempt.counts:
        return "not counted"
    return "earlier practice" if attempt.is_practice else "late" if attempt.is_late else None


def canvas_table(book: Gradebook) -> Table:
    """The table for Canvas, which finds a student by ID, then by SIS User ID, then by name."""
    names = [_CANVAS_TOTAL.sub(r"\1-", name) for name in _distinct_names(book)]
    possible = [len(assignment.questions) for assignment in book.assignments]
    return [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *names],
        ["Points Possible", None, None, None, None, *possible],
        *([*_in_canvas(row.student), *(work.points for work in row.works)] for row in book.rows),
    ]


def canvas_percentages(book: Gradebook, at: int) -> Table:
    """One assignment, for a Canvas assignment that exists already.

    Canvas keeps that one's points possible, so the marks are percentages. A blank would clear a
    grade, so students with no mark are left out.
    """
    heading, possible = ([*row[:5], row[5 + at]] for row in canvas_table(book)[:2])
    rows = [
        [*_in_canvas(work.student), f"{round(100 * sum(work.scores) / len(work.marks), 2):g}%"]
        for work in book.works(at)
        if work.scores
    ]
    return [heading, possible, *rows]


def _in_canvas(student: Membership) -> list[Cell]:
    sections = ", ".join(student.sections)
    # By a bare name, Canvas would give both namesakes' marks to the first. This way it asks.
    return [student.distinct_name, student.canvas_id, student.student_id, None, sections]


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


def export_response(classroom: Classroom, kind: str, chosen: SectionFilter) -> HttpResponse:
    export, book = EXPORTS[kind], gradebook(classroom, chosen.students)
    # The section comes first, because a long file name loses its end.
    return download(f"{chosen.label} {classroom.name} {export.file_name}", export.write(book))


def canvas_response(assignment: Assignment, chosen: SectionFilter) -> HttpResponse:
    book = gradebook(assignment.classroom, chosen.students)
    table = canvas_percentages(book, book.assignments.index(assignment))
    name = f"{chosen.label} {book.classroom.name} {assignment} for Canvas.csv"
    return download(name, as_csv(table))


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
