from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from classrooms.classes.joining import join
from coursework.models import Assignment
from lessons.models import Progress
from tests.fixtures import api_as
from tests.school import QUIZ, Room, answer, browser_as, make_lesson


def in_days(days):
    return (timezone.now() + timedelta(days=days)).isoformat()


def assign(room, lesson, **terms):
    return f"assignments/{room.create('assignments/', lesson=lesson.pk, **terms)['id']}/"


@pytest.mark.parametrize(
    ("typed", "utc_hour"), [("2031-01-10T15:00", 20), ("2031-07-10T15:00", 19)]
)
def test_a_due_date_is_read_and_shown_in_the_classs_time_zone(room, ana, quiz, typed, utc_hour):
    room.change(time_zone="America/New_York")
    form = {"lesson": quiz.pk, "due_at": typed}
    browser_as(room.teacher.user).post("/" + room.path("assignments/new/"), form)
    assignment = Assignment.objects.get()
    assert assignment.due_at.hour == utc_hour
    for path in ("/classes/", "/" + room.path(), quiz.get_absolute_url()):
        assert ", 15:00 E" in browser_as(ana.user).get(path).text
    edit = browser_as(room.teacher.user).get(assignment.get_absolute_url() + "edit/")
    assert f'value="{typed}"' in edit.text


def test_the_api_reads_a_time_with_no_offset_in_the_classs_zone(room, quiz):
    room.change(time_zone="Asia/Kolkata")
    assign(room, quiz, due_at="2031-01-10T15:00")
    assert Assignment.objects.get().due_at == datetime(2031, 1, 10, 9, 30, tzinfo=UTC)
    assert timezone.get_current_timezone_name() == "UTC"


@pytest.mark.parametrize("due_at", ["2031-03-09T02:30", "0001-01-01T00:00", "9999-12-31T23:59"])
def test_a_time_that_cannot_be_is_refused(room, quiz, due_at):
    room.change(time_zone="America/New_York")
    form = {"lesson": quiz.pk, "due_at": due_at}
    page = browser_as(room.teacher.user).post("/" + room.path("assignments/new/"), form)
    assert page.status_code == 400
    assert room.api.post(room.path("assignments/"), form).status_code == 400


def test_a_lesson_is_assigned_once(room, quiz):
    assign(room, quiz)
    assert "already" in room.api.post(room.path("assignments/"), {"lesson": quiz.pk}).text


def test_attempts_run_out_and_one_student_can_be_given_more(room, ana, ben, quiz):
    path = assign(room, quiz, attempts=1)
    for student in (ana, ben):
        assert [answer(student, quiz, "bytes", 8).status_code for _ in "ab"] == [201, 403]
    room.api.post(room.path(path + "extend/"), {"student": ana.pk, "extra_attempts": 1})
    assert answer(ana, quiz, "bytes", 256).status_code == 201
    assert answer(ben, quiz, "bytes", 256).status_code == 403
    assert room.read(path + "mine/", ana)["points"] == 1


def test_late_work_counts_and_is_marked_unless_an_extension_covers_it(room, ana, ben, quiz):
    path = assign(room, quiz, due_at=in_days(-1))
    assert room.read(path + "mine/", ana)["status"] == "overdue"
    for student in (ana, ben):
        answer(student, quiz, "bytes", 256)
        answer(student, quiz, "name", "token")
    room.api.post(room.path(path + "extend/"), {"student": ben.pk, "due_at": in_days(1)})
    works = [room.read(path + "mine/", student) for student in (ana, ben)]
    assert [(work["status"], work["points"]) for work in works] == [("late", 2), ("done", 2)]


def test_an_extension_cannot_bring_the_date_forward(room, ana, quiz):
    path = room.path(assign(room, quiz, due_at=in_days(2)) + "extend/")
    assert "later" in room.api.post(path, {"student": ana.pk, "due_at": in_days(1)}).text


def test_the_solution_is_held_while_attempts_remain(room, ana, quiz):
    path = assign(room, quiz, attempts=2)
    assert "256" not in str(answer(ana, quiz, "bytes", 8).json()["answer"]["solution_text"])
    assert "Right:" not in browser_as(ana.user).get("/" + room.path(path)).text
    assert "256" in answer(ana, quiz, "bytes", 9).json()["answer"]["solution_text"]


def test_answers_given_for_an_earlier_class_neither_count_nor_use_attempts(room, ana, quiz):
    assign(room, quiz, attempts=1)
    answer(ana, quiz, "name", "last term's answer")
    room.change(is_archived=True)
    later = Room.of(room.teacher.user, "8B")
    ana_again = join(later.classroom, ana.user)
    path = assign(later, quiz, attempts=1)
    assert answer(ana_again, quiz, "name", "token").status_code == 201
    assert later.read(path + "mine/", ana_again)["points"] == 1
    assert "last term" not in later.api.get(later.path("gradebook/answers/")).text
    assert room.read("gradebook/")["results"][0]["points"] == 0


