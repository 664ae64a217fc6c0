"""Installing GPT-2, and who then sees it. A small file stands in for the real one."""

import errno
import hashlib
import os
import shutil
import time

import pytest
from django.core.management import CommandError, call_command
from tokenizers import Tokenizer as Library
from tokenizers.models import WordLevel

from tests.fixtures import api_as, work
from tests.mock_hub import serving, use_hub
from tests.school import browser_as
from tokenizers_app.jobs.leases import claim
from tokenizers_app.jobs.states import recover
from tokenizers_app.language_models import weights
from tokenizers_app.language_models.gpt2 import gpt2_for
from tokenizers_app.models import LanguageModel, Tokenizer

NUMBERS = bytes(range(256)) * 100
PUBLISHED = b"\2\0\0\0\0\0\0\0{}" + NUMBERS
TOKENIZER = Library(WordLevel({"a": 0, "?": 1}, "?")).to_str().encode()
PAGE = "/gpt2/"


@pytest.fixture(autouse=True)
def hub(db, settings, monkeypatch, tmp_path):
    """The files that it has, and the names of those that break off. A test may change both."""
    settings.BPE_DATA_DIR = tmp_path
    monkeypatch.setattr(weights, "SHA256", hashlib.sha256(PUBLISHED).hexdigest())
    monkeypatch.setattr(weights, "BYTES", len(PUBLISHED))
    files, breaking = {"tokenizer.json": TOKENIZER, "model.safetensors": PUBLISHED}, []
    with serving({weights.NAME: files}, breaking=breaking) as address:
        use_hub(monkeypatch, address, tmp_path / "cache")
        yield files, breaking


@pytest.fixture
def browser(admin):
    return browser_as(admin)


def fetch_model():
    call_command("fetch-model", weights.NAME)


def click(browser):
    assert browser.post(PAGE).status_code == 302
    work()
    return browser.get(PAGE).text


def kept():
    return {path.name for path in weights.path().parent.iterdir()} - {"gpt2.lock"}


def test_one_button_installs_it_and_its_tokenizer_for_everyone(browser, teacher):
    assert "Install GPT-2 (" in browser.get(PAGE).text
    browser.post(PAGE)
    assert "<progress" in browser.post(PAGE, follow=True).text
    assert gpt2_for(teacher) is None
    work()
    assert "GPT-2 is installed" in click(browser)
    model = LanguageModel.objects.get()
    assert (gpt2_for(teacher), model.attempts, model.tokenizer.is_public) == (model, 1, True)
    assert weights.path().read_bytes().endswith(b" " + NUMBERS)
    assert kept() == {"gpt2.safetensors"}


def test_progress_is_told_while_it_downloads():
    shares = []
    weights.install(shares.append)
    assert len(shares) > 1
    assert 0 < shares[0] <= shares[-1] <= 1


def test_teachers_get_it_and_the_classes_that_they_give_it_to(room, other_room, ana, teacher):
    fetch_model()

    def sees(user):
        return api_as(user).get("language-models/gpt2/").status_code == 200

    outsider = other_room.enrol("outsider").user
    assert (sees(teacher), sees(ana.user)) == (True, False)
    settings = browser_as(teacher).get(f"/{room.path('settings/')}").text
    assert 'name="students_may_use_gpt2"' in settings
    assert api_as(ana.user).patch(room.path(), {"students_may_use_gpt2": True}).status_code == 403
    room.change(students_may_use_gpt2=True)
    assert (sees(ana.user), sees(outsider), sees(None)) == (True, False, False)
    assert api_as(teacher).delete("language-models/gpt2/").status_code == 403
    room.change(is_archived=True)
    assert not sees(ana.user)
    assert api_as(ana.user).post("language-models/gpt2/predict/", {"text": "a"}).status_code == 404


def test_a_filters_page_is_not_taken_for_the_model(hub, browser, teacher):
    hub[0]["model.safetensors"] = b"<h1>This site is blocked</h1>"
    assert "checksum is wrong" in click(browser)
    assert (gpt2_for(teacher), kept()) == (None, set())
    hub[0]["model.safetensors"] = PUBLISHED
    assert "GPT-2 is installed" in click(browser)


def test_a_download_that_keeps_breaking_leaves_nothing_and_can_start_again(hub, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: None)  # between the library's own tries
    hub[1].append("model.safetensors")
    with pytest.raises(CommandError, match="could not be downloaded"):
        fetch_model()
    assert (LanguageModel.objects.count(), kept()) == (0, set())
    hub[1].clear()
    fetch_model()
    assert weights.is_here()


def test_a_network_that_refuses_is_named(browser, monkeypatch, tmp_path):
    with serving({}, refusal=403) as address:
        use_hub(monkeypatch, address, tmp_path / "cache")
        assert "filter or proxy" in browser.post(PAGE).text
        with pytest.raises(CommandError, match="filter or proxy"):
            fetch_model()


def test_a_disk_without_room_is_told_before_the_download(browser, monkeypatch, tmp_path):
    usage = shutil.disk_usage(tmp_path)._replace(free=len(PUBLISHED) + 100)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert "Free some space" in click(browser)


def test_a_disk_that_fills_meanwhile_leaves_no_half_file(browser, monkeypatch):
    def fsync(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    assert "No space left on device" in click(browser)
    assert kept() == set()


def test_what_a_killed_worker_left_is_cleared_by_the_next(browser):
    browser.post(PAGE)
    lease = claim("tokenizers_app.LanguageModel", "gpt2", "killed")
    left = weights.path().with_name("unfinished")
    left.mkdir(parents=True)
    (left / "model.safetensors").write_bytes(PUBLISHED[:100])
    recover(lease.held())
    work()
    assert "GPT-2 is installed" in browser.get(PAGE).text
    assert kept() == {"gpt2.safetensors"}


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_text("")])
def test_without_its_file_it_is_not_installed_until_it_is_again(browser, api, teacher, damage):
    fetch_model()
    damage(weights.path())
    assert gpt2_for(teacher) is None
    assert api.get("language-models/").json()["results"] == []
    assert "file is not on this web server" in browser.get(PAGE).text
    assert "file is not on this web server" in browser.get("/admin/status/").text
    assert "GPT-2 is installed" in click(browser)


def test_the_command_mends_a_file_whose_numbers_have_changed():
    fetch_model()
    whole = weights.path().read_bytes()
    weights.path().write_bytes(whole[:-1] + b"?")
    fetch_model()
    assert weights.path().read_bytes() == whole


def test_a_file_that_was_brought_by_hand_saves_the_download(hub):
    weights.path().parent.mkdir()
    weights.path().with_name("model.safetensors").write_bytes(hub[0].pop("model.safetensors"))
    fetch_model()
    assert weights.is_here()


@pytest.mark.parametrize("kind", [LanguageModel, Tokenizer])
def test_deleting_it_or_its_tokenizer_frees_the_file(
    browser, kind, django_capture_on_commit_callbacks
):
    fetch_model()
    address = f"/admin/tokenizers_app/{kind._meta.model_name}/{kind.objects.get().pk}/delete/"
    with django_capture_on_commit_callbacks(execute=True):
        assert browser.post(address, {"post": "yes"}).status_code == 302
    assert kept() == set()
    assert "GPT-2 is not installed" in browser.get(PAGE).text
