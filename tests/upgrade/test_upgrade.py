"""Each way in which an admin brings an old site to today's code. `inside.py` has the checks."""

import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tests.harness.accounts import Api
from tests.harness.site import Site

from .comparing import differences
from .stored import Stored

VERSIONS = sorted(path.parent.name for path in Path(__file__).parent.glob("version_*/site.json"))


@pytest.fixture(params=VERSIONS)
def stored(request):
    return Stored(request.param)


def lay_out(site, stored, database=True):
    """The data directory, as the release left it."""
    site.data_dir.mkdir(exist_ok=True)
    (site.data_dir / "secret_key").write_bytes(stored.in_backup("secret_key"))
    if database:
        (site.data_dir / "db.sqlite3").write_bytes(stored.unpacked("db.sqlite3"))


def prepare_and_check(site, stored):
    assert "The site is ready" in site.run("prepare").stdout
    code = "from tests.upgrade.inside import check; check(version); result = 'checked'"
    assert site.python(code, version=stored.folder.name) == "checked"


def test_an_sqlite_database_is_upgraded(stored, tmp_path):
    with Site(tmp_path) as site:
        lay_out(site, stored)
        prepare_and_check(site, stored)


def test_a_backup_is_restored_to_a_new_sqlite_site(stored, tmp_path):
    with Site(tmp_path) as site:
        site.run("restore", stored.backup)
        prepare_and_check(site, stored)


def test_a_postgresql_database_is_upgraded(stored, tmp_path, postgresql):
    url = postgresql.new_database()
    with psycopg.connect(url) as connection:
        connection.execute(stored.unpacked("postgresql.sql"))
    with Site(tmp_path, DATABASE_URL=url) as site:
        lay_out(site, stored, database=False)
        prepare_and_check(site, stored)


def test_a_backup_is_restored_over_todays_tables_on_postgresql(stored, tmp_path, postgresql):
    with Site(tmp_path, DATABASE_URL=postgresql.new_database()) as site:
        site.run("migrate")
        site.run("restore", stored.backup)
        prepare_and_check(site, stored)


def test_serve_upgrades_a_site_and_finishes_the_run_that_was_waiting(stored, new_site):
    site = new_site(DATABASE_URL="", CELERY_BROKER_URL="")
    lay_out(site, stored)
    teacher = Api(site.serve().url, stored.site["people"]["teacher"]["token"])
    assert teacher.settled(f"runs/{stored.site['ids']['queued_run']}/")["state"] == "done"


def test_the_stored_site_has_rows_in_every_table(stored, tmp_path):
    rows, dump = stored.rows(), stored.unpacked("postgresql.sql").decode()
    assert [table for table in rows if not rows[table]] == []
    assert [table for table in rows if f"INSERT INTO public.{table} " not in dump] == []

    (tmp_path / "db").write_bytes(stored.unpacked("db.sqlite3"))
    with closing(sqlite3.connect(tmp_path / "db")) as database:
        tables = {name for (name,) in database.execute("SELECT tbl_name FROM sqlite_master")}
        counts = {
            table: database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
            for table in tables - {"django_migrations", "sqlite_sequence"}
        }
    assert counts == {table: len(rows[table]) for table in rows}


@pytest.mark.parametrize(
    ("results", "is_same"),
    [
        ([{"id": "a", "ids": [1, 2], "new_field": 0}], True),
        ([{"id": "new"}, {"id": "a", "ids": [1, 2]}], True),
        ([{"id": "a", "ids": [1, 2]}, {"id": "private"}], False),
        ([{"id": "a", "ids": [1, 2, 3]}], False),
        ([{"id": "a", "ids": [2, 1]}], False),
        ([{"id": "a"}], False),
        ([{"id": "renumbered", "ids": [1, 2]}], False),
    ],
)
def test_a_later_release_may_only_add_fields_and_new_things(results, is_same):
    released = {"count": 1, "results": [{"id": "a", "ids": [1, 2]}]}
    today = {"count": len(results), "results": results}
    assert (list(differences(released, today, old_ids={"a", "private"})) == []) is is_same
