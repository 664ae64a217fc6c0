"""What counts as a repeat. tests/routes/test_twice.py sends every form twice."""

import re
import subprocess
import sys
from base64 import urlsafe_b64decode
from copy import deepcopy
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.db import OperationalError
from django.utils import timezone

from bpe_common import repeats
from bpe_common.models import Receipt
from classrooms.models import ApiToken, Classroom, User
from lessons.models import Lesson
from tests.fixtures import api_as
from tests.school import QUIZ, browser_as
from tokenizers_app.models import Corpus

PASSWORD = "a long new password"


class Page:
    """A page that stays open, or that Back returns to."""

    def __init__(self, browser, path):
        self.browser, self.path = browser, path
        self.token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]

    def send(self, to=None, **fields):
        return self.browser.post(to or self.path, {"csrfmiddlewaretoken": self.token, **fields})


@pytest.fixture
def browser(teacher):
    return browser_as(teacher, enforce_csrf_checks=True)


@pytest.fixture
def paste(browser):
    page = Page(browser, "/corpora/new/")
    return lambda text="Some words": page.send(name="Mine", text=text)


def test_a_changed_form_makes_a_new_thing_and_each_is_made_once(paste):
    first, second, first_again, second_again = (paste(text)["Location"] for text in ["a", "b"] * 2)
    assert first == first_again != second == second_again
    assert Corpus.objects.count() == 2


def test_another_file_of_the_same_name_and_size_is_a_change(browser):
    page = Page(browser, "/lessons/import/")
    for title in ("One", "Two", "Two"):
        page.send(file=ContentFile(QUIZ.replace("Quiz", title).encode(), "lesson.md"))
    assert sorted(Lesson.objects.values_list("name", flat=True)) == ["One", "Two"]


def test_the_same_words_on_a_fresh_page_make_a_new_thing(browser):
    for _ in range(2):
        Page(browser, "/account/").send(name="Script")
    assert ApiToken.objects.count() == 2


def test_a_program_that_sends_its_cookie_as_the_token_is_never_repeating_itself(browser):
    page = Page(browser, "/account/")
    page.token = browser.cookies["csrftoken"].value
    assert [page.send(name="Script").status_code for _ in range(2)] == [200, 200]
    assert ApiToken.objects.count() == 2


def test_what_was_undone_can_be_done_again_from_the_old_page(browser, room):
    page = Page(browser, "/" + room.path("settings/"))
    for fields in ({}, {"restore": ""}, {}):
        page.send("/" + room.path("archive/"), **fields)
    assert Classroom.objects.get().is_archived


def test_what_was_deleted_can_be_made_again_from_the_old_page(browser, paste):
    first = paste().url
    Page(browser, f"{first}edit/").send(f"{first}delete/")
    assert paste().url == Corpus.objects.get().get_absolute_url() != first


def test_a_refused_form_is_judged_again(browser, room):
    page = Page(browser, "/" + room.path("people/"))
    assert page.send(username="late").status_code == 400
    User.objects.create_user("late", role="teacher")
    assert page.send(username="late").status_code == 302


def test_a_secret_is_shown_to_a_reload_but_is_not_stored(browser):
    page = Page(browser, "/account/")
    key = re.search(r'id="new-key">(\w+)', page.send(name="Script").text)[1]
    assert key in page.send(name="Script").text
    stored = repr([*Receipt.objects.values("pk", "sender", "receiver"), *ApiToken.objects.values()])
    stored += repr(urlsafe_b64decode(bytes(Receipt.objects.get().answer)))
    assert key not in stored
    assert page.token not in stored


def test_a_secret_is_not_shown_after_signing_out(browser):
    page = Page(browser, "/account/")
    page.send(name="Script")
    cookies = deepcopy(browser.cookies)
    page.send("/sign-out/")
    browser.cookies = cookies
    assert page.send(name="Script").url.startswith("/sign-in/")


def test_a_student_whose_first_answer_was_lost_is_signed_in_by_the_second(room):
    page = Page(browser := browser_as(enforce_csrf_checks=True), "/join/")
    cookies = deepcopy(browser.cookies)
    for _ in range(2):
        browser.cookies = deepcopy(cookies)
        page.send(code=room.classroom.join_code, name="Mia", password=PASSWORD)
    assert browser.get("/api/v1/me/").json()["username"] == "mia"


def test_another_browser_does_not_get_the_answer(room):
    page = Page(browser_as(enforce_csrf_checks=True), "/join/")
    fields = {"code": room.classroom.join_code, "name": "Mia", "password": PASSWORD}
    assert page.send(**fields).status_code == 302
    page.browser = Page(browser_as(enforce_csrf_checks=True), "/join/").browser
    refused = page.send(**fields)
    assert refused.status_code == 403
    assert "sessionid" not in refused.cookies


def test_a_repeat_that_outwaits_the_first_says_so_and_makes_nothing(paste, monkeypatch):
    paste()
    Receipt.objects.update(kind="pending")
    monkeypatch.setattr(repeats, "WAIT_SECONDS", 0)
    response = paste()
    assert response.status_code == 409
    assert "still working on it" in response.text
    assert Corpus.objects.count() == 1


def ended_process():
    with subprocess.Popen([sys.executable, "-c", ""]) as process:
        return {"pid": process.pid}


def long_ago():
    return {"host": "elsewhere", "sent_at": timezone.now() - timedelta(minutes=11)}


@pytest.mark.parametrize("death", [ended_process, long_ago])
def test_a_form_whose_server_died_can_be_sent_again(paste, death):
    paste()
    Corpus.objects.all().delete()
    Receipt.objects.update(kind="pending", **death())
    assert paste().url == Corpus.objects.get().get_absolute_url()


def test_a_form_goes_through_when_there_is_no_room_for_its_receipt(paste, monkeypatch):
    def full(*args, **options):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(Receipt, "save", full)
    assert paste().url == Corpus.objects.get().get_absolute_url()


def test_answers_are_kept_for_a_day(paste):
    for text, hours in (("old", 25), ("new", 23)):
        paste(text)
        fresh = Receipt.objects.filter(sent_at__gt=timezone.now() - timedelta(hours=1))
        fresh.update(sent_at=timezone.now() - timedelta(hours=hours))
    repeats.remove_old_receipts()
    assert Receipt.objects.get().sent_at > timezone.now() - timedelta(hours=24)


def test_what_was_deleted_elsewhere_is_made_again_and_once(paste, teacher):
    first = paste().url
    assert api_as(teacher).delete(first.lstrip("/")).status_code == 204
    again, repeat = (paste()["Location"] for _ in range(2))
    assert again == repeat == Corpus.objects.get().get_absolute_url() != first


def test_a_revoked_key_is_not_shown_as_new(browser):
    page = Page(browser, "/account/")
    page.send(name="Script")
    Page(browser, "/account/").send(f"/account/tokens/{ApiToken.objects.get().pk}/revoke/")
    key = re.search(r'id="new-key">(\w+)', page.send(name="Script").text)[1]
    me = browser_as().get("/api/v1/me/", headers={"Authorization": f"Token {key}"})
    assert me.status_code == 200


def test_the_next_student_at_a_computer_is_not_signed_in_by_going_back(room):
    page = Page(browser := browser_as(enforce_csrf_checks=True), "/join/")
    fields = {"code": room.classroom.join_code, "name": "Mia", "password": PASSWORD}
    page.send(**fields)
    Page(browser, "/account/").send("/sign-out/")
    assert page.send(**fields).status_code == 403
    assert browser.get("/account/").url.startswith("/sign-in/")
