"""What must stay, and what an admin can do instead."""

import pytest
from django.db.models import ProtectedError
from django.urls import reverse

from classrooms.models import Classroom, Membership, User
from comparisons.models import Experiment
from coursework.assignments.operations import assign
from coursework.gradebook.marks import gradebook
from coursework.models import Paragraph
from coursework.paragraphs.operations import approve
from lessons.models import Lesson
from tests.fixtures import make_corpus, make_tokenizer, work
from tests.lessons.writing import NUMBER, published, starter
from tests.school import answer, browser_as, make_lesson
from tokenizers_app.models import Corpus, Tokenizer
from tokenizers_app.runs.operations import start_run
from tokenizers_app.runs.settings import RunSettings

HOMEWORK = "::: homework key=own merges=3\n:::\n"


def address(row, page):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{page}", args=[row.pk])


@pytest.fixture
def browser(admin):
    return browser_as(admin)


@pytest.fixture
def refusal(browser):
    """Confirms the row's deletion in the admin, and returns the page if the row is still there."""

    def attempt(row):
        page = browser.post(address(row, "delete"), {"post": "yes"}).text
        return page if type(row).objects.filter(pk=row.pk).exists() else ""

    return attempt


@pytest.fixture
def helper(room, other_teacher):
    room.create("members/", username=other_teacher.username)
    return other_teacher.memberships.get()


def test_a_co_teachers_marks_stay_and_the_account_can_go_once_handed_over(
    room, ana, helper, browser, refusal
):
    lesson, tokenizer = make_lesson(helper.user), make_tokenizer(helper.user)
    assign(lesson, by=helper)
    answer(ana, lesson, "bytes", "256")
    page = refusal(helper.user)
    assert "“Quiz” is assigned in 7B" in page
    assert address(helper.user, "hand_over") in page
    with pytest.raises(ProtectedError):
        helper.user.delete()

    browser.post(address(helper.user, "hand_over"), {"to": room.teacher.user_id})
    assert not refusal(helper.user)
    assert gradebook(room.classroom).rows[0].points == 1
    assert room.api.get(f"runs/{tokenizer.run.pk}/").json()["tokenizer"] == tokenizer.pk


def test_handing_over_gives_a_class_its_new_teacher_and_can_deactivate(
    room, teacher, other_teacher, browser
):
    path = address(teacher, "hand_over")
    assert "7B" in browser.get(path).text
    assert "another teacher" in browser.post(path, {"to": teacher.pk}).text
    browser.post(path, {"to": other_teacher.pk, "deactivate": "on"})
    assert list(Classroom.objects.taught_by(other_teacher)) == [room.classroom]
    assert not User.objects.get(pk=teacher.pk).is_active


def test_the_only_admin_hands_nothing_over_while_deactivating_themselves(admin, teacher, browser):
    make_corpus(admin)
    page = browser.post(address(admin, "hand_over"), {"to": teacher.pk, "deactivate": "on"})
    assert "needs an admin" in page.text
    assert Corpus.objects.get().owner == admin


@pytest.mark.parametrize("change", [{"role": "student", "is_active": "on"}, {"role": "admin"}])
def test_the_last_admin_and_teacher_are_neither_demoted_nor_deactivated(
    room, teacher, admin, browser, change
):
    def changed(user):
        return browser.post(address(user, "change"), {"username": user.username, **change})

    assert "needs an admin" in changed(admin).text
    assert "“7B” needs a teacher" in changed(teacher).text
    room.create("members/", username=User.objects.create_user("second", role="admin").username)
    assert [changed(teacher).status_code, changed(admin).status_code] == [302, 302]


def test_a_teacher_who_cannot_sign_in_does_not_count(room, teacher, helper, refusal):
    User.objects.filter(pk=helper.user_id).update(is_active=False)
    assert "needs a teacher" in refusal(teacher)
    assert not refusal(helper.user)


def test_the_last_teachers_place_is_not_edited_away(room, other_room, browser):
    place = room.teacher
    same = {"classroom": place.classroom_id, "user": place.user_id, "name": "T", "is_teacher": "on"}
    for change in [
        {"is_teacher": ""},
        {"classroom": other_room.classroom.pk},
        {"removed_at_0": "2020-01-01", "removed_at_1": "12:00"},
        {"user": User.objects.create_user("gone", role="teacher", is_active=False).pk},
    ]:
        assert "needs a teacher" in browser.post(address(place, "change"), same | change).text
    assert browser.post(address(place, "change"), same).status_code == 302


