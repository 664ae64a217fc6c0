import csv
import re

import pytest
from playwright.sync_api import expect

from tests.comparisons.browser.lanes import button, chips, download, expect_tokens, lane
from tests.harness.browser import assert_accessible


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_choosing_a_disputed_cut_gives_its_reason_and_evidence(compare, words, wet):
    page = compare("lowest", words, wet)
    chips(page, 1).last.locator(".cut").click()
    reason = page.locator(".reason")
    expect(reason).to_contain_text("Words joins wes + t, a merge it learned at rank 3 from 6")
    expect(reason).to_contain_text("Wet has no merge for s + t.")
    expect(reason.locator("mark").first).to_have_text("west")
    chips(page, 0).last.click()
    button(page, "The cut between owe and st").click()
    expect(reason).to_contain_text("Words joins we + s")
    assert_accessible(page)
    page.get_by_role("slider").first.fill("2")
    expect(reason).to_be_hidden()


def test_the_replay_steps_all_lanes_together_and_gives_the_sliders_back(compare, words, wet):
    page = compare("lowet", f"{words}:1", wet)
    button(page, "Replay").click()
    expect_tokens(page, 1, list("lowet"))
    button(page, "Next merge").click()
    button(page, "Next merge").click()
    expect_tokens(page, 0, ["lo", "we", "t"])
    expect_tokens(page, 1, ["wet"], ".fresh")
    expect(lane(page, 1).locator(".lane-caption")).to_contain_text("we + t → wet rank 1 · seen 3×")
    button(page, "Back").click()
    expect_tokens(page, 1, ["l", "o", "we", "t"])
    button(page, "Play").click()
    expect(page.get_by_text("Step 3 of 3")).to_be_visible()
    expect(lane(page, 0).locator(".lane-caption")).to_contain_text("Finished after 2 steps")
    button(page, "Replay").click()
    expect_tokens(page, 0, ["l", "o", "we", "t"])


def test_the_curve_falls_at_each_merge_that_the_text_uses(compare, words):
    page = compare("low,low", words, view="curve")
    page.get_by_text("Show as a table").click()
    assert rows_of(download(page, page.get_by_role("button", name="Download CSV"))) == [
        ["Merges learned", "Tokens"],
        ["0", "7"],
        ["2", "5"],
        ["7", "3"],
        ["9", "3"],
    ]


def test_two_vocabularies_follow_the_sliders(compare, words, wet):
    page = compare("low", words, wet, view="vocabularies")
    expect(page.locator(".overlap strong")).to_have_text(["7", "2", "1"])
    expect(page.locator(".parting")).to_contain_text("part at rank 1: Words merges l + o")
    saved = download(page, button(page, "Download CSV: Only in Wet"))
    assert rows_of(saved) == [["Token", "Bytes (hex)"], ["wet", "0x776574"]]
    page.get_by_role("slider").first.fill("1")
    expect(page.locator(".overlap strong")).to_have_text(["0", "1", "2"])


def test_baseline_lanes_show_what_they_do_not_know(compare, words):
    page = compare("low lowish", words, view="baselines")
    button(page, "One token for each word").click()
    button(page, "One token for each character").click()
    expect_tokens(page, 1, ["low", "lowish"])
    expect_tokens(page, 1, ["lowish"], ".unknown")
    expect_tokens(page, 2, ["▁", "i", "h"], ".unknown")
    expect(lane(page, 1)).to_contain_text("a vocabulary of 3 words; 1 unknown here")
    assert_accessible(page)


@pytest.mark.database
def test_a_short_link_opens_the_same_view_for_anyone(compare, site, new_page, starter):
    page = compare("Puff", f"{starter['stories-en']}:0", view="keep")
    button(page, "Make a short link").click()
    link = page.get_by_label("Short link", exact=True).input_value()
    assert re.fullmatch(rf"{site.url}/c/\w{{12}}/", link)
    visitor = new_page(site)
    visitor.goto(link)
    expect_tokens(visitor, 0, list("Puff"))
    expect(visitor).to_have_url(link)
    page.get_by_text("Your short links").first.click()
    button(page, "Delete").click()
    expect(page.get_by_text("None yet.")).to_be_visible()
    assert visitor.reload().status == 404


def test_the_html_file_works_with_no_server(compare, site, new_page, words, wet, tmp_path):
    page = compare("lowest</script>", f"{words}:3", wet, view="keep")
    file = download(page, button(page, "Download the file")).rename(tmp_path / "comparison.html")
    assert "newest" not in file.read_text(encoding="utf-8")
    offline = new_page(site, offline=True)
    offline.goto(file.as_uri())
    expect_tokens(offline, 0, ["lo", "wes", "t", *"</script>"])
    offline.get_by_role("slider").first.fill("9")
    chips(offline, 0).nth(1).click()
    expect(offline.locator(".tree-origin").first).to_have_text("rank 3 seen 6×")
    button(offline, "Replay").click()
    expect_tokens(offline, 1, list("lowest</script>"))
    assert_accessible(offline)


def test_the_tokens_download_as_a_table(compare, words):
    page = compare("=low", words, view="keep")
    assert rows_of(download(page, button(page, "Download the tokens")))[1:] == [
        ["Words", "9", "'=", "61", "0x3d", "0", "1"],
        ["Words", "9", "low", "262", "0x6c6f77", "1", "4"],
    ]
