"""The site in Firefox ESR 115, and what stands in for features that it or iPadOS 16 lacks."""

import re

from playwright.sync_api import expect
from selenium.webdriver.common.by import By

from tests.harness.quiz import share_quiz
from tests.harness.site import CHECKOUT

LETTERS = [
    "a",
    "e\u0301",
    "\r\n",
    "\n",
    "क्षि",
    "น้ำ",
    "بَ",
    "\u1112\u1161\u11ab",
    "🇩🇪",
    "🇫🇷",
    "👩🏽‍🚀",
    "❤️",
]


def test_the_oldest_firefox_compares_and_answers(site, old_firefox):
    def find(selector):
        return old_firefox.find_element(By.CSS_SELECTOR, selector)

    old_firefox.get(f"{site.url}/compare/?text=the+newest+👩🏽‍🚀")
    chip = find(".token-stream .token")
    assert chip.value_of_css_property("background-color").startswith("oklch(0.92")
    assert not find(".old-browser").is_displayed()
    assert find(".token-group").get_attribute("data-source") == "👩🏽‍🚀"
    chip.click()
    assert find('.token[aria-pressed="true"]') == chip
    find('[data-switch="dark"]').click()
    assert find("body").value_of_css_property("background-color") == "rgb(20, 21, 26)"

    teacher = site.user()
    quiz = share_quiz(teacher.api, teacher.api.create("classes/", name="7B"))
    old_firefox.add_cookie({"name": "sessionid", "value": teacher.session_key})
    old_firefox.get(f"{site.url}/{quiz}")
    find('.question [aria-pressed="false"]').click()
    assert find('.question [aria-pressed="true"]').is_displayed()

    old_firefox.get(f"{site.url}/compare/predict/?view=two-ways&way=hand")
    assert "fell from" in find(".predict-verdict:not(:empty)").text

    # The fixture fails the test if a script on any of these pages throws.
    for listing, links in [("compare/", "main .tabs a"), ("lessons/", "main a[href^='/lessons/']")]:
        old_firefox.get(f"{site.url}/{listing}")
        urls = {a.get_attribute("href") for a in old_firefox.find_elements(By.CSS_SELECTOR, links)}
        assert len(urls) >= 4
        for url in urls:
            old_firefox.get(url)


def test_letters_are_found_without_the_browsers_segmenter(page):
    page.add_init_script("delete Intl.Segmenter")
    page.goto("/")
    script = "text => new Intl.Segmenter().segment(text).map((each) => each.segment)"
    assert page.evaluate(script, "".join(LETTERS)) == LETTERS


def test_a_browser_that_is_too_old_is_told_so(page):
    def without_the_feature(route):
        styles = route.fetch().text().replace("animation-composition", "not-yet-invented")
        route.fulfill(body=styles, content_type="text/css")

    page.goto("/")
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    page.route("**/layout.css", without_the_feature)
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_visible()


def test_no_style_is_lost_for_want_of_a_newer_colour_function():
    """A text's `color` may be mixed: where that fails, it is inherited."""
    sheets = list(CHECKOUT.glob("*/static/**/*.css"))
    newer = re.compile(r"light-dark\(|(?<!\scolor: )color-mix\(")
    assert sheets
    assert [sheet.name for sheet in sheets if newer.search(sheet.read_text())] == []
