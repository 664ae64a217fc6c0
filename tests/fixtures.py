"""Accounts, corpora and tokenizers for tests that use the database in this process."""

import pytest
from rest_framework.test import APIClient

from classrooms.models import User
from tokenizers_app.corpora.operations import add_corpus
from tokenizers_app.jobs.perform import HANDLERS, perform_now
from tokenizers_app.models import Tokenizer
from tokenizers_app.runs.operations import start_run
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
    corpus = make_corpus(owner, text)
    run = start_run(corpus, RunSettings(merges, **settings), by=owner, name=name)
    work()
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