def test_a_classes_two_teachers_do_not_go_in_one_selection(room, helper, browser):
    chosen = {"action": "delete_selected", "_selected_action": [room.teacher.pk, helper.pk]}
    page = browser.post("/admin/classrooms/membership/", chosen | {"post": "yes"})
    assert "needs a teacher" in page.text
    assert Membership.objects.count() == 2


def test_a_run_stays_while_its_tokenizer_or_its_experiment_does(api, tokenizer, refusal):
    run = tokenizer.run
    assert "is the record" in refusal(run)
    tokenizer.delete()
    assert not refusal(run)
    api.post("experiments/", {"vary": "lowercase", "corpora": [run.corpus_id], "merges": 5})
    assert "needs its runs" in refusal(Experiment.objects.get().members.first().run)


def test_the_courses_starter_is_neither_deleted_nor_hidden(browser, refusal):
    tokenizer = starter()
    for thing in (tokenizer, tokenizer.corpus):
        assert "The built-in lessons run on “Puff stories (English)”" in refusal(thing)
        assert browser.post(address(thing, "change"), {"name": thing.name}).status_code == 302
        assert type(thing).objects.get(pk=thing.pk).is_public


@pytest.mark.parametrize(
    ("body", "pointer", "is_needed"),
    [(NUMBER, "{0.pk}", False), (HOMEWORK, "{0.pk}", True), (NUMBER, "corpus:{0.corpus_id}", True)],
    ids=["only the tokenizer", "homework", "its newest tokenizer"],
)
def test_a_corpus_stays_if_an_assigned_lesson_needs_it(
    room, tokenizer, refusal, body, pointer, is_needed
):
    assign(published(room.teacher.user, body, main=pointer.format(tokenizer)), by=room.teacher)
    assert ("is assigned and runs on" in refusal(tokenizer.corpus)) is is_needed


def test_a_tokenizer_stays_until_the_class_can_see_the_one_that_would_replace_it(room, tokenizer):
    second = make_tokenizer(room.teacher.user)
    either = f"{tokenizer.pk} or {second.pk}"
    lesson = published(room.teacher.user, NUMBER, is_public=False, main=either)
    assign(lesson, by=room.teacher)
    assert room.api.delete(f"tokenizers/{tokenizer.pk}/").status_code == 400
    room.api.post(room.path("share/"), {"tokenizer": second.pk})
    assert room.api.delete(f"tokenizers/{tokenizer.pk}/").status_code == 204


def test_a_refusal_does_not_name_another_teachers_private_lesson(api, tokenizer, other_room):
    Tokenizer.objects.update(is_public=True)
    lesson = published(other_room.teacher.user, NUMBER, is_public=False, main=tokenizer)
    assign(lesson, by=other_room.teacher)
    said = api.delete(f"tokenizers/{tokenizer.pk}/").json()["detail"]
    assert said.startswith("Another teacher’s lesson is assigned")
    other_room.change(is_archived=True)
    warnings = api.get(f"tokenizers/{tokenizer.pk}/deletion/").json()["warnings"]
    assert "Another teacher’s lesson runs on this, and will lose parts." in warnings
    assert api.delete(f"tokenizers/{tokenizer.pk}/").status_code == 204


def test_homework_does_not_stand_in_the_way_of_erasing_a_student(room, ana, teacher):
    room.create("paragraphs/", ana, text="I like owls, and owls like me.")
    paragraph = Paragraph.objects.get()
    approve(paragraph)
    start_run(paragraph.documents.get().corpus, RunSettings(5), by=teacher, name="Ours")
    work()
    assign(published(teacher, HOMEWORK, main=Tokenizer.objects.get()), by=room.teacher)
    path = room.path(f"members/{ana.pk}/erase/")
    assert "The lesson “Quiz” runs on “Ours”, and will lose parts." in room.api.get(path).text
    assert room.api.post(path, {"with_tokenizers": True}).status_code == 400
    assert room.api.post(path).status_code == 200


def test_worksheets_say_which_question_cannot_be_shown(teacher, tokenizer):
    published(teacher, f"{NUMBER}::: cuts key=where\n:::\n", main=tokenizer)
    path = f"/lessons/{Lesson.objects.get().pk}/worksheets/"
    assert "cannot be shown" not in browser_as(teacher).get(path).text
    tokenizer.delete()
    page = browser_as(teacher).get(path).text
    assert page.count("The question “where” cannot be shown") == 1
    assert page.count("How many bytes") == 2