def test_what_is_due_soonest_comes_first_and_resumes_where_it_stopped(room, ana, teacher):
    lessons = [make_lesson(teacher, QUIZ.replace("Quiz", name)) for name in ("Far", "Near", "Done")]
    for lesson, days in zip(lessons, (9, 2, 1), strict=True):
        assign(room, lesson, due_at=in_days(days))
    answer(ana, lessons[2], "bytes", 1)
    answer(ana, lessons[2], "name", "word")
    Progress.objects.create(user=ana.user, lesson=lessons[1], place="halfway")
    due = api_as(ana.user).get("due/").json()["results"]
    assert [each["work"]["name"] for each in due] == ["Near", "Far", "Done"]
    assert due[0]["address"] == f"/lessons/{lessons[1].pk}/#halfway"
    assert f'{due[0]["address"]}">Resume' in browser_as(ana.user).get("/classes/").text


def test_view_as_student_shows_the_terms_and_none_of_the_teachers_tools(room, quiz):
    path = assign(room, quiz, attempts=2)
    answer(room.teacher, quiz, "bytes", 256)
    browser = browser_as(room.teacher.user)
    home = browser.get("/" + room.path("?view=student")).text
    assert "0 of 2 answered" in home
    assert "Gradebook" not in home
    assert "2 attempts at each question" in browser.get("/" + room.path(path + "preview/")).text


def test_an_assigned_lesson_can_be_neither_deleted_nor_unshared(room, quiz):
    assign(room, quiz)
    assert room.api.delete(f"lessons/{quiz.pk}/").status_code == 400
    assert room.api.post(room.path("unshare/"), {"lesson": quiz.pk}).status_code == 400


def test_an_archived_class_takes_no_changes(room, quiz):
    path = room.path(assign(room, quiz))
    room.change(is_archived=True)
    assert "archived" in room.api.patch(path, {"attempts": 2}).text
    assert room.api.get(path).status_code == 200


def test_a_due_date_that_is_in_another_year_in_utc_can_be_read_back(room, quiz):
    room.change(time_zone="Asia/Tokyo")
    path = assign(room, quiz, due_at="2000-01-01T00:30")
    assert room.read(path)["due_at"] == "2000-01-01T00:30:00+09:00"


def test_a_student_in_two_classes_gets_the_attempts_of_each(room, ana, quiz):
    later = Room.of(room.teacher.user, "8B")
    ana_again = join(later.classroom, ana.user)
    generous, strict = assign(room, quiz, attempts=2), assign(later, quiz, attempts=1)
    assert [answer(ana, quiz, "bytes", 8).status_code for _ in "abc"] == [201, 201, 403]
    extension = {"student": ana.pk, "extra_attempts": 1}
    assert room.api.post(room.path(generous + "extend/"), extension).json()["is_extended"]
    assert answer(ana, quiz, "bytes", 256).status_code == 201
    assert room.read(generous + "mine/", ana)["points"] == 1
    assert later.read(strict + "mine/", ana_again)["points"] == 0


def test_an_archived_class_keeps_its_marks_when_the_lesson_is_rewritten(room, ana, quiz):
    path = assign(room, quiz)
    answer(ana, quiz, "bytes", 256)
    answer(ana, quiz, "name", "token")
    room.change(is_archived=True)
    room.api.post(f"lessons/{quiz.pk}/draft/", {"source": QUIZ.replace("key=name", "key=term")})
    assert room.api.post(f"lessons/{quiz.pk}/publish/").json()["version"] == 2
    work = room.read(path + "mine/", ana)
    assert (work["status"], work["points"]) == ("done", 2)


def test_a_student_is_told_that_work_for_an_archived_class_does_not_count(room, ana, quiz):
    path = assign(room, quiz)
    room.change(is_archived=True)
    assert "do not change your marks" in browser_as(ana.user).get("/" + room.path()).text
    answer(ana, quiz, "bytes", 256)
    assert room.read(path + "mine/", ana)["status"] == "not started"


def test_earlier_practice_uses_no_attempt_and_a_right_answer_keeps_its_point(room, ana, quiz):
    room.api.post(room.path("share/"), {"lesson": quiz.pk})
    for key, response in [("bytes", 1), ("bytes", 2), ("bytes", 256), ("name", "a"), ("name", "b")]:
        answer(ana, quiz, key, response)
    path = assign(room, quiz, attempts=2)
    assert room.read(path + "mine/", ana)["points"] == 1
    assert [answer(ana, quiz, "name", "c").status_code for _ in "abc"] == [201, 201, 403]


def test_practice_never_counts_when_the_admin_puts_a_student_back(room, ana, quiz, admin):
    quiz.is_public = True
    quiz.save()
    path = assign(room, quiz, attempts=1)
    room.api.delete(room.path(f"members/{ana.pk}/"))
    assert answer(ana, quiz, "bytes", 256).status_code == 201
    form = {"classroom": ana.classroom_id, "user": ana.user_id, "name": "ana"}
    browser_as(admin).post(f"/admin/classrooms/membership/{ana.pk}/change/", form)
    assert room.read(path + "mine/", ana)["status"] == "not started"
    assert answer(ana, quiz, "bytes", 8).json()["next"]["score"] == 0
