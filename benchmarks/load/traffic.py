"""What students do. Each acts on a timetable, however slow the last answer was."""

import asyncio
import json
import random
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace

import aiohttp

from tests.harness.quiz import RESPONSE

from .browser import Browser, Record, RefusedError, WrongAnswerError
from .classes import CLASS_SIZE, Student, dictionary, typed
from .pages import Page, Pages, compare_path

# The seconds from one time that a student does it to the next. docs/capacity.md describes each.
HABITS = {
    "arrive": 1500,
    "page": 120,
    "figures": 20,
    "widget": 60,
    "why": 60,
    "lane": 120,
    "progress": 120,
    "answer": 60,
    "run": 600,
}
RUN_MERGES = 500
_JSON = {"Content-Type": "application/json"}
_FORM_TOKEN = re.compile(rb'name="csrfmiddlewaretoken" value="(\w+)"')
_RUN_STATE = re.compile(rb'data-state="(\w+)"')


class Pupil:
    """A student at a browser. Each of `HABITS` is a method, which takes the time it was due."""

    def __init__(self, url: str, student: Student, pages: Pages, text: str) -> None:
        self.student, self.room, self.pages, self.text = student, student.room, pages, text
        self.browser, self.chance = Browser(url, student.session_key), random.Random()
        self.lesson = pages.course[self.room.number % len(pages.course)]
        self.compare = replace(
            pages.compare, path=compare_path(self.room), tokenizers=self.room.lanes
        )
        self.one_answer_at_a_time = asyncio.Lock()

    async def arrive(self, due: float) -> None:
        """Opens a page with nothing in the cache."""
        self.browser.cache.clear()
        await self.page(due)

    async def page(self, due: float) -> None:
        lesson, compare = ("lesson page", self.lesson), ("compare page", self.compare)
        choices = [lesson, lesson, compare, compare, ("list of lessons", self.pages.contents)]
        await self._open(*self.chance.choice(choices), due)

    async def _open(self, kind: str, page: Page, due: float) -> bytes:
        reply = await self.browser.send(kind, page.path, due)
        for path in page.files:
            await self.browser.fetch("static file", path)
        for each in page.tokenizers:
            await self.browser.fetch("tokenizer", _download(each))
        for path, body in page.calls:
            request = {"data": body, "headers": _JSON} if body else {}
            await self.browser.send("widget opens", path, **request)
        return reply.body

    async def _post(self, kind: str, path: str, due: float, **fields: object) -> bytes:
        return (await self.browser.send(kind, f"/api/v1/{path}", due, json=fields)).body

    async def figures(self, due: float) -> None:
        asked = {
            "tokenizer": self.room.lanes[1],
            "merges": self.chance.randrange(500),
            "text": typed(self.text, self.chance),
            "figures": self.pages.live_figures,
        }
        drawn = await self._post("live figures", "lessons/figures/", due, **asked)
        _expect(rb"class=\"unavailable" not in drawn, "figures", drawn)

    async def widget(self, due: float) -> None:
        values = {"text": "\n".join(typed(self.text, self.chance).split()[1:4])}
        await self._post(
            "widget redraws", "lessons/widget/", due, **self.pages.widget, values=values
        )

    async def why(self, due: float) -> None:
        text, offset = self.chance.choice(self.room.puzzles)
        pair = [{"id": each} for each in self.room.lanes[:2]]
        why = await self._post(
            "why here", "explain/", due, text=text, offset=offset, tokenizers=pair
        )
        _expect(b'"sentence":' in why, "a reason", why)

    async def lane(self, due: float) -> None:
        chosen, text = self.chance.choice(self.room.lanes), typed(self.text, self.chance)
        trace = await self._post(
            "new lane", "compare/traces/", due, text=text, tokenizers=[{"id": chosen}]
        )
        _expect(b'"leaves":' in trace and b'"error":' not in trace, "a trace", trace)
        await self.browser.fetch("tokenizer", _download(chosen))

    async def progress(self, due: float) -> None:
        await self._post("reading place", f"{self.lesson.path[1:]}progress/", due, place="")

    async def answer(self, due: float) -> None:
        async with self.one_answer_at_a_time:
            sent = {"ticket": self.student.ticket, "response": RESPONSE}
            outcome = json.loads(
                await self._post("answer", f"{self.room.quiz}answers/", due, **sent)
            )
            self.student.ticket = outcome["next"]["ticket"]
            self.browser.record.accepted_answers.append(outcome["answer"]["id"])

    async def run(self, due: float) -> None:
        """Fills in the form, and watches the run's page as its script does."""
        page = await self._open("run's form", self.pages.new_run, due)
        form = {
            "csrfmiddlewaretoken": _FORM_TOKEN.findall(page)[0].decode(),
            "corpus": self.room.corpus,
            "merges": RUN_MERGES,
            "min_count": 2,
            "normalize": "none",
        }
        path = (await self.browser.send("start a run", "/runs/new/", data=form)).location
        _expect(path.startswith("/runs/"), "a new run", path.encode())
        status, delay = (await self.browser.send("watch a run", path)).body, 0.15
        while _RUN_STATE.findall(status)[0] in (b"queued", b"running"):
            _expect(time.monotonic() - due < 120, "a run that ends", status)
            await asyncio.sleep(delay)
            delay = min(1.1 * delay, 1)
            with suppress(RefusedError):
                status = (await self.browser.send("watch a run", f"{path}status/")).body
        _expect(_RUN_STATE.findall(status)[0] == b"done", "a finished run", status)
        self.browser.record.run_seconds.append(time.monotonic() - due)

    async def attempt(self, act: Callable[[float], Awaitable[None]], due: float) -> None:
        try:
            with suppress(RefusedError):
                await act(due)
        except (WrongAnswerError, aiohttp.ClientError, TimeoutError) as error:
            self.browser.record.errors[repr(error)] += 1


