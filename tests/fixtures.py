"""Accounts, corpora and tokenizers for tests that use the database in this process."""

import pytest
from rest_framework.test import APIClient

from classrooms.models import User
from tokenizers_app.corpora.operations import add_corpus
from tokenizers_app.jobs.perform import HANDLERS, perform_now
from tokenizers_app.language_models.operations import train_model
from tokenizers_app.models import Tokenizer
from tokenizers_app.runs.operations import start_run
from tokenizers_app.runs.presets import PRESETS, corpus_of
from tokenizers_app.runs.settings import RunSettings
from tokenizers_app.starters import load_starters

# The worked example of the lessons: low ×5, lower ×2, newest ×6.
TEXT = " ".join(["low"] * 5 + ["lower"] * 2 + ["newest"] * 6)


def api_as(user=None):
    """A JSON client whose paths start after /api/v1/."""

    class Client(APIClient):
        def generic(self, method, path, *args, **options):
            return super().generic(method, f"/api/v1/{path}", *args, **options)

    client = Client()
    client.default_format = "json"
    if user:
        client.force_authenticate(user)
    return client


def work():
    """Does every queued job here and now, through the code that a worker's child runs."""
    while jobs := [
        job for model in HANDLERS for job in model.objects.filter(state="queued", waiting=False)
    ]:
        for job in jobs:
            perform_now(job, worker="test")


def make_corpus(owner, text=TEXT, name="Words"):
    return add_corpus(name, text=text, files=[], by=owner)


def make_tokenizer(owner, text=TEXT, merges=50, name="", **settings):
    """Of any `algorithm`. A `vocab_size`, which Unigram has by default, replaces `merges`."""
    if settings.get("algorithm") == "unigram":
        settings.setdefault("vocab_size", len(set(text)) + 1 + merges)
    settings = RunSettings(None if "vocab_size" in settings else merges, **settings)
    return _trained(make_corpus(owner, text), settings, owner, name)


def make_preset_tokenizer(owner, key):
    """A textbook's tokenizer, trained on its words."""
    return _trained(corpus_of(PRESETS[key], owner), PRESETS[key].settings, owner, key)


def make_model(owner, tokenizer, corpus=None, **options):
    model = train_model(tokenizer, corpus, by=owner, **options)
    work()
    model.refresh_from_db()
    assert model.state == "done", model.error
    return model


def _trained(corpus, settings, owner, name):
    run = start_run(corpus, settings, by=owner, name=name)
    work()
    run.refresh_from_db()
    assert run.tokenizer, run.error
    return Tokenizer.objects.get(run=run)


@pytest.fixture
def teacher(db):
    return User.objects.create_user("teacher", role="teacher")


@pytest.fixture
def other_teacher(db):
    return User.objects.create_user("other-teacher", role="teacher")


@pytest.fixture
def student(db):
    return User.objects.create_user("student", role="student")


@pytest.fixture
def admin(db):
    return User.objects.create_user("admin", role="admin")


@pytest.fixture
def api(teacher):
    return api_as(teacher)


@pytest.fixture
def corpus(teacher):
    return make_corpus(teacher)


@pytest.fixture
def tokenizer(teacher):
    return make_tokenizer(teacher)


@pytest.fixture
def starters(db):
    """The starter tokenizers by slug."""
    load_starters()
    return {tokenizer.starter: tokenizer for tokenizer in Tokenizer.objects.exclude(starter="")}
