import random
import re

import pytest
from playwright.sync_api import expect

from tests.comparisons.browser.lanes import PHONE, button, chips, expect_tokens, lane
from tests.harness.browser import assert_accessible, follow


def test_the_home_page_splits_a_sentence_three_ways_and_follows_typing(page):
    page.goto("/")
    expect(page.locator(".lane")).to_have_count(3)
    splits = [chips(page, at).locator(".token-text").all_inner_texts() for at in range(3)]
    assert {"".join(split) for split in splits} == {"Puff▁saw▁an▁unbelievable▁thundercat"}
    assert len(set(map(tuple, splits))) == 3
    assert_accessible(page)
    page.get_by_label("Text to split").fill("@")
    expect_tokens(page, 2, ["@"])
    follow(page.get_by_role("link", name="Compare more"))
    expect(page).to_have_url(re.compile("/compare/"))
    expect_tokens(page, 2, ["@"])


def test_a_slider_redraws_its_own_lane_with_no_request(compare, words, wet):
    page = compare("lowest", words, wet)
    expect_tokens(page, 0, ["lo", "west"])
    expect(chips(page, 0).locator(".token-id")).to_have_text(["257", "259"])
    expect(lane(page, 0).locator(".lane-measures > *")).to_have_text(
        ["2 tokens", "3.00 characters per token"]
    )
    colour = chips(page, 0).first.get_attribute("class")
    requests = []
    page.on("request", requests.append)
    slider = page.get_by_role("slider", name="Merges learned by Words")
    slider.fill("0")
    expect_tokens(page, 0, list("lowest"))
    expect_tokens(page, 1, ["lo", "we", "s", "t"])
    slider.press("ArrowRight")
    expect_tokens(page, 0, ["l", "o", "we", "s", "t"])
    page.get_by_label("Exact number of merges for Words").fill("3")
    expect_tokens(page, 0, ["lo", "wes", "t"])
    assert [request.url for request in requests if "/api/" in request.url] == []
    assert colour == chips(page, 0).first.get_attribute("class")
    assert colour == chips(page, 1).first.get_attribute("class")


def test_the_page_agrees_with_the_server_at_any_slider_position(compare, owner, starter):
    text, tokenizer = "Puff saw the thunder,\n  été 🦊 unbelievable!", starter["stories-en"]
    page = compare(text, tokenizer)
    for merges in random.Random(2).sample(range(300), 8):
        page.get_by_role("slider").fill(str(merges))
        asked = {"text": text, "merges": merges}
        ids = owner.api.post(f"tokenizers/{tokenizer}/encode/", json=asked).json()["ids"]
        expect(chips(page, 0).locator(".token-id")).to_have_text(list(map(str, ids)))


def test_pointing_lights_the_same_letters_and_disputed_cuts_are_marked(compare, words, wet):
    page = compare("lowest", words, wet)
    expect_tokens(page, 0, [], ":has(.cut)")
    expect_tokens(page, 1, ["s", "t"], ":has(.cut)")
    chips(page, 0).last.hover()
    expect_tokens(page, 1, ["we", "s", "t"], ".lit")
    chips(page, 1).nth(2).hover()
    expect_tokens(page, 0, ["west"], ".lit")
    assert page.evaluate("() => [...CSS.highlights.get('pointed')].map(String)") == ["s", "s"]


