"""How the time to read a file, and the web process's memory, grow with its size.

    python -m benchmarks.reading [MEGABYTES ...]     (default: 10 100)

The text is Debian's dict-gcide, repeated as needed. First each streamed reader runs alone, timed
in CPU seconds. Then plain text is uploaded to a real `serve` on SQLite and timed on the clock,
from the first byte sent until the corpus is ready. Each figure is the best of three.
"""

import csv
import gzip
import html
import io
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from tests.harness.accounts import Api
from tests.harness.site import Site
from tests.tokenizers_app.readers.samples import docx, zipped
from tokenizers_app.readers import Found, read_file

GCIDE = "/usr/share/dictd/gcide.dict.dz"
MB = 2**20
REPEATS = 3


def paragraphs(megabytes: int) -> list[str]:
    with gzip.open(GCIDE, "rt", encoding="ascii", errors="ignore") as dictionary:
        text = dictionary.read(10 * MB)
    text = (text * (megabytes // 10 + 1))[: megabytes * MB]
    return text.split("\n\n")


def as_csv(lines: Sequence[str]) -> bytes:
    table = io.StringIO()
    csv.writer(table).writerows([("id", "text"), *enumerate(lines)])
    return table.getvalue().encode()


def wrapped(template: str, lines: Sequence[str]) -> str:
    return "".join(template.format(html.escape(line)) for line in lines)


FORMATS: dict[str, Callable[[Sequence[str]], bytes]] = {
    "txt": lambda lines: "\n\n".join(lines).encode(),
    "zip": lambda lines: zipped({"a.txt": "\n\n".join(lines)}),
    "csv": as_csv,
    "jsonl": lambda lines: "\n".join(json.dumps({"text": line}) for line in lines).encode(),
    "html": lambda lines: wrapped("<p>{}</p>", lines).encode(),
    "docx": lambda lines: docx(wrapped("<w:p><w:r><w:t>{}</w:t></w:r></w:p>", lines)),
}


def cpu_seconds() -> float:
    """Of this process, and of the converters that have ended."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def reader_seconds(name: str, content: bytes) -> float:
    began = cpu_seconds()
    for result in read_file(name, io.BytesIO(content)):
        if not isinstance(result, Found):
            raise SystemExit(result)
        sum(map(len, result.pieces))
    return cpu_seconds() - began


def upload_seconds(api: Api, content: bytes) -> float:
    began = time.perf_counter()
    corpus = api.post("corpora/", data={"name": "A"}, files={"file": ("a.txt", content)}).json()
    corpus = api.settled(f"corpora/{corpus['id']}/")
    seconds = time.perf_counter() - began
    if corpus["bytes"] != len(content):
        raise SystemExit(f"The corpus is not whole: {corpus}")
    api.delete(f"corpora/{corpus['id']}/")
    return seconds


def measure_site(site: Site, api: Api, content: bytes) -> tuple[float, int]:
    """The best time, and the most memory that the web process held."""
    with ThreadPoolExecutor(1) as pool:
        uploads = pool.submit(lambda: min(upload_seconds(api, content) for _ in range(REPEATS)))
        peak = 0
        while not uploads.done():
            peak = max(peak, site.server.memory_info().rss)
            time.sleep(0.01)
        return uploads.result(), peak


def report(label: str, seconds: Sequence[float]) -> None:
    times = "".join(f"{each:9.2f} s" for each in seconds)
    print(f"{label:12}{times}{seconds[-1] / seconds[0]:9.1f}x", flush=True)


def main() -> None:
    sizes = [int(size) for size in sys.argv[1:]] or [10, 100]
    texts = [paragraphs(size) for size in sizes]
    print(" " * 12 + "".join(f"{size:8} MB" for size in sizes))
    for suffix, save in FORMATS.items():
        files = map(save, texts)
        report(
            suffix, [min(reader_seconds(f"a.{suffix}", f) for _ in range(REPEATS)) for f in files]
        )
    with tempfile.TemporaryDirectory() as directory, Site(directory) as site:
        api = site.serve().user().api
        results = [measure_site(site, api, FORMATS["txt"](text)) for text in texts]
    report("upload", [seconds for seconds, _ in results])
    print(f"{'web memory':12}" + "".join(f"{peak / MB:8.0f} MB" for _, peak in results))


if __name__ == "__main__":
    main()
