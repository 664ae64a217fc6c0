import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.gates import Gate
from tests.faults.outcomes import (
    MERGES,
    add_corpus,
    assert_failed,
    assert_trained_once,
    start_run,
)
from tests.faults.setups import on_both
from tests.harness.accounts import Api


@on_both
def test_a_cancel_that_comes_first_leaves_no_tokenizer(setup, api):
    gate = Gate(setup, "merging")
    run = start_run(api)
    gate.wait()

    assert api.post(f"{run}cancel/").json()["state"] == "cancelled"

    gate.open()
    assert_trained_once(api, start_run(api))
    assert api.read(run)["state"] == "cancelled"


def during_the_save(gate, request, *arguments):
    """Send a request that has to wait for the save's transaction, and return its answer."""
    gate.wait()
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(request, *arguments)
        with pytest.raises(TimeoutError):
            answer.result(timeout=1)
        gate.open()
        return answer.result()


@on_both
def test_a_cancel_that_comes_during_the_save_is_told_that_it_is_too_late(setup, api):
    gate = Gate(setup, "saving")
    run = start_run(api)

    refusal = during_the_save(gate, api.post, f"{run}cancel/")

    assert refusal.status_code == 400
    assert "already done" in refusal.text
    assert_trained_once(api, run)


@on_both
def test_whenever_a_cancel_comes_its_answer_is_the_outcome(api):
    corpus, too_late = add_corpus(api), []
    for pause in range(20):
        run = start_run(api, corpus)
        time.sleep(pause / 100)
        if not api.post(f"{run}cancel/").ok:
            too_late.append(run)
    assert_trained_once(api, *too_late, start_run(api, corpus))
    assert api.read("runs/", state="cancelled")["count"] == 20 - len(too_late)


@on_both
@pytest.mark.parametrize("point", ["counting", "merging"])
def test_deleting_a_corpus_fails_its_run_and_says_so(setup, api, point):
    gate, corpus = Gate(setup, point), add_corpus(api)
    run = start_run(api, corpus)
    gate.wait()

    assert api.delete(f"corpora/{corpus}/").status_code == 204

    gate.open()
    assert_failed(api, run, "“Stories” was deleted")
    assert_trained_once(api, start_run(api))


@on_both
def test_a_corpus_deleted_during_the_save_leaves_a_whole_tokenizer(setup, api):
    gate, corpus = Gate(setup, "saving"), add_corpus(api)
    run = start_run(api, corpus)

    assert during_the_save(gate, api.delete, f"corpora/{corpus}/").status_code == 204

    assert_trained_once(api, run)
    assert api.get(f"corpora/{corpus}/").status_code == 404


def at_once(request, times=4):
    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(lambda _: request(), range(times)))


@on_both
def test_a_double_click_on_train_starts_one_run(setup):
    teacher = setup.user()
    browser, address = Api(setup.url), f"{setup.url}/runs/new/"
    browser.cookies["sessionid"] = teacher.session_key
    corpus = add_corpus(teacher.api)
    hidden = re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', browser.get(address).text)
    form = {"merges": MERGES, "split": "gpt2", "min_count": 2, "normalize": "none"}

    pages = at_once(lambda: browser.post(address, data=dict(hidden, corpus=corpus, **form)))

    (run,) = teacher.api.read("runs/")["results"]
    assert {page.url for page in pages} == {f"{setup.url}/runs/{run['id']}/"}
    assert_trained_once(teacher.api, f"runs/{run['id']}/")


@on_both
def test_requests_that_arrive_together_share_one_answer(setup):
    teacher = setup.user()
    browser, address = Api(setup.url), f"{setup.url}/account/"
    browser.cookies["sessionid"] = teacher.session_key
    hidden = re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', browser.get(address).text)

    pages = at_once(lambda: browser.post(address, data=dict(hidden, name="Together")))

    assert len({re.search(r'id="new-key">(\w+)', page.text)[1] for page in pages}) == 1
    assert browser.get(address).text.count("<td>Together</td>") == 1
