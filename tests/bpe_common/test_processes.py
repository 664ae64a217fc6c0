import subprocess

import psutil
import pytest

from bpe_common.processes import is_alive, kill, memory_bytes, start_python, with_children
from tests.harness.waiting import wait_for

SLEEPER = """
import subprocess, sys, time
from bpe_common.processes import follow_parent
follow_parent()
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
print("ready", flush=True)
time.sleep(600)
"""
PARENT = f"""
from bpe_common.processes import start_python
start_python("-c", {SLEEPER!r}).wait()
"""


@pytest.fixture
def family(tmp_path):
    """A parent, a child that follows it, and a grandchild that follows nobody."""
    with start_python("-c", PARENT, cwd=tmp_path, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"ready\n"
        processes = with_children(parent)
        assert len(processes) == 3
        yield processes
        kill(processes)


def test_a_child_ends_with_its_parent_and_takes_its_own_children_along(family):
    family[0].kill()
    wait_for(lambda: not any(map(is_alive, family)), "the family to end")


def test_killing_returns_once_all_have_gone_and_may_be_repeated(family):
    assert memory_bytes(family) > memory_bytes(family[:1]) > 0
    kill(family)
    assert not any(map(is_alive, family))
    family[0].wait()
    kill(with_children(family[0]))
    assert memory_bytes(family) == 0
    assert not psutil.pid_exists(family[0].pid)
