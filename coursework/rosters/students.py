"""A roster file in, students out. Only names and ids are read; other columns are dropped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from classrooms.models import PERSON_NAME_LENGTH, STUDENT_ID_LENGTH
from classrooms.names import name_key, tidy_name
from tokenizers_app.readers import ReadError

from .columns import Columns, Row, cell, columns_of
from .files import tables_in

_TITLE_ROWS = 30
_NOT_A_STUDENT = re.compile(
    r"points possible|student, test|test student|(grand )?totals?(\W.*\d.*|:)?|#.*|[\W_]+",
    re.IGNORECASE,
)
# Such as “Exported: 3 September” or “28 students”, alone in a row below the table.
_NOTE = re.compile(r".*:.*|\d+ \w+|(\S+ ){6}.*|(?=.*\d)(\S+ ){2}.*")
_ROUNDED_BY_EXCEL = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_NO_NAMES = (
    "No column of names was found. Head one “Name”, or two “First name” and “Last name”; "
    "ids go under “Student ID”."
)


@dataclass(frozen=True)
class RosterEntry:
    name: str
    student_id: str = ""
    canvas_id: str = ""


@dataclass(frozen=True)
class _Table:
    rows: list[Row]
    top: int
    columns: Columns

    @property
    def known_columns(self) -> int:
        return sum(at is not None for at in vars(self.columns).values())


def read_roster(data: bytes) -> list[RosterEntry]:
    tables = tables_in(data)
    headed = [table for rows in tables if (table := _headed(rows))]
    if data.startswith(b"PK") and len(headed) > 1:
        raise ReadError("Several sheets list students. Keep only this class's sheet in the file.")
    table = max(headed, key=lambda each: each.known_columns) if headed else _bare_list(tables)
    students = _without_repeats(_students(table))
    if not students:
        raise ReadError("The roster lists no students.")
    return students


def _headed(rows: list[Row]) -> _Table | None:
    """The table under the row with the most known headings. A title above may look like one."""
    found = [
        _Table(rows, top, columns)
        for top, row in enumerate(rows[:_TITLE_ROWS])
        if (columns := columns_of(row))
    ]
    return max(found, key=lambda table: table.known_columns, default=None)


def _bare_list(tables: list[list[Row]]) -> _Table:
    """A table from a name on each line, with a comma at most, as in “López, Ana”."""
    lines = [[text for text in row if text.strip()] for row in (tables[0] if tables else [])]
    if any(len(line) > 2 or re.search(r"[;\t|@]|\d{3}|^\d", "".join(line)) for line in lines):
        raise ReadError(_NO_NAMES)
    if any(len(line) == 2 and re.search(r"\d", "".join(line)) for line in lines):
        raise ReadError(_NO_NAMES)
    return _Table([[", ".join(line)] for line in lines], -1, Columns(0, None, None, None, None))


def _students(table: _Table) -> Iterator[tuple[int, RosterEntry]]:
    columns, header = table.columns, table.rows[table.top] if table.top >= 0 else [""]
    for line, row in enumerate(table.rows[table.top + 1 :], table.top + 2):
        if len(header) == 1:
            row = [", ".join(filter(str.strip, row))]
        name = tidy_name(columns.name_in(row))
        ids = [tidy_name(cell(row, at)) for at in (columns.student_id, columns.canvas_id)]
        if len(row) < len(header) and "\n" in "".join(row):
            raise ReadError(f"Row {line} opens a quote that is not closed. Close it, or remove it.")
        filled = [text.strip() for text in row if text.strip()]
        is_note = len(filled) == 1 and _NOTE.fullmatch(filled[0])
        if row == header or is_note or _NOT_A_STUDENT.fullmatch(name or "".join(filled[:1])):
            continue
        if not name and any(ids):
            raise ReadError(f"Row {line} has the id {max(ids)[:40]} but no name. Add the name.")
        if name:
            yield line, _checked(RosterEntry(name, *ids), line, row[len(header) :])


def _checked(student: RosterEntry, line: int, beyond_the_header: Row) -> RosterEntry:
    if any(text.strip() for text in beyond_the_header):
        raise ReadError(
            f"Row {line} has more cells than the header. Put quotes around a name with a comma."
        )
    if len(student.name) > PERSON_NAME_LENGTH:
        raise ReadError(f"The name in row {line} is over {PERSON_NAME_LENGTH} characters.")
    if max(len(student.student_id), len(student.canvas_id)) > STUDENT_ID_LENGTH:
        raise ReadError(f"The id in row {line} is over {STUDENT_ID_LENGTH} characters.")
    if _ROUNDED_BY_EXCEL.fullmatch(student.student_id):
        raise ReadError(
            f"A spreadsheet has rounded the id in row {line} to {student.student_id}. "
            "Import the school's own export, or save it as xlsx."
        )
    return student


def _without_repeats(students: Iterator[tuple[int, RosterEntry]]) -> list[RosterEntry]:
    """Each student once. Exports often list one for each section or guardian."""
    seen: dict[object, tuple[int, RosterEntry]] = {}
    for line, student in students:
        has_id = student.student_id or student.canvas_id
        key = (
            (student.student_id, student.canvas_id) if has_id else " ".join(name_key(student.name))
        )
        first_line, first = seen.setdefault(key, (line, student))
        if first_line != line and not has_id:
            raise ReadError(
                f"Rows {first_line} and {line} are both “{student.name}”. Remove one, or tell "
                "them apart with an initial or a student id."
            )
        if name_key(first.name) != name_key(student.name):
            raise ReadError(f"Rows {first_line} and {line} give the id {has_id} to two students.")
    return [student for _, student in seen.values()]
