import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from classrooms.models import Membership, User
from coursework.models import Assignment, Extension, Override
from lessons.models import Answer
from tests.school import QUIZ, Room, answer, browser_as, make_lesson

FORMULA = '=HYPERLINK("http://example.org","x")'


@pytest.fixture
def path(room, quiz):
    return f"assignments/{room.create('assignments/', lesson=quiz.pk, attempts=3)['id']}/"


def table(room, kind="csv", **dialect):
    content = room.api.get(room.path(f"gradebook/{kind}/"), headers={"Accept": "text/csv"}).content
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), **dialect))


def workbook(room):
    return load_workbook(io.BytesIO(room.api.get(room.path("gradebook/xlsx/")).content))


def rename(room, member, **fields):
    assert room.api.patch(room.path(f"members/{member.pk}/"), fields).status_code == 200


def test_the_csv_has_a_row_for_each_student_and_a_column_for_each_question(
    room, ana, ben, quiz, path
):
    rename(room, ana, name="Ána", student_id="00042")
    answer(ana, quiz, "bytes", 8)
    answer(ana, quiz, "bytes", 256)
    answer(ana, quiz, "name", "word")
    header, *rows = table(room)
    assert header[:5] == ["Name", "Username", "Student ID", "Quiz: bytes", "Quiz: name"]
    assert sorted(rows) == [
        ["ben", "ben", "", "", "", "", "not started", "0"],
        ["Ána", "ana", "00042", "1", "0", "1", "done", "1"],
    ]


def test_a_class_with_no_assignments_still_lists_its_students(room, ana):
    assert [row[0] for row in table(room)] == ["Name", "ana"]


def test_an_override_replaces_the_mark_and_its_comment_reaches_the_student(room, ana, quiz, path):
    answer(ana, quiz, "name", "tokn")
    given = {"student": ana.pk, "key": "name"}
    room.api.post(room.path(path + "override/"), given | {"score": 0.5, "comment": "Spelling!"})
    assert table(room)[1][4] == "0.5"
    assert "Spelling!" in browser_as(ana.user).get("/" + room.path(path)).text
    room.api.post(room.path(path + "override/"), given | {"score": None})
    assert table(room)[1][4] == "0"


@pytest.mark.parametrize("fields", [{"score": 2}, {"score": "NaN"}, {"key": "other"}])
def test_an_impossible_override_is_refused(room, ana, path, fields):
    given = {"student": ana.pk, "key": "name", "score": 1} | fields
    assert room.api.post(room.path(path + "override/"), given).status_code == 400


def test_another_classs_student_cannot_be_marked(room, other_room, path):
    given = {"student": other_room.enrol("zoe").pk, "key": "name", "score": 1}
    assert room.api.post(room.path(path + "override/"), given).status_code == 404


def test_wrong_answers_are_counted_by_student(room, ana, ben, quiz, path):
    for student, response in [(ana, 128), (ana, 128), (ana, 8), (ben, 8), (ben, 256)]:
        answer(student, quiz, "bytes", response)
    wrong = room.read(path + "wrong-answers/")["results"]
    assert [(each["response"], each["students"]) for each in wrong] == [("8", 2), ("128", 1)]


def test_the_api_says_how_the_class_did_at_each_question(room, ana, ben, quiz, path):
    for student, response in [(ana, 8), (ana, 256), (ben, 256), (room.enrol("cy"), 8)]:
        answer(student, quiz, "bytes", response)
    counts = [
        (each["key"], each["answered"], each["right"], each["right_at_once"])
        for each in room.read(path + "questions/")["results"]
    ]
    assert counts == [("bytes", 3, 2, 1), ("name", 0, 0, 0)]


def test_the_api_gives_an_attempts_solution_to_the_teacher_only(room, ana, quiz, path):
    answer(ana, quiz, "bytes", 8)
    work = room.read(f"members/{ana.pk}/work/")["works"][0]
    assert work["marks"][0]["attempts"][0]["solution"] == "256"
    assert "solution" not in room.read(path + "mine/", ana)["marks"][0]["attempts"][0]


def test_attempts_beyond_a_lowered_limit_are_shown_but_not_counted(room, ana, quiz, path):
    answer(ana, quiz, "bytes", 8)
    answer(ana, quiz, "bytes", 256)
    room.api.patch(room.path(path), {"attempts": 1})
    mark = room.read(f"members/{ana.pk}/work/")["works"][0]["marks"][0]
    assert mark["score"] == 0
    assert [(a["response"], a["counts"]) for a in mark["attempts"]] == [("8", True), ("256", False)]


