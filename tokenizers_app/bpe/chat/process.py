"""The child process that renders one chat template, and the limits that it is held to."""

import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from bpe_common.processes import kill, memory_bytes, with_children

from ..children import Child, KeptChild, StoppedError

COMPILE_SECONDS = 2.0
RENDER_SECONDS = 0.5
REST_SECONDS = 60.0
_WATCH_SECONDS = 0.02


class TemplateProcess(KeptChild):
    script = Path(__file__).with_name("child.py")
    memory_bytes = 200 << 20
    stopped = "This chat template took too long or too much memory, and was stopped."
    gave_up = "The chat template cannot write this chat: {reason}"

    def __init__(self, source: str) -> None:
        super().__init__(source, COMPILE_SECONDS)
        self._rests_until = 0.0

    def render(self, *arguments: Any) -> list[str]:
        self._refuse_if_resting()
        return self._ask(RENDER_SECONDS, "render", *arguments)

    def _refuse_if_resting(self) -> None:
        """One that ran away is not run again for a while, however many ask."""
        if time.monotonic() < self._rests_until:
            raise StoppedError(self.stopped)

    def _exchange(self, child: Child, seconds: float, *request: Any) -> Any:
        self._refuse_if_resting()
        done = threading.Event()
        threading.Thread(target=self._watch, args=[child.process, seconds, done]).start()
        try:
            return super()._exchange(child, seconds, *request)
        except StoppedError:
            self._rests_until = time.monotonic() + REST_SECONDS
            raise
        finally:
            done.set()

    def _watch(self, process: psutil.Process, seconds: float, done: threading.Event) -> None:
        """Only Linux lets a child limit its own memory, and Windows not its processor time."""
        began = None
        while not done.wait(_WATCH_SECONDS):
            with suppress(psutil.Error):
                family = with_children(process)
                used = sum(sum(each.cpu_times()[:2]) for each in family)
                began = used if began is None else began
                if used - began > seconds or memory_bytes(family) > self.memory_bytes:
                    kill(family)