def test_the_keyboard_reaches_a_tokens_tree(compare, words, wet):
    page = compare("lowest", words, wet)
    chips(page, 1).first.focus()
    for key in ("End", "ArrowLeft", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    tree = page.locator(".tree")
    expect(tree.locator(".token-text")).to_have_text(["west", "wes", "we", "w", "e", "s", "t"])
    expect(tree.locator(".tree-origin")).to_have_text(
        ["rank 3 seen 6×", "rank 2 seen 6×", "rank 0 seen 8×", "0x77", "0x65", "0x73", "0x74"]
    )
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(tree).to_have_count(0)
    expect(chips(page, 0).last).to_be_focused()


def test_the_address_reproduces_the_view(compare, words, wet):
    page = compare("", words, wet)
    text = "\n lowest & #1 +50% "
    page.get_by_label("Text to split").fill(text)
    page.get_by_role("slider").first.fill("3")
    chips(page, 0).filter(has_text="wes").click()
    button(page, "Curve").click()
    expect(page).to_have_url(re.compile("view=curve"))
    page.reload()
    expect(page.get_by_label("Text to split")).to_have_value(text)
    expect(page.get_by_role("slider").first).to_have_value("3")
    expect_tokens(page, 0, ["wes"], "[aria-pressed=true]")
    expect(page.locator(".chart")).to_be_visible()


def test_a_long_text_survives_a_reload_and_is_drawn_a_page_at_a_time(compare, words):
    page = compare("", words)
    page.get_by_label("Text to split").fill("lower,lower;" * 1000)
    expect(page).to_have_url(re.compile("#text=lower"))
    page.reload()
    expect(lane(page, 0)).to_contain_text("4,000 tokens")
    expect(chips(page, 0)).to_have_count(600)
    page.get_by_role("button", name="Show more").click()
    expect(chips(page, 0)).to_have_count(1800)


def test_lanes_are_changed_added_up_to_six_and_removed(compare, words, wet):
    page = compare("wet", words)
    page.get_by_label("Tokenizer of this lane").select_option(wet)
    expect_tokens(page, 0, ["wet"])
    for _ in range(5):
        button(page, "+ Add a lane").click()
    expect(page.locator(".lane-measures strong")).to_have_count(12)
    expect(button(page, "6 lanes is the most")).to_be_disabled()
    button(page, "Remove Wet").click()
    expect(page.locator(".lane")).to_have_count(5)
    expect(page).not_to_have_url(re.compile(wet))


@pytest.mark.database
def test_markup_and_white_space_are_shown_as_they_are(compare, owner):
    markup = "</script></textarea><script>alert(1)</script>"
    tokenizer = owner.api.train(f"{markup}\n" * 2, name=markup, split="whitespace")["tokenizer"]
    page = compare(f"{markup} \t\r\n\0▁", tokenizer, f"{tokenizer}:0", token="0.0")
    expect_tokens(page, 0, [markup, "▁", "⇥", "␍", "↵", "U+0000", "E2", "96", "81"])
    expect(page.locator(".reason")).to_contain_text(f"{markup} (first lane)")
    expect(page.locator("main script:not([type='application/json'])")).to_have_count(0)


def test_letters_are_drawn_whole_above_the_tokens_that_cut_them(compare, owner, words):
    hindi = owner.api.train("किताब\nकिताब", name="Hindi")["tokenizer"]
    page = compare("a🦊小किताब", words, hindi)
    whole = ".token-group > .token-text"
    expect(lane(page, 0).locator(whole)).to_have_text(["🦊", "小", "कि", "ता", "ब"])
    expect(lane(page, 0).locator(".token-pieces").first.locator(".token-text")).to_have_text(
        ["F0", "9F", "A6", "8A"]
    )
    expect(lane(page, 1).locator(whole)).to_have_text(["🦊", "小", "कि", "ता"])
    assert "\ufffd" not in page.locator("main").inner_text()


def test_right_to_left_text_runs_from_the_right_but_its_numbers_do_not(compare, owner):
    hebrew = owner.api.train("א\nב\n" * 2, name="Hebrew")["tokenizer"]
    page = compare("אב 12 xy\nx אב", hebrew)
    expect(chips(page, 0)).to_have_count(13)

    def left_to_right(line):
        found = page.locator(".token-line").nth(line).locator(".token-text").all()
        return "".join(c.inner_text() for c in sorted(found, key=lambda c: c.bounding_box()["x"]))

    assert [left_to_right(0), left_to_right(1)] == ["↵xy▁12▁בא", "x▁בא"]


def test_a_special_token_in_the_text_offers_a_switch(compare, owner):
    tokenizer = owner.api.train("a<s>b", special_tokens=["<s>"])["tokenizer"]
    page = compare("<s>", tokenizer)
    expect_tokens(page, 0, ["<", "s", ">"])
    page.get_by_label("Read <s> as a special token").check()
    expect_tokens(page, 0, ["<s>"])


def test_a_library_lane_is_labelled_and_has_no_slider(compare, words, pieces):
    page = compare("lowest\nnew", words, pieces)
    expect_tokens(page, 1, ["low", "##est", "new"])
    expect(lane(page, 1)).to_contain_text("does not tell how it was trained")
    expect(lane(page, 1).get_by_role("slider")).to_have_count(0)
    expect(lane(page, 1).locator(".token-line")).to_have_count(2)
    expect_tokens(page, 1, ["##est"], ":has(.cut)")


def test_gpt2_draws_one_fox_over_three_tokens(compare, gpt2):
    page = compare("a🦊b", gpt2)
    expect_tokens(page, 0, ["a", "F0 9F", "A6", "8A", "b"])
    expect(chips(page, 0).locator(".token-id")).to_have_text(["64", "8582", "99", "232", "65"])
    expect(page.locator(".token-group > .token-text")).to_have_text(["🦊"])


def test_redrawing_in_place_ends_as_a_fresh_page_would(compare, starter):
    lanes = [starter["stories-hi"], starter["stories-zh"], starter["stories-wordpiece"]]
    page = compare("", *lanes)
    pieces = ["किताब", " ", "\n", "小猫", "🦊", "كتاب", "12", "a", "##a"]
    rng, text = random.Random(4), ""
    for _ in range(12):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(pieces) + text[at + rng.randint(0, 1) :]
        page.get_by_label("Text to split").fill(text)
        page.get_by_role("slider").first.fill(str(merges := rng.randrange(200)))
    expect(page.locator("#text-facts")).to_contain_text(f"{len(text)} characters")
    fresh = compare(text, f"{lanes[0]}:{merges}", *lanes[1:])
    parts = ".token-line, .token-group, .token-stream .token, .joined-before, .joined-after, .cut"
    expect(fresh.locator(".lane")).to_have_count(3)
    expect(page.locator(parts)).to_have_text(fresh.locator(parts).all_text_contents())


def test_it_fits_a_phone_in_the_dark_and_works_by_touch(compare, starter):
    lanes = [starter["stories-en"], starter["stories-hi"]]
    page = compare("The thunder 🦊 किताब", *lanes, context=PHONE | {"color_scheme": "dark"})
    chips(page, 0).nth(1).tap()
    expect(page.locator(".reason")).to_be_visible()
    button(page, "Two vocabularies").tap()
    expect(page.locator(".chart")).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    expect(page.get_by_role("link", name="Lessons")).to_be_hidden()
    button(page, "Menu").tap()
    expect(page.get_by_role("link", name="Lessons")).to_be_visible()
    assert_accessible(page)
