"""What typing costs in Chromium, and when pages paint.

    python -m benchmarks.browser [--parts typing paste paint download] [--checkout PATH]

It starts `serve` and imports GPT-2. With --checkout, the site is that of another commit.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from playwright.sync_api import Browser, Page, sync_playwright

from tests.harness.browser import FLAGS, PROGRAMS
from tests.harness.site import CHECKOUT, Site
from tests.real_tokenizers import GPT2, model_file

from .engine.texts import gcide

STORY = (CHECKOUT / "tokenizers_app/starters/stories-en.txt").read_text()[2000:].replace("\n", " ")
KEYS, LOADS = 60, 9
SCHOOL_NETWORK = {"latency": 40, "downloadThroughput": 1_250_000, "uploadThroughput": 250_000}
# A message that is posted from a frame's callback arrives once that frame has been painted.
WATCHING = """
window.painted = () => new Promise((resolve) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => resolve(performance.now());
  port2.postMessage(0);
}));
window.redrawn = (within = document) => new Promise((resolve) => {
  const observer = new MutationObserver((changes) => {
    if (!changes.some(({ target }) => target.closest?.(".lane-measures"))) return;
    observer.disconnect();
    resolve(painted());
  });
  observer.observe(within, { childList: true, subtree: true });
});
window.firstTokens = redrawn();
window.keyTimes = [];
addEventListener("keydown", ({ timeStamp, ctrlKey }) => {
  if (ctrlKey) return;
  const figures = document.querySelector(".lane-measures");
  keyTimes.push((figures ? redrawn(figures) : painted()).then((now) => now - timeStamp));
}, true);
"""
PASTE = """async (text) => {
  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
  const box = document.querySelector("textarea");
  const before = performance.now();
  box.value = text;
  const began = await painted();
  const done = redrawn();
  setTimeout(() => box.dispatchEvent(new Event("input")));
  const whole = (await done) - began;
  await new Promise((resolve) => setTimeout(resolve, 200));
  const ours = tasks.filter((task) => task.startTime + task.duration > began + 1);
  return [began - before, whole, Math.max(0, ...ours.map((task) => task.duration))];
}"""


def address(text: str, *lanes: str) -> str:
    return f"/compare/?{urlencode({'t': lanes, 'text': text}, doseq=True)}"


class Bench:
    def __init__(self, site: Site, browser: Browser) -> None:
        self.site, self.browser, api = site, browser, site.user().api
        files = {"file": ("tokenizer.json", model_file(GPT2).read_bytes())}
        self.gpt2 = api.post("tokenizers/import/", {"name": "GPT-2"}, files=files).json()["id"]
        api.patch(f"tokenizers/{self.gpt2}/?confirm=true", json={"is_public": True})
        ids = {row["starter"]: row["id"] for row in api.read("tokenizers/")["results"]}
        self.lanes = {
            "the home page's": [ids["stories-en"], ids["stories-de"], ids["python"]],
            "GPT-2, WordPiece, Unigram": [
                self.gpt2,
                ids["stories-wordpiece"],
                ids["stories-unigram"],
            ],
        }

    @contextmanager
    def page(self, slowed: int = 1, network: dict[str, Any] | None = None) -> Iterator[Page]:
        with self.browser.new_context(base_url=self.site.url) as context:
            page = context.new_page()
            page.add_init_script(WATCHING)
            tools = context.new_cdp_session(page)
            tools.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
            if network:
                tools.send("Network.enable")
                tools.send("Network.emulateNetworkConditions", network | {"offline": False})
            yield page


def typing(bench: Bench) -> None:
    print("| lanes | typing | processor | median | p95 |")
    pages = {name: address(STORY[:200], *lanes) for name, lanes in bench.lanes.items()}
    pages["none: a bare text box"] = f"data:text/html,<textarea cols=120>{quote(STORY[:200])}"
    for (name, url), place, slowed in product(pages.items(), ("End", "Home"), (1, 4)):
        with bench.page(slowed) as page:
            page.goto(url, wait_until="networkidle")
            page.locator("textarea").press(f"Control+{place}")
            times = _typed(page)
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"| {name} | {place} | 1/{slowed} | {median:.1f} ms | {p95:.1f} ms |")


def _typed(page: Page) -> list[float]:
    """Six keys a second. The page is asked nothing meanwhile, since that would delay it."""
    for letter in STORY[200 : 200 + KEYS]:
        time.sleep(0.085)
        page.keyboard.press(letter, delay=80)
    times: list[float] = page.evaluate("Promise.all(keyTimes)")
    return times


def paste(bench: Bench) -> None:
    print("| lanes | the box alone | to the tokens | longest task meanwhile |")
    for name, lanes in bench.lanes.items():
        with bench.page() as page:
            page.goto(address("", *lanes), wait_until="networkidle")
            times = page.evaluate(PASTE, gcide()[1_000_000:1_100_000])
        print(f"| {name} |", *(f"{each:.0f} ms |" for each in times))


def paint(bench: Bench) -> None:
    print("| page | first paint | tokens |")
    pages = {
        "home": "/",
        "compare, with GPT-2": address(STORY[:200], *bench.lanes["GPT-2, WordPiece, Unigram"]),
        "lesson 6": "/lessons/fairness/",
    }
    for name, url in pages.items():
        loads = []
        for _ in range(LOADS):
            with bench.page(network=SCHOOL_NETWORK) as page:
                page.goto(url)
                tokens = page.evaluate("firstTokens")
                first = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
                loads.append((page.evaluate(first), tokens))
        medians = map(statistics.median, zip(*loads, strict=True))
        print(f"| {name} |", *(f"{each:.0f} ms |" for each in medians))


def download(bench: Bench) -> None:
    with bench.page() as page:
        for visit in ("first", "second"):
            page.goto(address("", bench.gpt2), wait_until="networkidle")
            entries = page.evaluate("JSON.parse(JSON.stringify(performance.getEntries()))")
            [size] = [one["transferSize"] for one in entries if one["name"].endswith("/encoder/")]
            print(f"GPT-2 on the wire, {visit} visit: {size:,} bytes")


PARTS = {part.__name__: part for part in (typing, paste, paint, download)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--checkout", type=Path, default=CHECKOUT)
    options = parser.parse_args()
    program = next(filter(None, map(shutil.which, PROGRAMS)))
    with (
        tempfile.TemporaryDirectory() as directory,
        Site(directory, cwd=options.checkout) as site,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=FLAGS) as browser,
    ):
        bench = Bench(site.serve(), browser)
        for part in options.parts:
            PARTS[part](bench)


if __name__ == "__main__":
    main()
