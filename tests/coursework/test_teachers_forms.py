"""The forms and buttons that the browser test of a period does not reach."""

import pytest

from classrooms.models import Classroom, User
from coursework.models import Assignment, Extension
from tests.school import browser_as


@pytest.fixture
def post(room):
    browser = browser_as(room.teacher.user)
    return lambda rest, **form: browser.post("/" + room.path(rest), form, follow=True)


@pytest.fixture
def assignment(room, quiz):
    room.change(time_zone="Asia/Tokyo")
    return room.create("assignments/", lesson=quiz.pk, due_at="2031-01-10T09:00", attempts=1)["id"]


def test_an_extension_is_given_and_taken_back(post, ana, assignment):
    path = f"gradebook/{assignment}/{ana.pk}/"
    page = post(path, extend="", due_at="2031-01-12T09:00", extra_attempts=2)
    assert "Due Sun 12 Jan, 09:00 JST" in page.text
    assert "3 attempts at each question" in page.text
    post(path, extend="", due_at="", extra_attempts=0)
    assert not Extension.objects.exists()


def test_a_refused_override_keeps_its_comment(post, ana, assignment):
    form = {"override": "name", "name-score": "5", "name-comment": "A long remark"}
    page = post(f"gradebook/{assignment}/{ana.pk}/", **form)
    assert page.status_code == 400
    assert "A long remark" in page.text


def test_an_assignment_is_changed_and_deleted(post, assignment):
    assert "4 attempts" in post(f"assignments/{assignment}/edit/", attempts=4).text
    post(f"assignments/{assignment}/delete/")
    assert not Assignment.objects.exists()


def test_the_code_is_closed_changed_and_opened(room, post):
    assert "Joining is closed" in post("code/", close="").text
    post("code/", change="")
    page = post("code/", open="").text
    assert Classroom.objects.get().spaced_code in page
    assert room.classroom.spaced_code not in page


def test_a_class_is_archived_copied_and_brought_back(room, post, assignment):
    post("archive/")
    assert room.read("")["is_archived"]
    assert "Due Mon 1 Sep, 09:00 JST" in post("copy/", name="8B", first_due="2031-09-01").text
    post("archive/", restore="")
    assert not room.read("")["is_archived"]


def test_a_reset_shows_that_students_slip_alone(post, ana, ben):
    post(f"people/{ben.pk}/password/")
    assert [student for student, _ in post(f"people/{ana.pk}/password/").context["slips"]] == [ana]


def test_a_student_is_renamed_removed_and_erased(room, post, ana):
    post(f"people/{ana.pk}/", name="Ana L", student_id="7")
    assert post(f"people/{ana.pk}/remove/").context["removed"][0].name == "Ana L"
    assert "The data of Ana L is erased" in post(f"people/{ana.pk}/erase/").text
    assert not User.objects.filter(pk=ana.user_id).exists()


def test_a_teacher_hands_the_class_over(room, post, other_teacher):
    post("people/", username=other_teacher.username)
    assert post(f"people/{room.teacher.pk}/remove/").redirect_chain == [("/classes/", 302)]
    assert room.classroom.memberships.get().user == other_teacher
