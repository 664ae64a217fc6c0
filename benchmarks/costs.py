"""What one visitor can cost the room.

Sends every route its largest input and watches the web server's memory. Then times a student's
comparison while six visitors repeat the dearest request, while thirty downloads are paused, and
while thirty students join. `laptop` and `school` are the set-ups of `benchmarks.load`.
"""

import argparse
import pickle
import secrets
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import psutil
import requests
import urllib3

from tests.harness.memory import peak_memory
from tests.harness.site import Site
from tests.harness.waiting import wait_for

from .load.setups import SETUPS

MOST_BYTES = 200e6
MOST_SECONDS = 1
CLASS_SIZE = 30

# The requests are made from the site's own rows, so this runs beside its database.
_PREPARE = """
    import pickle
    from django.conf import settings
    from django.db import transaction
    from classrooms.models import User
    from tests.routes.largest import enlarge, largest_requests
    from tests.routes.world import World
    from tests.school import browser_as

    settings.ALLOWED_HOSTS = ["*"]
    with transaction.atomic():  # or the site's workers would take some of the jobs
        world = World(*(User.objects.create_user(name, role="teacher") for name in ("one", "two")))
        ids = enlarge(world, characters=5_000_000, merges=50_000, emoji_merges=5_000, copies=6)
    with open(path, "wb") as file:
        pickle.dump([vars(each) for each in largest_requests(ids)], file)
    ids["session"] = browser_as(world.student.user).cookies["sessionid"].value
    result = ids
"""


@dataclass
class Visitor:
    """A browser, signed out unless it has a session."""

    url: str
    session: str = ""

    def send(self, method: str, path: str, **options: Any) -> requests.Response:
        token = secrets.token_hex(16)
        headers = {"X-CSRFToken": token, "Origin": self.url} | options.pop("headers", {})
        cookies = {"csrftoken": token, "sessionid": self.session}
        with requests.Session() as browser:
            browser.trust_env, browser.verify = False, False  # nginx's certificate is self-signed
            options |= {"headers": headers, "cookies": cookies, "allow_redirects": False}
            return browser.request(method, self.url + path, stream=True, timeout=300, **options)

    def read(self, request: dict[str, Any]) -> tuple[int, int]:
        """The answer's status and size."""
        headers = {"Content-Type": request["content_type"], "Accept-Encoding": "identity"}
        sent = {"data": request["body"], "headers": headers}
        with self.send(request["method"], request["path"], **sent) as answer:
            return answer.status_code, sum(map(len, answer.iter_content(2**20)))


def web_processes(site: Site, setup: str) -> list[psutil.Process]:
    return [site.server] if setup == "laptop" else site.server.children()


def walk(student: Visitor, largest: list[Any], web: list[psutil.Process]) -> tuple[Any, bool]:
    """The request that took longest, and whether all kept within the memory."""
    rows = []
    for request in largest:
        sender = Visitor(student.url) if request["is_signed_out"] else student
        began = time.monotonic()
        with peak_memory(lambda: sum(each.memory_info().rss for each in web)) as memory:
            status, size = sender.read(request)
        rows.append((time.monotonic() - began, memory.added, size, status, request))
    print(f"{len(rows)} requests. Those over 0.5 s or 50 MB:")
    print(f"{'':28}{'status':>7}{'seconds':>9}{'MB added':>10}{'MB sent':>9}")
    for seconds, added, size, status, request in rows:
        if seconds > 0.5 or added > 50e6 or status >= 500:
            print(
                f"{request['name']:28}{status:7}{seconds:9.1f}{added / 1e6:10.0f}{size / 1e6:9.0f}"
            )
    # Explaining has a ration of its own for strangers, which would refuse a repeater at once.
    dearest = max((row for row in rows if row[4]["name"] != "api-explain"), key=lambda row: row[0])
    return dearest[4], all(row[1] <= MOST_BYTES and row[3] < 500 for row in rows)


@contextmanager
def comparing(
    student: Visitor, tokenizer: str, meanwhile: str, slowest: list[float]
) -> Iterator[None]:
    """Has the student type for as long as the block lasts, and adds their longest wait."""
    asked = {"text": "Puff saw an unbelievable thundercat", "tokenizers": [{"id": tokenizer}] * 3}
    done, waits = threading.Event(), []

    def keep_typing() -> None:
        while not done.wait(0.2):
            began = time.monotonic()
            with student.send("post", "/api/v1/compare/traces/", json=asked) as answer:
                answer.raise_for_status()
                answer.json()
            waits.append(time.monotonic() - began)

    with ThreadPoolExecutor(1) as pool:
        typing = pool.submit(keep_typing)
        try:
            yield
        finally:
            done.set()
        typing.result()
    slowest.append(max(waits))
    median = sorted(waits)[len(waits) // 2]
    print(f"A comparison while {meanwhile}: median {median:.2f} s, slowest {max(waits):.2f} s")


def together(count: int, do: Callable[[int], Any]) -> list[Any]:
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(do, range(count)))


def repeat(stranger: Visitor, request: dict[str, Any], statuses: list[int]) -> None:
    with suppress(requests.RequestException):  # until the site is stopped
        while True:
            statuses.append(stranger.read(request)[0])
            time.sleep(0.1)


def crowd(student: Visitor, dearest: dict[str, Any], ids: dict[str, str]) -> list[float]:
    """The student's longest wait in each of the three scenes."""
    stranger, slowest = Visitor(student.url), list[float]()
    with ExitStack() as paused:
        download = f"/corpora/{ids['long']}/download/"
        answers = together(
            CLASS_SIZE, lambda _: paused.enter_context(stranger.send("get", download))
        )
        with comparing(student, ids["tokenizer"], "thirty downloads are paused", slowest):
            time.sleep(3)
        print("  their answers:", dict(Counter(each.status_code for each in answers)))

    def join(number: int) -> int:
        form = {
            "code": ids["join code"],
            "name": f"Pupil {number}",
            "password": secrets.token_hex(),
        }
        with stranger.send("post", "/join/", data=form) as answer:
            return answer.status_code

    with comparing(student, ids["tokenizer"], "thirty students join", slowest):
        joined = together(CLASS_SIZE, join)
    print("  their answers:", dict(Counter(joined)))
    with comparing(student, ids["tokenizer"], f"six visitors repeat {dearest['name']}", slowest):
        statuses: list[int] = []
        for _ in range(6):
            threading.Thread(target=repeat, args=(stranger, dearest, statuses), daemon=True).start()
        wait_for(lambda: {200, 429} <= set(statuses), "an answer and a refusal", 180)
    print("  their answers:", dict(Counter(statuses)))
    return slowest


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.costs", description=__doc__)
    parser.add_argument("setup", choices=["laptop", "school"])
    setup = parser.parse_args().setup
    urllib3.disable_warnings()
    with tempfile.TemporaryDirectory() as directory, SETUPS[setup](directory) as (site, url, _):
        path = site.directory / "requests"
        ids = site.python(_PREPARE, path=str(path))
        student = Visitor(url, ids["session"])
        largest = pickle.loads(path.read_bytes())
        dearest, is_small = walk(student, largest, web_processes(site, setup))
        is_quick = max(crowd(student, dearest, ids)) < MOST_SECONDS
    print(f"No route adds over {MOST_BYTES / 1e6:.0f} MB: {'met' if is_small else 'MISSED'}")
    print(f"Every comparison under {MOST_SECONDS} s: {'met' if is_quick else 'MISSED'}")
    return 0 if is_small and is_quick else 1


if __name__ == "__main__":
    raise SystemExit(main())
