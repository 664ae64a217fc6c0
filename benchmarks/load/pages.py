"""What opening each page asks of the site. A real Chromium opens it once, and is watched."""

import re
import shutil
from dataclasses import dataclass
from typing import Any

from playwright.sync_api import Page as Tab
from playwright.sync_api import Request, sync_playwright

from tests.harness.browser import FLAGS, PROGRAMS
from tests.harness.site import Site

from .classes import Class, Student

_DOWNLOAD = re.compile(r"/tokenizers/(\w+)/encoder/")


@dataclass(frozen=True)
class Page:
    path: str
    files: list[str]  # styles, scripts and pictures
    tokenizers: list[str]  # that it downloads
    calls: list[tuple[str, str | None]]  # what its widgets ask as it opens: a path and any JSON


@dataclass(frozen=True)
class Pages:
    course: list[Page]
    contents: Page
    compare: Page  # as the first class sees it
    new_run: Page
    live_figures: list[str]  # those of the first lesson's playground
    widget: dict[str, Any]  # a request of the first lesson's first widget, without its values


def compare_path(room: Class) -> str:
    return "/compare/?" + "&".join(f"t={each}" for each in room.lanes)


def watch_pages(site: Site, student: Student) -> Pages:
    slugs = site.python("""
        from lessons.models import Lesson
        course = Lesson.objects.exclude(slug="").order_by("number")
        result = list(course.values_list("slug", flat=True))
    """)
    program = next(filter(None, map(shutil.which, PROGRAMS)))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        tab = browser.new_page(base_url=site.url)
        cookie: Any = {"name": "sessionid", "value": student.session_key, "url": site.url}
        tab.context.add_cookies([cookie])
        first = _open(tab, site, f"/lessons/{slugs[0]}/")
        figures = tab.locator("[data-live]").evaluate_all("all => all.map(it => it.dataset.live)")
        widget = tab.locator("[data-tool]").first.evaluate("""it => ({
            widget: it.dataset.tool,
            tokenizers: JSON.parse(it.closest("[data-tokenizers]").dataset.tokenizers),
        })""")
        course = [first, *(_open(tab, site, f"/lessons/{slug}/") for slug in slugs[1:])]
        others = ("/lessons/", compare_path(student.room), "/runs/new/")
        contents, compare, new_run = (_open(tab, site, path) for path in others)
    return Pages(course, contents, compare, new_run, figures, widget)


def _open(tab: Tab, site: Site, path: str) -> Page:
    seen: dict[tuple[str, str | None], None] = {}

    def note(request: Request) -> None:
        seen[request.url.removeprefix(site.url), request.post_data] = None

    tab.on("request", note)
    answer = tab.goto(path)
    assert answer, path
    assert answer.ok, path
    tab.evaluate("document.querySelector('.lesson-body')?.dispatchEvent(new Event('uncover'))")
    count = 0
    while count < (count := len(seen)):
        tab.wait_for_timeout(400)
    tab.remove_listener("request", note)
    files = [address for address, _ in seen if address.startswith("/static/")]
    calls = [each for each in seen if each[0].startswith("/api/") and "/encoder/" not in each[0]]
    return Page(path, files, _DOWNLOAD.findall(" ".join(address for address, _ in seen)), calls)
