"""A line that may be false is named before publishing, in the editor and in the API."""

import pytest

from lessons.authoring.operations import create_lesson
from tests.fixtures import api_as, make_tokenizer
from tests.lessons.writing import published, source, starter, words_of

BODY = "Hello.\n\n:: assumes capitals\n\nP is not p."
REASON = "“Small” turns capitals into small letters."
WARNING = f"This may not be true. {REASON}"


@pytest.fixture
def small(teacher):
    return make_tokenizer(teacher, name="Small", lowercase=True)


def test_every_answer_that_takes_a_text_names_the_line(api, small):
    text = source(BODY, main=small)
    made = api.post("lessons/", {"source": text}).json()
    steps = ("draft", {"source": text}), ("copy", {}), ("publish", {})
    answers = [api.post(f"lessons/{made['id']}/{step}/", sent).json() for step, sent in steps]
    for answer in [made, *answers]:
        assert answer["warnings"] == [{"line": 10, "message": WARNING}]
    assert (answers[0]["mistakes"], answers[-1]["version"]) == ([], 1)
    assert api.post("lessons/", {"source": source(BODY, main=starter())}).json()["warnings"] == []


def test_choosing_a_tokenizer_and_publishing_at_once_shows_the_line_first(client, teacher, small):
    lesson = create_lesson(source(BODY, main=starter()), by=teacher)
    client.force_login(teacher)
    address, menu = f"/lessons/{lesson.pk}/edit/", {"was-main": "old", "point-main": small.pk}
    reply = client.post(address, {"source": lesson.draft, "publish": "", **menu})
    lesson.refresh_from_db()
    assert (f"Line 10 {WARNING}" in words_of(reply), lesson.published) == (True, None)
    client.post(address, {"source": lesson.draft, "publish": ""})
    lesson.refresh_from_db()
    assert small.pk in lesson.published.source


def test_teachers_see_the_warning_in_the_lesson_and_students_do_not(
    client, teacher, student, small
):
    type(small).objects.update(is_public=True)
    address = published(teacher, BODY, main=small).get_absolute_url()
    for reader, sees in ((teacher, True), (student, False)):
        client.force_login(reader)
        assert (REASON in words_of(client.get(address))) is sees


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("capitals", False),
        ("capitals using=code", True),
        ("spaces", True),
        ("spaces using=apart", False),
        ("cheaper=newest using=main,code", True),
        ("cheaper=newest using=code,main", False),
        ("cheaper=q using=main,code", False),
        ("installed=gpt2 cheaper=newest using=main,gpt2", False),
        ("starter=python using=code", True),
        ("starter=python", False),
        ("whole=newest capitals", False),
    ],
)
def test_if_shows_what_assumes_does_not_warn_of(teacher, small, condition, holds):
    apart = make_tokenizer(teacher, split="whitespace")
    body = f":: assumes {condition}\n::: if {condition}\nShown.\n:::"
    text = source(body, main=small, code=starter("python"), apart=apart)
    lesson = create_lesson(text, by=teacher)
    saved = api_as(teacher).post(f"lessons/{lesson.pk}/draft/", {"source": text}).json()
    assert "cannot be shown" not in saved["html"]
    assert ("Shown." in saved["html"], not saved["warnings"]) == (holds, holds)
