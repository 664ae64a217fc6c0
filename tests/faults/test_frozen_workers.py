"""A worker stops dead, as on a laptop that sleeps, and wakes after its job has gone elsewhere."""

import sqlite3
from contextlib import ExitStack, closing, contextmanager

from bpe_common.processes import is_alive
from tests.faults.gates import Gate
from tests.faults.outcomes import (
    assert_trained_once,
    assert_upload_is_whole,
    start_run,
    upload,
)
from tests.faults.setups import on_both, on_school
from tests.harness.school import CELERY
from tests.harness.waiting import wait_for


@contextmanager
def frozen(setup, gate):
    child = gate.wait()
    worker = child.parent()
    with ExitStack() as stack:
        # Frozen in the middle of a write, it would hold up all of SQLite: a different fault.
        for path in setup.data_dir.glob("*.sqlite3"):
            stack.enter_context(closing(sqlite3.connect(path, 30))).execute("BEGIN IMMEDIATE")
        worker.suspend()
        child.suspend()
    relief = setup.spawn(*CELERY, "worker", "--queues", "short")
    try:
        yield
    finally:
        gate.open()
        # The child goes first and runs to its end, or its worker would just kill it.
        child.resume()
        wait_for(lambda: is_at_rest(child), "the child to finish", interval=0)
        worker.resume()
        relief.terminate()
        relief.wait()


def is_at_rest(process):
    return not is_alive(process) or process.cpu_percent(interval=1) == 0


@on_both
def test_a_worker_that_wakes_too_late_publishes_nothing(setup, api):
    gate = Gate(setup, "merging")
    run = start_run(api)
    with frozen(setup, gate):
        done = api.settled(run)
    assert api.read(run) == done
    assert_trained_once(api, run)


@on_school
def test_a_worker_frozen_while_saving_does_not_keep_the_run_locked(setup, api):
    gate = Gate(setup, "saving")
    run = start_run(api)
    with frozen(setup, gate):
        api.settled(run)
    assert_trained_once(api, run)


@on_school
def test_a_reader_that_wakes_too_late_does_not_touch_the_corpus(setup, api):
    gate = Gate(setup, "reading")
    corpus = upload(api).json()["id"]
    with frozen(setup, gate):
        api.settled(f"corpora/{corpus}/")
    assert_upload_is_whole(api, corpus)
