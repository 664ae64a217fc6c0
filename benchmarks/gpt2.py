"""How long a class waits for GPT-2, and a plain page meanwhile. docs/gpt2.md has the figures."""

import argparse
import itertools
import secrets
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import urllib3

from tests.harness.site import Site
from tokenizers_app.predictors import GPT2

from .load.setups import laptop, school

STUDENTS = 30
SETUPS = {"laptop": laptop, "school": partial(school, with_gpt2=True), "gunicorn": school}
# The tokens in each prompt that a student sends at once.
ROUNDS = {
    "a sentence": [12],
    "the longest": [GPT2.most_tokens],
    "two sentences side by side": [12, 12],
    "a sentence beside its letters": [12, GPT2.most_tokens],
    "two of the longest": [GPT2.most_tokens] * 2,
}
LOOPS = 12  # connections of one student who never pauses

_ENROL = """
    from classrooms.classes.joining import join
    from classrooms.models import Classroom, User

    Classroom.objects.filter(pk=room).update(students_may_use_gpt2=True)
    for name in names:
        join(Classroom.objects.get(pk=room), User.objects.get(username=name))
"""

# They keep their connections. nginx's certificate is made for the occasion.
_BROWSERS = urllib3.PoolManager(maxsize=100, cert_reqs="CERT_NONE", retries=False, timeout=120)

Timed = tuple[float, int]  # seconds, and the status


def enrol(site: Site) -> list[str]:
    """The API tokens of a class that has been given GPT-2, and of one more student."""
    site.run("fetch-model", "openai-community/gpt2")
    room = site.user().api.create("classes/", name="A class")["id"]
    students = [site.user("student") for _ in range(STUDENTS + 1)]
    site.python(_ENROL, room=room, names=[student.name for student in students])
    return [student.token for student in students]


def new_prompt(tokens: int) -> list[int]:
    return [secrets.randbelow(50_000) for _ in range(tokens)]


def timed(method: str, url: str, token: str = "", ids: list[int] | None = None) -> Timed:
    began, headers = time.perf_counter(), {"Authorization": f"Token {token}"} if token else {}
    answer = _BROWSERS.request(method, url, json={"ids": ids} if ids else None, headers=headers)
    return time.perf_counter() - began, answer.status


@contextmanager
def repeating(call: Callable[[], Timed], threads: int, pause: float) -> Iterator[list[Timed]]:
    found: list[Timed] = []
    stop = threading.Event()

    def repeat() -> None:
        while not stop.wait(pause):
            found.append(call())

    with ThreadPoolExecutor(threads) as pool:
        for _ in range(threads):
            pool.submit(repeat)
        try:
            yield found
        finally:
            stop.set()


def summary(found: list[Timed]) -> str:
    seconds = [each for each, _ in found]
    failed = sum(status != 200 for _, status in found)
    median = statistics.median(seconds)
    return f"median {median:.2f} s, slowest {max(seconds):.2f} s, {failed} of {len(found)} refused"


def measure(url: str, tokens: list[str]) -> None:
    ask = partial(timed, "POST", f"{url}/api/v1/language-models/gpt2/predict/")
    page = partial(timed, "GET", f"{url}/tokenizers/")
    looper, *students = tokens

    def at_once(name: str, prompts: list[tuple[str, list[int]]]) -> None:
        with repeating(page, 1, 0.05) as pages, ThreadPoolExecutor(len(prompts)) as pool:
            found = list(pool.map(lambda each: ask(*each), prompts))
        print(f"{name}: {summary(found)}\n    a page meanwhile: {summary(pages)}", flush=True)

    def typed(sizes: list[int]) -> list[tuple[str, list[int]]]:
        return [(token, new_prompt(size)) for token, size in itertools.product(students, sizes)]

    print(f"the first prompt: {summary([ask(looper, new_prompt(12))])}")
    with repeating(page, 10, 0):  # or each of gunicorn's processes would draw its first page later
        at_once("warming up", typed([1, 1]))
    print(f"a page alone: {summary([page() for _ in range(9)])}")
    for size in (12, GPT2.most_tokens):
        print(f"{size} tokens alone: {summary([ask(looper, new_prompt(size)) for _ in range(5)])}")
    example = new_prompt(12)
    at_once("the same example", [(token, example) for token in students])
    for name, sizes in ROUNDS.items():
        at_once(name, typed(sizes))
    with repeating(lambda: ask(looper, new_prompt(GPT2.most_tokens)), LOOPS, 0.01):
        time.sleep(1)
        at_once("two sentences, while one student loops", typed([12, 12]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setup", choices=SETUPS, help="gunicorn is school without serve-gpt2")
    urllib3.disable_warnings()
    setup = SETUPS[parser.parse_args().setup]
    with tempfile.TemporaryDirectory() as directory, setup(directory) as (site, url, _):
        measure(url, enrol(site))


if __name__ == "__main__":
    main()
