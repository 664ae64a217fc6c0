"""A table that is shown a page at a time still downloads whole."""

import re
from pathlib import Path

from django.conf import settings

from tokenizers_app.models import TrainingRun


def test_every_paged_table_says_where_all_its_rows_are():
    templates = Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html")
    sources = (path.read_text(encoding="utf-8") for path in templates)
    paged = (source for source in sources if "pagination.html" in source)
    tables = [tag for source in paged for tag in re.findall(r"<table[^>]*>", source)]
    assert tables
    assert [tag for tag in tables if not re.search("data-csv-url|data-no-csv", tag)] == []


def test_the_file_of_runs_holds_all_of_ones_own_that_match(client, teacher, other_teacher):
    same = {"merges": 5, "min_count": 2, "lowercase": False}
    TrainingRun.objects.bulk_create(
        TrainingRun(name=name, owner=owner, **same)
        for name, owner in [("=Cows", teacher), ("Sheep", teacher), ("Cows", other_teacher)] * 60
    )
    client.force_login(teacher)
    _, *lines = client.get("/runs/?q=cows&page=2&csv=1").text.splitlines()
    assert [line.rpartition(",")[0] for line in lines] == ["'=Cows,queued,0"] * 60
