"""How a class shares GPT-2. A recorder stands in for the network, so that a test can hold it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

from bpe_common.turns import NoTurnError
from tokenizers_app.bpe import UnknownIdError
from tokenizers_app.language_models import batches as limits
from tokenizers_app.predictors import GPT2


class Recorder(GPT2):
    def __init__(self):
        self.vocabulary, self.batches = np.arange(1000), []
        self.is_busy, self.may_go = threading.Event(), threading.Event()
        self.may_go.set()

    def forecasts(self, prompts):
        self.batches.append(prompts)
        self.is_busy.set()
        assert self.may_go.wait(30)
        return [sum(prompt) for prompt in prompts]


@pytest.fixture
def gpt2():
    return Recorder()


@pytest.fixture
def batches(settings, tmp_path):
    settings.BPE_DATA_DIR = tmp_path
    return limits.Batches(threads=1)


@pytest.fixture
def forecast(batches, gpt2):
    def forecast(student, *ids):
        return batches.forecast(SimpleNamespace(user=SimpleNamespace(pk=student)), gpt2, ids)

    return forecast


@pytest.fixture
def ask_while_busy(batches, gpt2):
    gpt2.may_go.clear()
    batches.ask(gpt2, (0,), "first")
    assert gpt2.is_busy.wait(30)
    yield lambda student, *ids: batches.ask(gpt2, ids, student)[0]
    gpt2.may_go.set()


def test_waiting_prompts_go_through_together_and_each_gets_its_own_answer(gpt2, ask_while_busy):
    answers = [ask_while_busy(f"student {n}", *[n] * 10) for n in range(30)]
    gpt2.may_go.set()
    assert [answer.result(30) for answer in answers] == list(range(0, 300, 10))
    assert [len(batch) for batch in gpt2.batches] == [1, 12, 12, 6]


def test_a_student_in_a_loop_waits_behind_the_others_and_alone_is_refused(gpt2, ask_while_busy):
    looped = [ask_while_busy("loop", n) for n in range(1, 13)]
    with pytest.raises(NoTurnError):
        ask_while_busy("loop", 13)
    ask_while_busy("ana", 101)
    ask_while_busy("ana", 102)
    gpt2.may_go.set()
    looped[-1].result(30)
    assert gpt2.batches[1][:5] == [(1,), (2,), (101,), (102,), (3,)]


def test_the_line_has_an_end(ask_while_busy):
    for n in range(limits.MOST_WAITING):
        ask_while_busy(f"student {n}", 1, n)
    with pytest.raises(NoTurnError):
        ask_while_busy("late", 2)


def test_an_example_is_worked_out_once_when_thirty_ask(gpt2, forecast):
    with ThreadPoolExecutor(30) as pool:
        assert set(pool.map(lambda student: forecast(student, 1, 2), range(1, 31))) == {3}
    assert gpt2.batches == [[(1, 2)]]


def test_typing_pushes_out_what_one_student_asked_but_no_example(gpt2, forecast):
    forecast("ana", 1, 2), forecast("ben", 1, 2), forecast("ana", 3, 4)
    for n in range(limits.KEPT_RECENT + limits.KEPT_SHARED):
        forecast("loop", n), forecast("loop", n)
    gpt2.batches.clear()
    forecast("cleo", 1, 2), forecast("ana", 3, 4)
    assert gpt2.batches == [[(3, 4)]]


def test_a_spent_ration_refuses_only_that_students_new_prompts(settings, forecast, monkeypatch):
    settings.BPE_RATION_SECONDS = 15
    monkeypatch.setattr("bpe_common.turns.time.time", lambda: 1000.0)
    forecast("ana", 1, 2)
    for n in range(66):  # 0.23 s each
        forecast("loop", *[n] * 32)
    with pytest.raises(NoTurnError):
        forecast("loop", 5)
    assert (forecast("loop", 1, 2), forecast("ana", 5)) == (3, 5)


def test_an_unknown_id_never_joins_a_batch(gpt2, forecast):
    with pytest.raises(UnknownIdError):
        forecast("ana", 1000)
    assert gpt2.batches == []


def test_a_failure_is_not_kept(gpt2, forecast, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(gpt2, "forecasts", lambda prompts: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            forecast("ana", 7)
    assert forecast("ana", 7) == 7
