import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from bpe_common.processes import is_alive
from tests.faults.gates import Gate
from tests.faults.outcomes import (
    assert_trained_once,
    assert_upload_is_whole,
    start_run,
    stored,
    upload,
)
from tests.faults.setups import on_both, on_laptop
from tests.harness.site import kill_tree
from tests.harness.waiting import wait_for


@on_laptop
@pytest.mark.parametrize(("how", "attempts"), [(signal.SIGINT, 1), (signal.SIGKILL, 2)])
def test_serve_leaves_no_process_and_its_runs_go_on_at_the_next_start(setup, api, how, attempts):
    gate = Gate(setup, "merging")
    running = start_run(api)
    gate.wait()
    queued = start_run(api)
    started = setup.server.children(recursive=True)

    setup.server.send_signal(how)

    setup.server.wait()
    wait_for(lambda: not any(map(is_alive, started)), "every process to end")
    setup.serve()
    assert_trained_once(api, running, queued)
    assert stored(setup, running, "attempts") == attempts


@on_laptop
def test_all_of_serve_killed_at_once_loses_nothing_it_had_accepted(setup, api):
    gate = Gate(setup, "counting")
    run = start_run(api)
    gate.wait()
    corpus = upload(api).json()["id"]

    kill_tree(setup.server)

    setup.serve()
    assert_upload_is_whole(api, corpus)
    assert_trained_once(api, run)


@on_both
def test_an_upload_cut_short_leaves_no_corpus_and_can_be_sent_again(setup, api):
    gate = Gate(setup, "uploading")
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(upload, api)

        web = gate.wait()
        web.kill()

        assert isinstance(sending.exception(), requests.ConnectionError)
    wait_for(lambda: not is_alive(web))
    setup.revive()
    assert [each for each in api.read("corpora/")["results"] if each["name"] == "Large"] == []
    assert_upload_is_whole(api, upload(api).json()["id"])
