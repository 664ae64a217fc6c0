"""The line for dear requests. Each `turn` opens the file anew, as another process would."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bpe_common import turns
from bpe_common.turns import Line, NoTurnError
from tests.harness.waiting import wait_for


@pytest.fixture
def line(tmp_path):
    return Line(tmp_path / "turns.sqlite3", places=5, at_once=1, ration=30)


@pytest.fixture
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(turns.time, "time", lambda: now[0])
    return now


def length(line):
    with closing(sqlite3.connect(line.path)) as file:
        return file.execute("SELECT count(*) FROM place").fetchone()[0]


def use(line, clock, visitor, seconds, is_known=False):
    with line.turn(visitor, is_known):
        clock[0] += seconds


def test_turns_go_round_the_visitors_and_the_last_place_is_for_a_newcomer(line):
    served = []

    def ask(visitor):
        with line.turn(visitor):
            served.append(visitor)

    with ThreadPoolExecutor(4) as pool, line.turn("ana"):
        for ahead, visitor in enumerate(["ana", "ana", "ben"], 1):
            pool.submit(ask, visitor)
            wait_for(lambda ahead=ahead: length(line) > ahead, "a place in the line")
        with pytest.raises(NoTurnError) as repeater:
            ask("ana")
        pool.submit(ask, "cleo")
        wait_for(lambda: length(line) == 5, "the last place to be taken")
        with pytest.raises(NoTurnError) as newcomer:
            ask("dan")
        assert served == []
    assert served == ["ben", "cleo", "ana", "ana"]
    assert (repeater.value.is_repeater, newcomer.value.is_repeater) == (True, False)


def test_a_repeater_is_refused_for_as_long_as_it_is_told(line, clock):
    # A third of the time is earned back, so 30 seconds in hand last for 45.
    for _ in range(5):
        use(line, clock, "ana", 10)
    with pytest.raises(NoTurnError) as refusal:
        use(line, clock, "ana", 0)
    assert refusal.value.seconds == 10
    use(line, clock, "ben", 10)
    use(line, clock, "ana", 0)


def test_someone_signed_in_may_pass_their_ration_while_nobody_else_is_in_the_line(line, clock):
    for _ in range(20):
        use(line, clock, "ana", 10, is_known=True)
    with line.turn("ben"), pytest.raises(NoTurnError) as refusal:
        use(line, clock, "ana", 0, is_known=True)
    assert refusal.value.is_repeater


def test_a_process_that_is_killed_in_its_turn_does_not_block_the_line(line, monkeypatch):
    code = (
        "import os, sys; from bpe_common.turns import Line\n"
        "with Line(sys.argv[1], 5, 1, 30).turn('ana'): os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", code, line.path], check=True)
    assert length(line) == 1
    monkeypatch.setattr(turns, "_LONGEST_WAIT", 5)
    with line.turn("ben"):
        assert length(line) == 1
