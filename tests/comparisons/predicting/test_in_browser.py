"""Models in Chromium, on a real site with its workers."""

import re

import pytest
from playwright.sync_api import expect

from tests.coursework.test_period import PHONE, open_link, press, train
from tests.harness.browser import assert_accessible
from tests.real_tokenizers import GPT2, model_file

# Each word after "The" settles the rest of its sentence.
PARAGRAPHS = ["The owl hoots at midnight. " * 30, "The eel hides among reeds. " * 60]


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_verdict(page, pattern):
    expect(page.locator(".predict-verdict")).to_have_text(re.compile(pattern))


def assert_fits_and_is_accessible(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert_accessible(page)


@pytest.mark.database
def test_a_class_corpus_becomes_a_model_that_writes_back_to_a_student(site, new_page):
    account = site.user()
    classroom = account.api.create("classes/", name="7B")
    address = f"/classes/{classroom['id']}/"
    for paragraph in PARAGRAPHS:
        writer = site.user("student")
        assert writer.api.post("classes/join/", json={"code": classroom["join_code"]}).ok
        student = new_page(site, writer, **PHONE)
        student.goto(address + "corpus/")
        student.get_by_label("Your paragraph").fill(paragraph)
        press(student, "Send it")
    teacher = new_page(site, account)
    teacher.goto(address + "corpus/")
    press(teacher, "Approve all 2")
    train(teacher, address, "Ours")
    teacher.goto(address + "corpus/")
    press(teacher, "Train a model")
    expect(teacher.get_by_role("button", name=re.compile("^Add ▁")).first).to_be_visible()
    assert_accessible(teacher)

    student.reload()
    open_link(student, "Try its model")
    box = student.get_by_label("Start a text")
    box.fill("among reeds. The eel")
    favourite = student.locator(".predict-row").first
    expect(favourite).to_have_accessible_name(re.compile("^Add ▁hides "))
    favourite.tap()
    expect(box).to_have_value("among reeds. The eel hides")
    tap(student, "Let it write")
    expect(box).to_have_value(re.compile(r"The eel hides among reeds\."))
    tap(student, "Stop")
    assert_fits_and_is_accessible(student)
    read = student.locator(".predict-read .token-stream .token-text").all_text_contents()
    assert len(read) < 60  # which it writes if it is not stopped
    assert "".join(read).replace("▁", " ") == box.input_value()
    tap(student, "Undo")
    expect(box).to_have_value("among reeds. The eel hides")


def test_a_stranger_tries_every_view_and_the_address_keeps_it(site, new_page):
    page = new_page(site, color_scheme="dark", **PHONE)
    page.goto("/compare/predict/")
    page.get_by_label("Start a text").fill("Puff was Z")
    page.locator(".predict-read .surprise-3", has_text="Z").focus()
    page.keyboard.press("Home")
    expect(page.locator(".predict-detail")).to_have_text(re.compile(r"gave Puff a .*%: .* bits"))

    tap(page, "Two ways")
    expect_verdict(page, r"▁small fell from \d+% to 0\.")
    tap(page, "Cut by hand")
    cut = page.locator(".predict-side").last.locator(".token-stream .token-text")
    expect(cut).to_have_text(["Puff", "▁w", "a", "s", "▁a"])
    tap(page, "Cut between a and s, gap 7")
    expect_verdict(page, r"stayed at \d+%\. Both sides give the model the same ids")
    tap(page, "Wrong tokenizer")
    expect(page.locator(".predict-mix-up")).to_contain_text("What it really read")
    expect(page.get_by_text("not comparable")).to_be_visible()
    assert_fits_and_is_accessible(page)
    # It spells English in single bytes, whose ids the two tokenizers share.
    page.get_by_label("Feed the model the ids of").select_option(label="Puff stories (Russian)")
    expect(page.locator(".predict-mix-up")).to_contain_text("Puff was a")
    expect(page.get_by_text("not comparable")).to_have_count(0)
    tap(page, "Another text")
    page.get_by_label("Your text").fill("Puff was a little")
    page.get_by_label("A second text").fill("So Puff was a little")
    expect_verdict(page, "stayed at .* only further back")
    page.get_by_label("Your text").fill("Z a")
    page.get_by_label("A second text").fill("and a")
    page.wait_for_url(re.compile(r"text=Z\+a&way=text&second=and\+a"))
    said = page.locator(".predict-verdict").inner_text()
    page.reload()
    expect(page.locator(".predict-verdict")).to_have_text(said, use_inner_text=True)

    tap(page, "Neighbours")
    page.get_by_label("Type a word").fill("cat")
    expect(page.get_by_text("Most like ▁cat")).to_be_visible()
    page.get_by_role("button", name=re.compile("^▁thunder .* similarity")).first.tap()
    expect(page.get_by_text("Most like ▁thunder")).to_be_visible()
    assert_fits_and_is_accessible(page)


def test_a_widget_asks_once_at_a_time_and_a_refusal_can_be_tried_again(page):
    page.goto("/compare/predict/")
    expect(page.get_by_role("button", name=re.compile("^Add ▁small"))).to_be_visible()
    held = []
    page.route("**/predict/", lambda route: held.append(route))
    for text in ("Puff", "Puff was", "Puff was a small"):
        page.get_by_label("Start a text").fill(text)
        page.wait_for_timeout(400)
    assert len(held) == 1
    with page.expect_request("**/predict/") as newest:
        held[0].continue_()
    assert newest.value.post_data_json["text"] == "Puff was a small"
    page.wait_for_timeout(100)
    held[1].fulfill(status=429, json={"detail": "The site is busy."})
    expect(page.get_by_text("The site is busy.")).to_be_visible()
    expect(page.locator(".predict-bars")).to_be_hidden()
    page.unroute("**/predict/")
    tap(page, "Try again")
    expect(page.locator(".predict-row").first).to_have_accessible_name(re.compile("^Add , "))
    expect(page.get_by_text("The site is busy.")).to_have_count(0)


def test_the_real_gpt2_is_thrown_by_a_space_and_knows_hello_from_its_id(new_site, new_page):
    weights = model_file(GPT2, "model.safetensors")
    site = new_site().serve()
    (site.data_dir / "models").mkdir()
    (site.data_dir / "models" / weights.name).symlink_to(weights)
    site.run("fetch-model", GPT2)
    page = new_page(site, site.user())
    page.goto("/compare/predict/")
    with page.expect_event("load"):
        page.get_by_label("Model", exact=True).select_option(label="GPT-2")
    expect(page.locator(".predict-row").first).to_have_accessible_name("Add ▁America 97%")
    expect(page.get_by_text("it does not write by itself")).to_be_visible()
    expect(page.get_by_role("button", name="Let it write")).to_have_count(0)
    page.get_by_label("Start a text").fill("word " * 300)
    expect(page.get_by_text("Shorten it")).to_be_visible()

    tap(page, "Two ways")
    expect_verdict(page, r"▁America fell from 97% to 0\.0012%.* invisible character, U\+00A0")
    assert_fits_and_is_accessible(page)
    tap(page, "Another text")
    page.get_by_label("Your text").fill("Thank you")
    page.get_by_label("A second text").fill("Thank you very much")
    expect_verdict(page, "rose from")

    tap(page, "Neighbours")
    alike, by_id = (page.locator(".predict-neighbours .predict-bars").nth(at) for at in (0, 1))
    expect(alike.get_by_role("button").first).to_have_accessible_name(
        "▁hello 23748, similarity 0.68"
    )
    expect(by_id.get_by_role("button", name="ffield 31374")).to_be_visible()
    expect(page.get_by_text("real embeddings")).to_be_visible()
