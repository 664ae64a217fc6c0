"""What was typed or chosen outlasts a reload and signing in, and a tap shows its result."""

from playwright.sync_api import expect

from tests.comparisons.browser.lanes import PHONE, button, chips, lane
from tests.comparisons.scenes import address
from tests.harness.browser import follow


def test_the_home_page_keeps_its_text_and_sliders_through_a_reload(page):
    page.goto("/")
    slider, box = lane(page, 1).get_by_role("slider"), page.get_by_label("Text to split")
    slider.press("Home")
    box.fill("Grüße")
    page.reload()
    expect(box).to_have_value("Grüße")
    expect(chips(page, 1)).to_have_count(7)  # its bytes
    page.goto("/lessons/")
    follow(page.get_by_role("link", name="BPE Classroom, home"))
    expect(box).to_have_value("Puff saw an unbelievable thundercat")


def test_an_experiment_keeps_its_design_through_a_reload_and_is_kept_once(site, new_page):
    teacher = site.user()
    page = new_page(site, teacher)
    page.goto("/compare/experiments/")
    typed = {
        "Text for each one to split": "Moo",
        "Merges": "7",
        "Name (optional)": "Mine",
        "Percentages of the text": "30, 60",
    }
    page.get_by_label("Split rule", exact=True).select_option("whitespace")
    for label, value in typed.items():
        page.get_by_label(label, exact=True).fill(value)
    page.reload()
    for label, value in (typed | {"Split rule": "whitespace"}).items():
        expect(page.get_by_label(label, exact=True)).to_have_value(value)
    expect(page.locator(".measure-lane")).to_have_count(2)

    page.route(
        "**/api/v1/experiments/", lambda route: route.fetch() and route.fulfill(status=429), times=1
    )
    button(page, "Train in full and keep").click()
    expect(page.get_by_text("could not answer")).to_be_visible()
    follow(button(page, "Train in full and keep"))
    assert [one["name"] for one in teacher.api.read("experiments/")["results"]] == ["Mine"]


def test_signing_in_for_a_short_link_comes_back_to_a_long_text(page, owner, starter):
    text = "Съешь ещё этих мягких булок. " * 40
    page.goto(address("Hi", f"{starter['stories-ru']}:9", view="keep"))
    page.get_by_label("Text to split").fill(text)
    follow(page.get_by_role("link", name="Sign in to make one"))
    for password in ("a wrong one", owner.password):
        page.get_by_label("Username").fill(owner.name)
        page.get_by_label("Password").fill(password)
        follow(button(page, "Sign in"))
    expect(page.get_by_label("Text to split")).to_have_value(text)
    expect(button(page, "Make a short link")).to_be_visible()
    assert f"t={starter['stories-ru']}:9" in page.url.replace("%3A", ":")


def test_on_a_phone_a_tapped_token_and_its_tree_are_both_in_sight(compare, words):
    page = compare("lowest newer " * 100, words, words, context=PHONE)
    for number, at in ((0, 2), (0, 60), (1, 30), (1, -1)):
        chip = chips(page, number).nth(at)
        chip.evaluate("(chip) => chip.scrollIntoView({block: 'start'})")
        chip.tap()
        expect(page.locator(".inspector-title").first).to_be_in_viewport(ratio=1)
        expect(chip).to_be_in_viewport(ratio=0.9)
        token, tree = chip.bounding_box(), page.locator(".inspector").bounding_box()
        assert token["y"] + token["height"] <= tree["y"]
