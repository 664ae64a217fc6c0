import pytest
from django.utils.html import strip_tags

from classrooms.classes.joining import join
from tests.fixtures import api_as, make_tokenizer
from tests.school import browser_as


@pytest.fixture
def pose(room, teacher):
    """The tokenizer knows "low", and has no merge for "ly"."""
    tokenizer = make_tokenizer(teacher, "low low low")

    def pose(kind="cuts", text="lowly"):
        return f"polls/{room.create('polls/', kind=kind, text=text, tokenizer=tokenizer.pk)['id']}/"

    return pose


def vote(room, path, student, guess):
    return api_as(student.user).post(room.path(path + "vote/"), {"guess": guess})


def bars(poll):
    return [tuple(bar.values()) for bar in poll["tally"]]


def test_guesses_arrive_for_the_teacher_and_the_split_waits_for_the_reveal(room, ana, ben, pose):
    path = pose()
    vote(room, path, ana, [2])
    vote(room, path, ana, [4, 3])
    vote(room, path, ben, [3])
    assert bars(room.read(path)) == [("low | l | y", 1, None), ("low | ly", 1, None)]
    assert room.read(path)["tokens"] is room.read(path, ben)["tally"] is None
    for member in (room.teacher, ben):
        assert "6c6f77" not in browser_as(member.user).get("/" + room.path("live/")).text
    room.api.post(room.path(path + "reveal/"))
    assert bars(room.read(path, ben)) == [("low | l | y", 1, True), ("low | ly", 1, False)]
    assert "You were right" in browser_as(ana.user).get("/" + room.path("live/")).text
    assert "Too late" in vote(room, path, ben, [3, 4]).text


def test_the_right_number_has_a_bar_even_if_nobody_chose_it(room, ana, ben, pose):
    path = pose("count")
    vote(room, path, ana, 10)
    vote(room, path, ben, 2)
    revealed = room.api.post(room.path(path + "reveal/")).json()
    assert bars(revealed) == [("2", 1, False), ("3", 0, True), ("10", 1, False)]


def test_a_cut_inside_a_letter_is_not_asked_for(room, ana, pose):
    path = pose(text="low🦊")
    vote(room, path, ana, [3])
    assert bars(room.api.post(room.path(path + "reveal/")).json()) == [("low | 🦊", 1, True)]


@pytest.mark.parametrize(
    ("kind", "guess"),
    [("count", 0), ("count", True), ("count", "3"), ("cuts", 3), ("cuts", [1]), ("cuts", [[2]])],
)
def test_a_guess_of_the_wrong_shape_is_refused(room, ana, pose, kind, guess):
    assert vote(room, pose(kind, "été"), ana, guess).status_code == 400


def test_a_students_home_page_calls_them_to_an_open_question(room, ana, pose):
    path = pose()
    assert "Make your guess" in browser_as(ana.user).get("/classes/").text
    room.api.post(room.path(path + "reveal/"))
    assert "Make your guess" not in browser_as(ana.user).get("/classes/").text


def test_a_colleague_who_tried_it_as_a_student_is_not_counted(room, ana, other_teacher, pose):
    path = pose("count")
    vote(room, path, ana, 2)
    vote(room, path, join(room.classroom, other_teacher), 7)
    room.create("members/", username=other_teacher.username)
    assert bars(room.read(path)) == [("2", 1, None)]
    assert "1 of 1 have guessed" in browser_as(other_teacher).get("/" + room.path("live/")).text


def test_an_archived_class_asks_for_no_guess_and_reveals_none(room, ana, pose):
    poll_id = pose().split("/")[1]
    room.change(is_archived=True)
    assert "Make your guess" not in browser_as(ana.user).get("/" + room.path()).text
    assert "Send my guess" not in browser_as(ana.user).get("/" + room.path("live/")).text
    browser_as(room.teacher.user).post("/" + room.path(f"live/{poll_id}/reveal/"))
    assert not room.read(f"polls/{poll_id}/")["is_revealed"]


def test_the_first_guess_offered_is_an_english_word_with_the_english_tokenizer(room, starters):
    form = browser_as(room.teacher.user).get("/" + room.path("live/")).context["form"]
    assert form["text"].value() == "unbelievable"
    assert form["tokenizer"].value() == starters["stories-en"].pk


def test_a_count_poll_shows_its_leading_space(room, ana, pose):
    pose("count", " low")
    page = browser_as(ana.user).get("/" + room.path("live/")).text
    assert "▁low" in strip_tags(page)
