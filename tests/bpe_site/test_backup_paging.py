import json
from zipfile import ZipFile

from django.db import connection
from django.test.utils import CaptureQueriesContext

from bpe_site.backups.saving import back_up
from tokenizers_app.models import Merge


def test_each_page_of_merges_starts_where_the_last_ended(transactional_db, starters, tmp_path):
    """A page that scanned the table from its start would make a large site's backup take hours."""
    with CaptureQueriesContext(connection) as queries:
        back_up(tmp_path / "backup.zip")

    with ZipFile(tmp_path / "backup.zip") as archive:
        pages = list(map(json.loads, archive.read("tokenizers_app_merge.jsonl").splitlines()))
    rows = [tuple(row) for page in pages for row in page]
    assert len(pages) > 1
    assert len(rows) == len(set(rows)) == Merge.objects.count()
    if connection.vendor == "sqlite":
        later = [
            each["sql"] for each in queries if 'FROM "tokenizers_app_merge" WHERE' in each["sql"]
        ]
        with connection.cursor() as cursor:
            assert "SEARCH" in cursor.execute(f"EXPLAIN QUERY PLAN {later[0]}").fetchone()[-1]
