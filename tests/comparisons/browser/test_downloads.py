"""What leaves a page, as a file, a link or a kept experiment, is what the page said it was."""

import csv
import io
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.comparisons.measures.test_measures_in_a_browser import download
from tests.comparisons.scenes import word_piece_file
from tests.harness.browser import assert_accessible


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def test_every_file_from_a_measure_keeps_the_warning_about_unknown_tokens(site, new_page, owner):
    files = {"file": ("tokenizer.json", word_piece_file())}
    lossy = owner.api.post("tokenizers/import/", data={"name": "Pieces"}, files=files).json()["id"]
    page = new_page(site, owner)
    for path, container in (("fairness", "main"), ("report-card", "#report-card")):
        page.goto(f"/compare/{path}/?t={lossy}")
        results = page.locator(container)
        expect(results).to_contain_text("“unknown”")
        expect(page.get_by_text("Measuring:")).to_have_count(0)
        for summary in results.locator("summary").filter(has_not_text="Read the passage").all():
            summary.click()
        tables = results.get_by_role("button", name="Download CSV")
        expect(tables).to_have_count(2)
        for button in tables.all():
            header, first, *_ = rows_of(download(page, button))
            assert (header[-1], "unknown" in first[-1]) == ("Notes", True)
        picture = download(page, results.get_by_role("button", name="Download SVG"))
        assert "stand for “unknown”" in " ".join(ElementTree.fromstring(picture).itertext())


def test_a_paged_table_downloads_whole_from_any_of_its_pages(site, new_page, owner):
    text = " ".join(f"é{number * 7919}" for number in range(200))
    tokenizer = owner.api.train(text, merges=120, min_count=1)["tokenizer"]
    page = new_page(site, owner)
    page.goto(f"/tokenizers/{tokenizer}/?page=3")
    rows = rows_of(download(page, page.get_by_role("button", name="Download CSV: merges")))
    assert [row[3] for row in rows] == ["Id", *map(str, range(256, 376))]
    assert rows[1] == ["0", "C3 + A9", "é", "256", "200"]


def test_lanes_that_are_not_public_are_named_before_a_link_or_file_is_made(compare, words, starter):
    notes = compare("low", words, starter["python"], view="keep").locator(".view-keep .notice")
    expect(notes.filter(has_text="Not public: “Words”.")).to_contain_text(["will lack", "counts"])
    assert_accessible(notes.page)
    notes.page.get_by_role("button", name="Remove").first.click()
    expect(notes.filter(has_text="Not public")).to_have_count(0)


def test_an_experiment_is_not_kept_with_other_settings_than_the_form_shows(site, new_page):
    teacher = site.user()
    page = new_page(site, teacher)
    page.goto("/compare/experiments/?vary=split")
    expect(page.locator(".measure-lane")).to_have_count(5)

    def is_refused(words):
        page.get_by_role("button", name="Train in full and keep").click()
        expect(page.get_by_role("alert")).to_contain_text(words)
        assert teacher.api.read("experiments/")["count"] == 0

    page.get_by_label("Held out (%)").fill("60")
    page.get_by_label("Merges", exact=True).fill("50.5")
    is_refused("“Merges” must be a whole number")
    page.get_by_label("Merges", exact=True).fill("50")
    is_refused("from 1 to 50")
    page.get_by_label("Held out (%)").fill("20")
    for box in page.get_by_role("group", name="Split rules").get_by_role("checkbox").all():
        box.uncheck()
    is_refused("at least two split rules")