@pytest.mark.parametrize("text", [FORMULA, "+1+1", "-1+1", "@SUM(A1)", "a;=1+1"])
def test_a_name_or_answer_that_looks_like_a_formula_stays_text(room, ana, quiz, path, text):
    rename(room, ana, name=text, student_id=text)
    answer(ana, quiz, "name", text)
    for kind in ("csv", "answers", "canvas"):
        for delimiter in ",;":
            cells = [cell for row in table(room, kind, delimiter=delimiter) for cell in row]
            assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    cells = [cell for sheet in workbook(room) for row in sheet for cell in row]
    assert [cell.data_type for cell in cells if cell.value == text] == ["s"] * 5


def test_the_workbook_keeps_ids_as_text_and_marks_as_numbers(room, ana, quiz, path):
    rename(room, ana, name="a\x07b", student_id="00123456789012345678")
    answer(ana, quiz, "bytes", 256)
    row = next(workbook(room)["Marks"].iter_rows(min_row=2, values_only=True))
    assert row[:4] == ("a<U+0007>b", "ana", "00123456789012345678", 1)


def test_the_canvas_file_has_its_columns_and_its_row_of_points(room, ana, ben, quiz, path, teacher):
    for title in ("Quiz", "Final Score (2)"):
        room.create("assignments/", lesson=make_lesson(teacher, QUIZ.replace("Quiz", title)).pk)
    rename(room, ana, student_id="S-7", canvas_id="311")
    answer(ana, quiz, "bytes", 256)
    header, *rows = table(room, "canvas")
    assert header[:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    assert header[5:] == ["Quiz", "Quiz #2", "Final-Score [2]"]
    assert rows == [
        ["Points Possible", "", "", "", "", "2", "2", "2"],
        ["ana", "311", "S-7", "", "", "1", "", ""],
        ["ben", "", "", "", "", "", "", ""],
    ]


def test_any_class_name_makes_a_safe_file_name(teacher):
    room = Room.of(teacher, '../7"B"\r\nSet-Cookie: é')
    header = room.api.get(room.path("gradebook/csv/"))["Content-Disposition"]
    assert header == "attachment; filename*=utf-8''7-b-set-cookie-%C3%A9-gradebook.csv"


def class_of(size, teacher, quiz):
    room = Room.of(teacher)
    assignment = Assignment.objects.get(pk=room.create("assignments/", lesson=quiz.pk)["id"])
    users = User.objects.bulk_create(User(username=f"{size}-{n}") for n in range(size))
    students = Membership.objects.bulk_create(
        Membership(classroom=room.classroom, user=user, name=user.username, sections=["A", str(n)])
        for n, user in enumerate(users)
    )
    asked = {"lesson": quiz, "version": quiz.published, "key": "bytes", "question": {}}
    Answer.objects.bulk_create(
        Answer(user=user, attempt=attempt, response=1, score=attempt - 1, **asked)
        for user in users
        for attempt in (1, 2)
    )
    Extension.objects.bulk_create(Extension(assignment=assignment, student=s) for s in students)
    Override.objects.bulk_create(
        Override(assignment=assignment, student=s, key="name", score=1) for s in students
    )
    return room, assignment


def queries_for(size, teacher, quiz):
    room, assignment = class_of(size, teacher, quiz)
    pages = ["", "people/", "gradebook/", f"gradebook/{assignment.pk}/"]
    files = ["?limit=1000", "csv/", "xlsx/", "answers/", "canvas/"]
    paths = [f"/{room.path(page)}" for page in pages]
    paths += [f"/api/v1/{room.path('gradebook/' + file)}" for file in files]
    paths += [f"{path}?section=A" for path in paths if "gradebook" in path and "?" not in path]
    browser, counts = browser_as(teacher), []
    for path in paths:
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(path).status_code == 200
        counts.append(len(queries))
    assert [row[-1] for row in table(room)[1:]] == ["2"] * size
    return counts


def test_the_gradebook_takes_as_many_queries_for_300_students_as_for_3(teacher, quiz):
    assert queries_for(300, teacher, quiz) == queries_for(3, teacher, quiz)


def test_two_students_of_one_name_are_told_apart(room, ben, path):
    room.api.post(room.path("roster/"), {"text": "Name,Student ID\nJohn Smith,S1\nJohn Smith,S2"})
    names = ["John Smith (S1, john.smith)", "John Smith (S2, john.smith2)"]
    for page in ("slips/", "gradebook/", path.replace("assignments", "gradebook")):
        text = browser_as(room.teacher.user).get("/" + room.path(page)).text
        assert [name for name in names if name in text] == names
    assert [row[0] for row in table(room, "canvas")[2:]] == ["ben", *names]
