"""A teacher is told of questions that count, but that the class cannot see."""

import pytest

from lessons.course import load_lessons
from lessons.models import Lesson
from tests.fixtures import api_as, make_corpus, work
from tests.lessons.writing import published, questions
from tests.school import browser_as
from tokenizers_app.models import Tokenizer

HOMEWORK = "::: homework key=mine merges=5\nUpload your merges.\n:::"


@pytest.fixture
def homework(teacher, tokenizer):
    return published(teacher, HOMEWORK, is_public=False, main=tokenizer)


def test_the_warning_stays_until_the_corpus_is_shared(room, ana, homework, tokenizer):
    browser, warning = browser_as(room.teacher.user), "until you share “Words”"
    form = {"lesson": homework.pk}
    assert warning in browser.post("/" + room.path("assignments/new/"), form, follow=True).text
    assert not questions(api_as(ana.user), homework)
    marks = "/" + room.path(f"gradebook/{homework.assignments.get().pk}/")
    assert warning in browser.get(marks).text
    share, corpus = "/" + room.path("share/"), {"thing": f"corpus:{tokenizer.corpus_id}"}
    assert warning not in browser.post(share, corpus | {"next": marks}, follow=True).text
    assert list(questions(api_as(ana.user), homework)) == ["mine"]
    assert warning in browser.post(share, corpus | {"stop": ""}, follow=True).text


def test_a_corpus_that_was_mixed_in_is_needed_too(room, teacher):
    diary = make_corpus(teacher, "dear diary " * 50, "Diary")
    run = {"corpus": make_corpus(teacher).pk, "merges": 9, "mix_with": diary.pk, "mix_percent": 30}
    room.api.post("runs/", run)
    work()
    mixed = Tokenizer.objects.get()
    room.api.post(room.path("share/"), {"corpus": mixed.corpus_id})
    lesson = published(teacher, HOMEWORK, main=mixed)
    (warning,) = room.create("assignments/", lesson=lesson.pk)["warnings"]
    assert "share “Diary”" in warning


def test_a_deleted_corpus_is_named_as_the_reason(room, homework, tokenizer):
    tokenizer.corpus.delete()
    (warning,) = room.create("assignments/", lesson=homework.pk)["warnings"]
    assert "cannot be shown" in warning
    assert "deleted" in warning


def test_a_co_teacher_is_warned_without_the_name_of_a_private_corpus(room, homework, other_teacher):
    room.api.post(room.path("share/"), {"lesson": homework.pk})
    room.create("members/", username=other_teacher.username)
    made = api_as(other_teacher).post(room.path("assignments/"), {"lesson": homework.pk})
    (warning,) = made.json()["warnings"]
    assert "someone else’s" in warning
    assert "Words" not in warning


def test_the_built_in_course_needs_nothing_shared(room, starters):
    load_lessons()
    course = Lesson.objects.exclude(slug="")
    assert [room.create("assignments/", lesson=each.pk)["warnings"] for each in course] == [[]] * 9
