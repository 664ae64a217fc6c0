from datetime import timedelta

import pytest
from django.utils import timezone

from lessons.answers.attempts import ALWAYS, AttemptRule
from lessons.answers.terms import Terms
from lessons.authoring.operations import publish, save_draft
from lessons.display.sources import resolve
from lessons.markup.header import Pointer
from lessons.models import Answer, Progress
from tests.fixtures import api_as, make_tokenizer
from tests.lessons.writing import (
    CHOICE,
    NUMBER,
    answer,
    published,
    questions,
    send,
    source,
    starter,
    words_of,
)
from tokenizers_app.models import Tokenizer


@pytest.fixture
def lesson(teacher):
    return published(teacher, f"## One\n{CHOICE}\n## Two\n{NUMBER}")


@pytest.fixture
def pupil(student):
    return api_as(student)


@pytest.fixture
def set_terms(monkeypatch, settings):
    return lambda **given: monkeypatch.setattr(settings.BPE_TERMS_SOURCE, lambda *_: Terms(**given))


def test_nothing_of_an_answer_is_sent_before_the_attempt(client, teacher, student):
    body = CHOICE + "::: text key=t answer=swordfish\n:::\n::: notes\nPsst.\n:::"
    lesson = published(teacher, body)
    client.force_login(student)
    paths = ("lessons/", f"lessons/{lesson.pk}/", f"lessons/{lesson.pk}/questions/")
    replies = [client.get(lesson.get_absolute_url()), *map(api_as(student).get, paths)]
    for reply in replies:
        assert reply.status_code == 200
        for secret in ("Well done", "Think again", "Because it is", "swordfish", "[x]", "Psst"):
            assert secret not in reply.content.decode()
    for path in ("export", "worksheets", "paper", "edit"):
        assert client.get(f"/lessons/{lesson.pk}/{path}/").status_code == 403
    assert api_as(student).get(f"lessons/{lesson.pk}/export/").status_code == 403


def test_a_widget_behind_a_guess_is_sent_without_its_split(client, teacher):
    body = '::: cuts "▁thunder" key=g guess\n:::\n:: playground "▁thunder" after=g\n'
    lesson = published(teacher, body + ':: variants "▁thunder" after=g', main=starter())
    assert b" thunder".hex() not in client.get(lesson.get_absolute_url()).content.decode()
    answer(api_as(teacher), lesson, "g", [])
    client.force_login(teacher)
    assert b" thunder".hex() in client.get(lesson.get_absolute_url()).content.decode()


def test_each_attempt_is_kept_and_the_page_shows_the_last(client, lesson, student, pupil):
    answer(pupil, lesson, "why", 0)
    answer(pupil, lesson, "why", 1)
    kept = pupil.get("answers/", {"lesson": lesson.pk}).json()["results"]
    assert [(one["attempt"], one["score"]) for one in kept] == [(1, 0), (2, 1)]
    client.force_login(student)
    assert "✓ Right. Well done." in words_of(client.get(lesson.get_absolute_url()))


def test_answers_are_private(lesson, pupil, other_teacher):
    pk = answer(pupil, lesson, "why", 0)["id"]
    assert api_as(other_teacher).get(f"answers/{pk}/").status_code == 404
    assert api_as(other_teacher).get("progress/").json()["count"] == 0
    assert api_as().get("answers/").status_code == 401


def test_a_visitor_is_marked_and_nothing_is_kept(lesson):
    assert answer(api_as(), lesson, "why", 1)["id"] is None
    assert not Answer.objects.exists()


def test_a_guess_is_kept_without_a_mark(teacher, pupil):
    lesson = published(teacher, CHOICE.replace("key=why", "key=why guess"))
    marked = answer(pupil, lesson, "why", 1)
    assert marked["score"] is None
    assert "Good guess!" in marked["feedback"]
    assert not lesson.published.questions[0].marked


def test_a_ticket_sent_twice_records_the_first_answer(lesson, pupil):
    asked = questions(pupil, lesson)["why"]
    first, second = send(pupil, lesson, asked, 0), send(pupil, lesson, asked, 1)
    assert (first.status_code, second.status_code) == (201, 200)
    assert second.json()["answer"] == first.json()["answer"]
    assert Answer.objects.get().score == 0


