"""Starting, killing and stopping processes, so that no child outlives its parent. No Django."""

import os
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

IMPORT_ROOT = Path(__file__).resolve().parents[1]
PARENT_VARIABLE = "BPE_SERVE_PID"
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def start_python(
    *arguments: str, env: dict[str, str] | None = None, **options: Any
) -> psutil.Popen:
    """Starts a Python that can import our packages. It must call `follow_parent`."""
    path = os.pathsep.join(filter(None, [str(IMPORT_ROOT), os.environ.get("PYTHONPATH")]))
    env = {**os.environ, **(env or {}), "PYTHONPATH": path, PARENT_VARIABLE: str(os.getpid())}
    return psutil.Popen([sys.executable, "-P", *arguments], env=env, **options)


def follow_parent(pid: int | None = None) -> None:
    """Ends this process and its children with `pid`, or with the caller of `start_python`."""
    if pid := pid or int(os.environ.pop(PARENT_VARIABLE, 0)):
        threading.Thread(target=_end_after, args=[pid], daemon=True).start()


def _end_after(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        while is_alive(parent):
            time.sleep(0.2)
    kill(psutil.Process().children(recursive=True))
    os._exit(1)


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def with_children(process: psutil.Process) -> list[psutil.Process]:
    """A process and all that it has started. On Windows, python.exe is only a launcher."""
    try:
        return [process, *process.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def memory_bytes(processes: list[psutil.Process]) -> int:
    total = 0
    for process in filter(is_alive, processes):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def kill(processes: list[psutil.Process]) -> None:
    """Kills the processes, and waits until they have gone."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    deadline = time.monotonic() + 5
    while any(map(is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.005)


def exit_on_signals() -> None:
    """Makes Ctrl-C, SIGTERM and a closed terminal all end this process cleanly."""
    for number in _stop_signals():
        signal.signal(number, _exit)


def _stop_signals() -> list[signal.Signals]:
    numbers = [getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)]
    # `nohup` asks for SIGHUP to be ignored.
    return [n for n in numbers if n.name != "SIGHUP" or signal.getsignal(n) != signal.SIG_IGN]


def _exit(*_: object) -> None:
    for number in _stop_signals():
        signal.signal(number, signal.SIG_IGN)  # a second Ctrl-C must not cut the clean-up short
    raise SystemExit(0)
