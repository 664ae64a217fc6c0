"""What is deleted leaves SQLite's files, also those of a site that the first release made."""

import sqlite3
from contextlib import closing

import pytest

from tests.harness.site import Site
from tests.upgrade.stored import Stored
from tests.upgrade.test_upgrade import lay_out

MEGABYTE = 2**20


def held(site):
    return b"".join(path.read_bytes() for path in site.data_dir.glob("db.sqlite3*"))


def leave_behind(site, text):
    """Writes the text and deletes it, as an SQLite that overwrites nothing does."""
    with closing(sqlite3.connect(site.data_dir / "db.sqlite3", isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete=OFF")
        database.execute("INSERT INTO django_session VALUES ('left', ?, '2030-01-01')", [text])
        database.execute("DELETE FROM django_session WHERE session_key = 'left'")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert text[:100].encode() in held(site)


@pytest.mark.full
def test_deleted_text_leaves_the_files_and_they_shrink(tmp_path):
    stored = Stored("version_1")
    with Site(tmp_path) as site:
        lay_out(site, stored)
        leave_behind(site, "Deleted long ago. " * 500_000)
        before = len(held(site))
        site.run("prepare")
        assert b"Deleted long ago" not in held(site)
        assert len(held(site)) < before - 7 * MEGABYTE

        site.python("""
            import secrets
            from classrooms.models import User
            from tests.fixtures import make_corpus
            owner = User.objects.get(username="teacher")
            result = make_corpus(owner, secrets.token_hex(2_500_000), "Large").pk
        """)
        leave_behind(site, "A stray copy")
        before = len(held(site))
        assert b"It rained all day" in held(site)
        delete = """
            from classrooms.models import Membership
            from classrooms.permissions import delete_own
            from coursework.records.privacy import erase_student
            from tokenizers_app.models import Corpus
            corpus = Corpus.objects.get(name="Large")
            delete_own(corpus, by=corpus.owner)
            result = erase_student(Membership.objects.get(pk=ana))
        """
        site.python(delete, ana=stored.site["ids"]["ana"])
        assert b"It rained all day" not in held(site)
        assert len(held(site)) < before - 2 * MEGABYTE

        site.python(
            "from bpe_site.scheduler import CHORES; result = [c.do() and 0 for c in CHORES]"
        )
        assert b"A stray copy" not in held(site)
