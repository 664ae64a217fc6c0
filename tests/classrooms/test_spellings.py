"""The ways in which a student may type a username and a password."""

from unittest import mock

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher

from classrooms.models import User
from tests.fixtures import api_as
from tests.school import browser_as

PASSWORD = "seven green frogs"


def signed_in_as(name, password=PASSWORD):
    browser = browser_as()
    browser.post("/sign-in/", {"username": name, "password": password})
    return browser.get("/api/v1/me/").json().get("username")


def join(room, name, password=PASSWORD):
    fields = {"code": room.classroom.join_code, "name": name, "password": password}
    return api_as().post("classes/join/", fields).json()


def hashes_to_try(name, password):
    with mock.patch.object(MD5PasswordHasher, "verify", return_value=False) as verify:
        signed_in_as(name, password)
    return verify.call_count


@pytest.fixture
def slip(room, ana):
    return room.api.post(room.path(f"members/{ana.pk}/reset-password/")).json()["password"]


@pytest.mark.parametrize(
    ("name", "username"),
    [("Søren Weiß", "soren.weiss"), ("Łukasz Đorđić", "lukasz.dordic"), ("Þóra Æsa", "thora.aesa")],
)
def test_a_new_username_is_plain(room, name, username):
    assert join(room, name)["username"] == username
    assert signed_in_as(name) == username


def test_an_older_username_answers_to_its_plain_spelling_which_no_newcomer_takes(room):
    User.objects.create_user("søren.weiß", password=PASSWORD)
    assert join(room, "Soren Weiss")["username"] == "soren.weiss2"
    for typed in ("soren.weiss", "Soren.Weiss", "søren.weiß", "Søren Weiß"):
        assert signed_in_as(typed) == "søren.weiß"


def test_a_slip_works_in_capitals_and_without_its_hyphen_also_after_its_first_use(slip):
    for typed in (slip.upper(), slip.replace("-", ""), slip, slip.upper().replace("-", " ")):
        assert signed_in_as("ana", typed) == "ana"
    assert signed_in_as("ana", slip[:-1]) is None
    assert hashes_to_try("ana", "BCDFGHJK") == 1


def test_a_slip_typed_loosely_is_taken_as_the_old_password(ana, slip):
    browser = browser_as()
    browser.post("/sign-in/", {"username": "ana", "password": slip})
    form = {"old_password": slip.upper(), "new_password1": PASSWORD, "new_password2": PASSWORD}
    browser.post("/account/password/", form)
    assert (signed_in_as("ana"), signed_in_as("ana", slip)) == ("ana", None)


def test_a_chosen_password_must_be_exact_even_if_it_looks_like_a_slips(room):
    join(room, "Ana", "bcdf-ghjk")
    typed = ["bcdf-ghjk", "BCDF-GHJK", "bcdfghjk"]
    assert [signed_in_as("ana", each) for each in typed] == ["ana", None, None]
    assert hashes_to_try("ana", "BCDFGHJK") == 1


@pytest.mark.parametrize(
    ("stored", "typed", "gets_in"),
    [
        ("bcdf-ghjk", "BCDFGHJK", True),
        ("BcdfGhjk", "BcdfGhjk", True),
        ("BcdfGhjk", "bcdf-ghjk", False),
        ("blue-bird", "BLUEBIRD", False),
    ],
)
def test_a_password_from_version_1_is_a_slips_only_if_it_is_spelled_as_one(
    db, stored, typed, gets_in
):
    User.objects.create_user("ana", password=stored)
    User.objects.update(has_slip_password=None)
    assert (signed_in_as("ana", typed) == "ana") is gets_in


def test_a_username_and_its_password_sign_in_at_the_join_page(room, other_room):
    join(room, "Ana López")
    assert join(room, "ana.lopez")["username"] == "ana.lopez"
    assert join(other_room, "Ana.Lopez")["username"] == "ana.lopez"
    assert other_room.classroom.students().get().name == "Ana López"
    assert "give your own password" in join(room, "ana.lopez", "a slip of the finger")["name"][0]
    assert User.objects.filter(role="student").count() == 1


def test_a_namesake_in_another_class_gets_an_account_of_their_own(room, other_room):
    join(room, "Ana")
    join(room, "John Smith")
    assert join(other_room, "Ana", "nine blue herons")["username"] == "ana2"
    assert join(other_room, "John Smith")["username"] == "john.smith2"


def test_a_username_does_not_get_round_a_removal_or_a_closed_class(room, other_room):
    join(room, "Ana López")
    room.api.delete(room.path(f"members/{room.classroom.students().get().pk}/"))
    other_room.change(joining_open=False)
    assert "removed" in join(room, "ana.lopez")["detail"]
    assert "closed" in join(other_room, "ana.lopez")["detail"]


@pytest.mark.parametrize("name", ["Ana", "王伟"])
def test_a_one_word_name_and_the_same_password_do_not_open_a_namesakes_account(
    room, other_room, name
):
    assert join(room, name)["username"] != join(other_room, name)["username"]


def test_a_username_with_a_mistyped_password_makes_no_second_account(room, other_room):
    join(room, "Ana López")
    assert "not its password" in join(other_room, "ana.lopez", "seven green frgos")["password"][0]
    assert User.objects.filter(role="student").count() == 1


@pytest.mark.parametrize("name", ["ana", "pupil1"])
def test_a_name_that_is_spelled_as_a_username_can_still_be_given(room, other_room, name):
    join(room, name)
    assert join(other_room, name, "nine blue herons")["username"] == f"{name}2"


def test_a_teachers_username_makes_no_student_account(room):
    for username in ("ms.reed", "reed"):
        User.objects.create_user(username, password=PASSWORD, role="teacher")
        assert "teacher’s account" in join(room, username)["name"][0]
    assert "not its password" in join(room, "ms.reed", "seven green frgos")["password"][0]
    assert not User.objects.filter(role="student").exists()
    assert join(room, "Reed", "nine blue herons")["username"] == "reed2"
