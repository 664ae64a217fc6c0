"""Students who open pages, use lessons' widgets, ask "Why here?", answer questions and start runs.

`laptop` is `serve` on SQLite. `school` is nginx with TLS, gunicorn, two workers and a scheduler,
on PostgreSQL and Redis. The site and the load share this machine. Needs Chromium and Debian's
dict-gcide. It fails on any error or lost answer, or unless the first and last rounds are held.
"""

import argparse
import asyncio
import tempfile
import time
from itertools import chain

import numpy
import psutil

from tests.harness.site import Site

from .browser import Record
from .classes import CLASS_SIZE, Student, enrol
from .pages import Pages, watch_pages
from .setups import SETUPS, Parts
from .traffic import HABITS, compare_flat_out, lesson_hour, seated, warm_up

STUDENTS = {"laptop": 30, "school": 1000}
TARGET_SECONDS = 0.1
PROGRAMS = 8


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.load", description=__doc__)
    parser.add_argument("setup", choices=SETUPS)
    parser.add_argument("--students", type=int, nargs="+", help="one round for each number")
    parser.add_argument("--seconds", type=float, default=60, help="of each round")
    parser.add_argument("--compare-seconds", type=float, default=10, help="of compare/ flat out")
    parser.add_argument("--pace", type=float, default=1, help="0.5 does everything half as often")
    return parser.parse_args()


def family(roots: list[psutil.Process]) -> list[psutil.Process]:
    return [each for root in roots for each in (root, *root.children(recursive=True))]


def cpu_seconds(parts: Parts) -> dict[str, float]:
    """Each process's own time, and that of its children that have ended."""
    spent = {
        name: sum(sum(p.cpu_times()[:4]) for p in family(roots)) for name, roots in parts.items()
    }
    return spent | {"the load": time.process_time()}


def print_times(name: str, times: list[float], refused: int | str = "") -> None:
    figures = 1000 * numpy.percentile(times or [0], [50, 95, 99, 100])
    print(f"{name:18}{len(times):7}{refused:8}" + "".join(f"{each:8.0f}" for each in figures))


def report(record: Record) -> bool:
    """Whether the site held the round. Static files are left out of that, being many and quick."""
    print(f"{'':18}{'count':>7}{'refused':>8}{'p50 ms':>8}{'p95 ms':>8}{'p99 ms':>8}{'most':>8}")
    for kind in sorted({*record.seconds, *record.refused}):
        print_times(kind, record.seconds[kind], len(record.refused[kind]))
    answered = [*chain(*(times for kind, times in record.seconds.items() if kind != "static file"))]
    refused = [*chain(*record.refused.values())]
    print_times("ALL but static", answered, len(refused))
    print_times("(a refusal)", refused)
    print_times("(a whole run)", record.run_seconds)
    print(f"errors: {record.errors.total()}", *record.errors.most_common(5), sep="\n  ")
    is_quick = numpy.percentile(answered or [0], 95) < TARGET_SECONDS
    return bool(is_quick and not refused and not record.errors)


def lost_answers(site: Site, accepted: list[str]) -> int:
    stored = site.python("""
        from lessons.models import Answer
        result = list(Answer.objects.values_list("pk", flat=True))
    """)
    lost = len(set(accepted) - set(stored))
    print(f"\nAnswers accepted: {len(accepted)}. In the database: {len(stored)}. Lost: {lost}.")
    return lost


async def measure(
    asked: argparse.Namespace, url: str, students: list[Student], pages: Pages, parts: Parts
) -> tuple[list[Record], bool]:
    """The rounds follow one another with no pause, so one after an overload shows the recovery."""
    habits = {habit: every / asked.pace for habit, every in HABITS.items()}
    records, held = [], []
    async with seated(url, students, pages) as pupils:
        began = time.monotonic()
        await warm_up(pupils)
        print(f"Warming up took {time.monotonic() - began:.0f} s.")
        for count in asked.students:
            print(f"\n{count} students on the {asked.setup} set-up, at pace {asked.pace}")
            before, began = cpu_seconds(parts), time.monotonic()
            records.append(await lesson_hour(pupils[:count], habits, asked.seconds))
            seconds, after = time.monotonic() - began, cpu_seconds(parts)
            held.append(report(records[-1]))
            print("cores:", *(f"{n} {(after[n] - before[n]) / seconds:.2f};" for n in after))
            print(f"p95 under {TARGET_SECONDS} s, none refused, no error:", held[-1])
        if asked.compare_seconds:
            callers = (pupils[::CLASS_SIZE] * PROGRAMS)[:PROGRAMS]
            records.append(await compare_flat_out(callers, asked.compare_seconds))
            rate = len(records[-1].seconds["compare/"]) / asked.compare_seconds
            print(f"\ncompare/ flat out, from {PROGRAMS} programs: {rate:.0f} each second")
            report(records[-1])
    return records, held[0] and held[-1]


def main() -> int:
    asked = options()
    asked.students = asked.students or [STUDENTS[asked.setup]]
    with tempfile.TemporaryDirectory() as folder, SETUPS[asked.setup](folder) as (site, url, parts):
        students = enrol(site, max(asked.students))
        pages = watch_pages(site, students[0])
        # Real browsers do not wait for the server's processor, so the load must not either.
        for process in family([*chain(*parts.values())]):
            process.nice(10)
        records, is_held = asyncio.run(measure(asked, url, students, pages, parts))
        lost = lost_answers(site, [pk for record in records for pk in record.accepted_answers])
        for name, roots in parts.items():
            memory = sum(each.memory_full_info().pss for each in family(roots))
            print(f"{name}: {memory / 1e6:.0f} MB (PSS)")
        locked = site.log().count("database is locked")
        print(f'"database is locked" in the log: {locked}')
    has_failed = lost or locked or any(record.errors for record in records)
    return 0 if is_held and not has_failed else 1


if __name__ == "__main__":
    raise SystemExit(main())
