"""The gradebook as files."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from django.http import HttpResponse

from bpe_common.downloads import download
from classrooms.models import Classroom, Membership

from .marks import Gradebook, Work, gradebook
from .spreadsheets import Cell, Table, as_csv, as_xlsx

_WHO = ["Name", "Username", "Student ID"]
# Canvas skips a column whose heading holds one of its own totals' names.
_CANVAS_TOTAL = re.compile(r"\b(Current|Final|Override) (?=Score|Points|Grade)")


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
    """Canvas finds a student by ID, then by SIS User ID, then by name."""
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
    """Not “Name (2)”, which Canvas would read as its own assignment number 2."""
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