def _download(tokenizer: str) -> str:
    return f"/api/v1/tokenizers/{tokenizer}/encoder/"


def _expect(is_so: bool, what: str, answer: bytes) -> None:
    if not is_so:
        raise WrongAnswerError(f"not {what}: {answer[:100]!r}")


@asynccontextmanager
async def seated(url: str, students: list[Student], pages: Pages) -> AsyncIterator[list[Pupil]]:
    """The students in mid-lesson, with the files and tokenizers of their pages in the cache."""
    text, known = dictionary(2_000_000), Browser(url, students[0].session_key)
    async with known.session, AsyncExitStack() as opened:
        for page in (*pages.course, pages.contents, pages.compare, pages.new_run):
            for path in page.files:
                await known.fetch("static file", path)
            for each in page.tokenizers:
                await known.fetch("tokenizer", _download(each))
        pupils = [Pupil(url, student, pages, text) for student in students]
        for pupil in pupils:
            await opened.enter_async_context(pupil.browser.session)
            pupil.browser.cache |= known.cache
        for first in range(0, len(pupils), CLASS_SIZE):
            await pupils[first].browser.fetch("tokenizer", _download(pupils[first].room.lanes[0]))
            for classmate in pupils[first + 1 : first + CLASS_SIZE]:
                classmate.browser.cache |= pupils[first].browser.cache
        yield pupils


async def warm_up(pupils: list[Pupil]) -> None:
    """Opens each student's connection, while the web processes load the classes' tokenizers."""
    room = asyncio.Semaphore(4)

    async def begin(number: int, pupil: Pupil) -> None:
        async with room:
            await pupil.attempt(pupil.why, 0)
            if number % 3 == 0:
                await pupil.attempt(pupil.page, 0)

    await asyncio.gather(*(begin(*each) for each in enumerate(pupils)))


async def lesson_hour(pupils: list[Pupil], habits: Mapping[str, float], seconds: float) -> Record:
    """Everything that falls due in so many seconds, each habit at random moments."""
    chance, record, timetable = random.Random(), Record(), []
    for pupil in pupils:
        pupil.browser.record = record
        for habit, every in habits.items():
            at = chance.uniform(0, every)
            while at < seconds:
                timetable.append((at, pupil, getattr(pupil, habit)))
                at += every
    start = time.monotonic()
    async with asyncio.TaskGroup() as acts:
        for at, pupil, act in sorted(timetable, key=lambda each: each[0]):
            if (early := start + at - time.monotonic()) > 0:
                await asyncio.sleep(early)
            acts.create_task(pupil.attempt(act, start + at))
    return record


async def compare_flat_out(pupils: list[Pupil], seconds: float) -> Record:
    """Programs that call `compare/` with three lanes, each as soon as it has its last answer."""
    record, end = Record(), time.monotonic() + seconds

    async def keep_asking(pupil: Pupil) -> None:
        async def compare(due: float) -> None:
            lanes = [{"id": each} for each in pupil.room.lanes]
            asked = {"text": typed(pupil.text, pupil.chance), "tokenizers": lanes}
            await pupil.browser.send("compare/", "/api/v1/compare/", json=asked)

        pupil.browser.record = record
        while time.monotonic() < end:
            await pupil.attempt(compare, 0)

    await asyncio.gather(*map(keep_asking, pupils))
    return record
