import re

import pytest
from django.templatetags.static import static

from bpe_site.static_versions import static_version


def test_a_browser_may_keep_the_files_that_a_page_names(client, db):
    files = re.findall(r'"(/static/[^"]+)"', client.get("/lessons/").text)
    assert len(files) > 5
    assert {client.get(file)["Cache-Control"] for file in files} == {
        "public, max-age=31536000, immutable"
    }


@pytest.mark.parametrize("folder", ["/static/", "/static/0123456789ab/"])
def test_an_address_with_no_version_or_another_gives_todays_file_unkept(client, folder):
    answer = client.get(f"{folder}site/page.js")
    assert answer.getvalue() == client.get(static("site/page.js")).getvalue()
    assert "max-age=0" in answer["Cache-Control"]


def test_a_missing_file_is_not_kept(client, db):
    answer = client.get(static("site/missing.js"))
    assert (answer.status_code, answer.get("Cache-Control")) == (404, None)


def test_the_version_changes_with_a_files_content(settings, tmp_path):
    settings.STATICFILES_DIRS, versions = [tmp_path], []
    for content in ("one", "two", "one"):
        (tmp_path / "extra.js").write_text(content)
        versions.append(static_version.__wrapped__())
    assert versions[0] == versions[2] != versions[1]