def test_a_ticket_serves_only_its_own_student_and_lesson(lesson, teacher, pupil):
    asked = questions(pupil, lesson)["why"]
    assert send(api_as(), lesson, asked, 1).status_code in (401, 403)
    assert send(api_as(teacher), lesson, asked, 1).status_code == 403
    assert send(pupil, published(teacher, CHOICE), asked, 1).status_code == 400
    assert send(pupil, lesson, {"ticket": asked["ticket"][1:]}, 1).status_code == 400
    assert send(pupil, lesson, questions(api_as(), lesson)["why"], 1).status_code == 403
    assert not Answer.objects.exists()


def test_a_student_cannot_ask_for_the_view_that_records_nothing(client, lesson, student):
    client.force_login(student)
    assert (
        b"data-keeps-progress" in client.get(lesson.get_absolute_url(), {"view": "student"}).content
    )


def test_an_edit_rewrites_no_answer_and_an_open_page_is_marked_as_it_was_asked(
    lesson, teacher, pupil
):
    before, open_page = answer(pupil, lesson, "why", 1), questions(pupil, lesson)["bytes"]
    save_draft(lesson, source("::: number key=bytes answer=8\nHow many bits?\n:::"), by=teacher)
    publish(lesson, by=teacher)
    assert pupil.get(f"answers/{before['id']}/").json() == before
    late = send(pupil, lesson, open_page, 256).json()["answer"]
    assert (late["question_text"], late["score"]) == ("How many bytes are there?", 1)
    assert answer(pupil, lesson, "bytes", 8)["question_text"] == "How many bits?"


def test_a_question_whose_tokenizer_changed_is_not_marked_against_another(teacher):
    first = make_tokenizer(teacher)
    lesson = published(teacher, '::: cuts "lowest" key=q\n:::', main=f"corpus:{first.corpus_id}")
    api = api_as(teacher)
    asked = questions(api, lesson)["q"]
    newer = make_tokenizer(teacher, "lowest lowest")
    type(newer).objects.filter(pk=newer.pk).update(corpus=first.corpus)
    assert "has changed" in send(api, lesson, asked, []).json()["detail"]


def test_terms_limit_attempts_and_hold_the_solution_until_the_last(lesson, pupil, set_terms):
    set_terms(rules=(AttemptRule(limit=2),), holds_solution=True)
    reply = send(pupil, lesson, questions(pupil, lesson)["why"], 0).json()
    assert reply["next"]["attempts_left"] == 1
    assert "Because it is" not in str(reply) + str(pupil.get("answers/").json())
    assert "Because it is" in answer(pupil, lesson, "why", 0)["solution"]
    refusal = send(pupil, lesson, questions(pupil, lesson)["why"], 1)
    assert (refusal.status_code, Answer.objects.count()) == (403, 2)


def test_closed_terms_say_why(lesson, pupil, set_terms):
    asked = questions(pupil, lesson)["why"]
    set_terms(closed="The class is over.")
    assert send(pupil, lesson, asked, 1).json() == {"detail": "The class is over."}


def test_answers_from_before_the_terms_began_do_not_count(lesson, pupil, set_terms):
    answer(pupil, lesson, "why", 1)
    Answer.objects.update(created_at=timezone.now() - timedelta(days=100))
    set_terms(rules=(AttemptRule(1, away=((ALWAYS, timezone.now() - timedelta(days=1)),)),))
    asked = questions(pupil, lesson)["why"]
    assert (asked["last"], asked["attempts_left"]) == (None, 1)
    assert send(pupil, lesson, asked, 0).json()["next"]["attempts_left"] == 0


def test_progress_resumes_at_a_heading_and_ends_with_the_last_answer(
    client, lesson, student, pupil
):
    path = f"lessons/{lesson.pk}/progress/"
    assert pupil.post(path, {"place": "nowhere"}).status_code == 400
    assert pupil.post(path, {"place": "part-two"}).status_code == 200
    answer(pupil, lesson, "why", 0)
    client.force_login(student)
    listing = client.get("/lessons/")
    assert f"/lessons/{lesson.pk}/#part-two" in listing.content.decode()
    assert "1 of 2 answered" in words_of(listing)
    answer(pupil, lesson, "bytes", 1)
    assert Progress.objects.get().finished_at
    assert "finished" in words_of(client.get("/lessons/"))


def test_a_student_who_trains_on_the_corpus_keeps_the_teachers_tokenizer(teacher, student):
    theirs, own = make_tokenizer(teacher), make_tokenizer(teacher)
    Tokenizer.objects.update(corpus=theirs.corpus, is_public=True)
    Tokenizer.objects.filter(pk=own.pk).update(owner=student)
    assert resolve({"main": Pointer((f"corpus:{theirs.corpus_id}",))}, student) == {"main": theirs}
