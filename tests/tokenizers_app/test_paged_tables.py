"""A table that is shown a page at a time still downloads whole."""

import re
from pathlib import Path
from unittest import mock

from django.conf import settings

from tests.real_tokenizers import GPT2, imported
from tokenizers_app.engines import save_tokenizer
from tokenizers_app.exchange import downloads
from tokenizers_app.models import Tokenizer, TrainingRun
from tokenizers_app.tokenizers import merges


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


def test_a_class_at_one_address_downloads_gpt2s_merges_and_they_are_written_once(
    client, teacher, settings, tmp_path, monkeypatch
):
    monkeypatch.setattr("bpe_common.turns._SHARE", 1e-6)  # so that nothing is earned back
    settings.BPE_DATA_DIR, settings.BPE_RATION_SECONDS = tmp_path, 0.001
    gpt2 = save_tokenizer(Tokenizer(name="GPT-2", owner=teacher, is_public=True), imported(GPT2))
    with mock.patch.object(merges, "csv_file", wraps=merges.csv_file) as writing:
        files = [client.get(f"/tokenizers/{gpt2.pk}/?csv=1") for _ in range(3)]
    assert [(file.status_code, file.text.count("\r\n")) for file in files] == [(200, 50_001)] * 3
    assert writing.call_count == 1
    found = client.get(f"/tokenizers/{gpt2.pk}/?csv=1&q=SolidGoldMagikarp")
    assert [line.split(",")[2] for line in found.text.splitlines()[1:]] == ["▁SolidGoldMagikarp"]


def test_an_export_is_written_once_and_only_for_those_who_may_see_it(api, client, tokenizer):
    path = f"tokenizers/{tokenizer.pk}/export/"
    with mock.patch.object(downloads, "export", wraps=downloads.export) as writing:
        first, other, again = (api.get(f"{path}{kind}/") for kind in ("csv", "tiktoken", "csv"))
    assert (writing.call_count, first.content == again.content != other.content) == (2, True)
    assert client.get(f"/api/v1/{path}csv/").status_code == 404
