import errno

import pytest
from django.db import OperationalError

from tokenizers_app.jobs.perform import HANDLERS, perform_now
from tokenizers_app.jobs.states import JobError
from tokenizers_app.models import TrainingRun


def perform_raising(error, run, monkeypatch):
    def handler(job, lease):
        raise error

    monkeypatch.setitem(HANDLERS, TrainingRun, handler)
    perform_now(run, "test")


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (JobError("The text is empty."), "The text is empty."),
        (MemoryError(), "ran out of memory"),
        (OSError(errno.ENOSPC, "No space left on device"), "disk is full"),
        (KeyError("private words"), "went wrong on the server (KeyError)"),
    ],
)
def test_a_failure_is_put_in_words_for_the_owner(run, monkeypatch, error, told):
    perform_raising(error, run, monkeypatch)
    assert run.state == "failed"
    assert told in run.error
    assert "private" not in run.error


def test_losing_the_database_does_not_fail_the_job(run, monkeypatch):
    with pytest.raises(OperationalError):
        perform_raising(OperationalError("the connection is closed"), run, monkeypatch)
    run.refresh_from_db()
    assert run.state == "running"
