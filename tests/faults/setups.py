"""The two set-ups, with what a fault test needs from either."""

import shutil
from pathlib import Path

import pytest

from bpe_common.processes import is_alive
from tests.harness.school import School
from tests.harness.site import Site

LEASE_SECONDS = 4


def _variables(directory):
    return {
        "DJANGO_SETTINGS_MODULE": "tests.faults.settings",
        "GATES": directory / "gates",
        "BPE_LEASE_SECONDS": LEASE_SECONDS,
    }


class Faulty:
    def __init__(self, directory, **variables):
        super().__init__(directory, **_variables(directory) | variables)
        self.open_all_gates()

    def open_all_gates(self):
        shutil.rmtree(self.env["GATES"], ignore_errors=True)
        Path(self.env["GATES"]).mkdir()


class FaultyLaptop(Faulty, Site):
    def start(self):
        return self.serve()

    def revive(self):
        """`serve` replaces its workers by itself."""
        if not is_alive(self.server):
            self.serve()


class FaultySchool(Faulty, School):
    QUEUES = ("short", "short", "long")

    def start(self):
        return super().start(self.QUEUES)

    def revive(self):
        """What systemd would do."""
        for service in (self.postgresql, self.redis):
            if service.process.poll() is not None:
                service.start()
        self.workers = [
            worker if is_alive(worker) else self.add_worker(queue)
            for worker, queue in zip(self.workers, self.QUEUES, strict=True)
        ]
        if not is_alive(self.server):
            self.start_web()


on_both = pytest.mark.parametrize("setup", ["laptop", "school"], indirect=True)
on_laptop = pytest.mark.parametrize("setup", ["laptop"], indirect=True)
on_school = pytest.mark.parametrize("setup", ["school"], indirect=True)
KINDS = {"laptop": FaultyLaptop, "school": FaultySchool}
