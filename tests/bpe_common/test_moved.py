"""The table of moved names. tests/released/ holds every released path and name to it."""

import json
import re
import subprocess
import sys
from importlib import import_module
from pkgutil import resolve_name
from unittest.mock import patch

import pytest
from django.apps import apps
from django.core.management import call_command

from bpe_common.moved import MOVED
from comparisons.api import explain
from coursework.models import Assignment, Poll
from lessons.answers.open_lesson import OpenLesson
from tests.harness.site import CHECKOUT, outside_environment

OLD_MODULES = [old for old in MOVED if ":" not in old]


def file_of(module):
    path = CHECKOUT / module.replace(".", "/")
    return next((p for p in (path.with_suffix(".py"), path / "__init__.py") if p.exists()), None)


def test_no_old_path_hides_a_module_of_today():
    assert [old for old in OLD_MODULES if file_of(old)] == []


def test_every_row_leads_straight_to_where_the_thing_is_today():
    for new in filter(lambda new: isinstance(new, str), MOVED.values()):
        assert resolve_name(new)
        assert file_of(new.partition(":")[0]) or new.startswith(("csp.", "django.")), new


def test_importing_an_old_module_would_replace_no_name_of_its_package():
    for package, _, name in (old.rpartition(".") for old in OLD_MODULES):
        source = file_of(package).read_text() if file_of(package) else ""
        assert not re.search(rf"^(def |class )?{name}\b", source, re.MULTILINE), package


def test_an_old_path_gives_the_same_objects_under_their_old_names():
    names = {}
    exec("from lessons.answers.sittings import *\nfrom lessons.coursework.models import *", names)
    assert (names["Sitting"], names["Assignment"]) == (OpenLesson, Assignment)


def test_patching_through_an_old_path_reaches_the_code():
    with patch("comparisons.api.rationing.RATION_BYTES", 7):
        assert explain.RATION_BYTES == 7


@pytest.mark.parametrize("path", ["lessons.coursework.nothing", "classrooms.ids.nothing"])
def test_what_never_existed_is_still_missing(path):
    with pytest.raises(ModuleNotFoundError):
        import_module(path)
    assert not hasattr(import_module(path.rpartition(".")[0]), "nothing")


def test_the_engines_old_paths_need_no_django():
    code = """
import sys
from tokenizers_app.bpe.warm import warm_up
from tokenizers_app.bpe.storage import AnyTokenizer, restore, store
from tokenizers_app.bpe import Rules, Tokenizer
tokenizer = restore(store(Tokenizer([], Rules())))
print(isinstance(tokenizer, AnyTokenizer), tokenizer.vocab_size, "django" in sys.modules)
"""
    command = [sys.executable, "-c", code]
    printed = subprocess.check_output(command, cwd=CHECKOUT, env=outside_environment(), text=True)
    assert printed.split() == ["True", "256", "False"]


def test_a_models_old_label_finds_it_and_loads_its_fixtures(room, tmp_path):
    assert apps.get_model("lessons.Assignment") is Assignment
    fields = {"classroom": room.classroom.pk, "text": "low", "tokenizer_name": "A", "tokens": []}
    fields["created_at"] = "2026-01-01T00:00:00Z"
    fixture = tmp_path / "polls.json"
    fixture.write_text(json.dumps([{"model": "lessons.poll", "pk": "abc", "fields": fields}]))
    call_command("loaddata", fixture, verbosity=0)
    assert Poll.objects.get(pk="abc").text == "low"


def test_a_form_left_open_at_an_old_admin_address_can_still_be_sent(client, admin, room, quiz):
    pk = room.create("assignments/", lesson=quiz.pk)["id"]
    client.force_login(admin)
    client.post(f"/admin/lessons/assignment/{pk}/change/", {"attempts": 7}, follow=True)
    assert Assignment.objects.get().attempts == 7
