"""Records a version's files from a checkout of the release that it is for:

    python -m tests.upgrade.record version_2 PATH_TO_THE_CHECKOUT

When a release stores something new, copy the last version's `make.py` into a new folder, add the
new things to it, and record. The tests find the folder. It needs PostgreSQL's programs.
"""

import gzip
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

import django

from tests.harness.services import PostgreSQL, program
from tests.harness.site import Site


def record(folder, site):
    from . import visiting  # it imports the release

    make = import_module(f"{__package__}.{folder.name}.make")
    ids, people, keys = make.fill()
    site.run("prepare")  # as each start does: it withdraws the link for the first account
    requests = list(make.requests(ids))
    moment = datetime.now(UTC).isoformat()

    def answers():
        visitors = {name: visiting.Visitor(**people[name]) for name in people}
        with visiting.clock_stopped_at(moment):
            return [visitors[who].ask(*request) for who, *request in requests]

    answers()  # some requests start a job the first time
    visiting.work()
    ids |= make.leave_work_undone(ids, people)
    save_databases(folder, site)
    lines = [{"request": r, "answer": a} for r, a in zip(requests, answers(), strict=True)]
    write(folder / "answers.jsonl", "\n".join(map(json.dumps, lines)) + "\n")
    teacher = visiting.Visitor(**people["teacher"])
    write(folder / "lesson.md", teacher.get(f"lessons/{ids['lesson']}/export/"))
    facts = {"moment": moment, "ids": ids, "people": people, "keys": keys, "columns": columns()}
    write(folder / "site.json", json.dumps(facts, indent=1) + "\n")


def write(path, text):
    path.write_text(text, "utf-8", newline="\n")


def columns():
    """A backup has the values of a row in this order, and not their names."""
    from bpe_site.backups.schema import applied_migrations, stored_fields, tables_after

    return {
        table: " ".join(field.column for field in stored_fields(model))
        for table, model in sorted(tables_after(applied_migrations()).items())
    }


def save_databases(folder, site):
    site.run("backup", folder / "backup.zip")
    copy = site.directory / "copy.sqlite3"
    with closing(sqlite3.connect(site.data_dir / "db.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(copy)])
    (folder / "db.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))

    with PostgreSQL() as server:
        url = server.new_database()
        with Site(site.directory / "postgresql", cwd=site.cwd, DATABASE_URL=url) as other:
            other.run("restore", folder / "backup.zip")
        options = ["--no-owner", "--no-privileges", "--rows-per-insert=1000"]
        dump = subprocess.check_output([program("pg_dump", "PostgreSQL"), *options, url])
    # Without the lines that only `psql`, or only some versions of the server, understand.
    dump = re.sub(rb"(?m)^(\\(un)?restrict |SET transaction_timeout |-- Dumped ).*\n", b"", dump)
    (folder / "postgresql.sql.gz").write_bytes(gzip.compress(dump, mtime=0))


if __name__ == "__main__":
    release = Path(sys.argv[2]).resolve()
    sys.path[0] = str(release)
    with tempfile.TemporaryDirectory() as directory, Site(directory, cwd=release) as site:
        site.data_dir.mkdir()
        write(site.data_dir / "secret_key", "only for tests " + "abcdefghij" * 4)
        site.run("prepare")
        os.environ.clear()
        os.environ.update(site.env, DJANGO_SETTINGS_MODULE="bpe_site.settings")
        django.setup()
        record(Path(__file__).with_name(sys.argv[1]), site)
