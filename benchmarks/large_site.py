"""Lists and the admin with 10,000 runs and 5 million merges stored.

    python -m benchmarks.large_site laptop|school

The runs and their tokenizers are copies of one real run, and all belong to the user who looks.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.harness.accounts import Api
from tests.harness.school import School
from tests.harness.site import Site

from .load.classes import dictionary

RUNS = 10_000
MERGES_EACH = 500
TARGET_SECONDS = 0.3
COPY_RUN = """
    from django.db import connection, transaction
    from bpe_common.ids import new_id
    from tokenizers_app.models import Merge, TrainingRun

    run = TrainingRun.objects.get(pk=pk)
    tokenizer, original = run.tokenizer, run.tokenizer_id
    definition = tokenizer.definition
    columns = 'rank, "left", "right", result, count, tokens_left'
    copy_merges = f'''INSERT INTO tokenizers_app_merge (tokenizer_id, {columns})
        SELECT %s, {columns} FROM tokenizers_app_merge WHERE tokenizer_id = %s'''
    with transaction.atomic(), connection.cursor() as cursor:
        for number in range(copies):
            tokenizer.pk = definition.pk = run.tokenizer_id = new_id()
            run.pk, run.name, tokenizer.name = new_id(), f"Run {number}", f"Tokenizer {number}"
            for row in (tokenizer, definition, run):
                row.save(force_insert=True)
            cursor.execute(copy_merges, [tokenizer.pk, original])
        if connection.vendor == "postgresql":  # as autovacuum would, within a minute
            cursor.execute("ANALYZE")
    result = [TrainingRun.objects.count(), Merge.objects.count()]
"""
PAGES = [
    "/",
    "/compare/",
    "/corpora/",
    "/corpora/{corpus}/",
    "/runs/",
    "/runs/?page=150",
    "/runs/?q=9999",
    "/runs/new/",
    "/runs/{id}/",
    "/tokenizers/",
    "/tokenizers/?q=9999",
    "/tokenizers/{tokenizer}/",
    "/api/v1/runs/",
    "/api/v1/tokenizers/?offset=9900",
    "/api/v1/tokenizers/{tokenizer}/merges/",
    "/admin/",
    "/admin/status/",
    "/admin/tokenizers_app/corpus/",
    "/admin/tokenizers_app/trainingrun/",
    "/admin/tokenizers_app/trainingrun/?q=9999&state__exact=done",
    "/admin/tokenizers_app/trainingrun/{id}/change/",
    "/admin/tokenizers_app/tokenizer/",
    "/admin/tokenizers_app/tokenizer/{tokenizer}/change/",
    "/admin/tokenizers_app/tokenizer/{tokenizer}/delete/",
]


def seconds_to_open(browser: Api, url: str) -> float:
    began = time.perf_counter()
    browser.get(url, allow_redirects=False).raise_for_status()
    return time.perf_counter() - began


def time_command(site: Site, *arguments: object) -> None:
    began = time.perf_counter()
    site.run(*arguments)
    print(f"{arguments[0]}: {time.perf_counter() - began:.0f} s")


def measure(site: Site) -> float:
    admin = site.user("admin")
    run = admin.api.train(dictionary(100_000), MERGES_EACH)
    print("{:,} runs, {:,} merges".format(*site.python(COPY_RUN, pk=run["id"], copies=RUNS)))
    browser, medians = Api(site.url), []
    browser.cookies["sessionid"] = admin.session_key
    print("first  median of 9 (ms)")
    for page in PAGES:
        first, *rest = (seconds_to_open(browser, site.url + page.format(**run)) for _ in range(10))
        medians.append(statistics.median(rest))
        print(f"{1000 * first:5.0f} {1000 * medians[-1]:5.0f}  {page}")
    return max(medians)


def main(setup: str) -> int:
    with tempfile.TemporaryDirectory() as directory:
        site = School(directory, durable=True) if setup == "school" else Site(directory)
        with site:
            slowest = measure(site.start() if setup == "school" else site.serve())
            backup = Path(directory, "backup.zip")
            time_command(site, "backup", backup)
            print(f"{backup.stat().st_size / 1e6:.0f} MB")
            with Site(Path(directory, "copy")) as copy:
                if setup == "school":
                    copy.env["DATABASE_URL"] = site.postgresql.new_database()
                time_command(copy, "restore", backup)
    return int(slowest > TARGET_SECONDS)


if __name__ == "__main__":
    if sys.argv[1:] not in (["laptop"], ["school"]):
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1]))
