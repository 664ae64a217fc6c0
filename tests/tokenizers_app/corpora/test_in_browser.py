import re

import pytest
from playwright.sync_api import expect

from tests.harness.browser import assert_accessible, follow, wait_for_corpus
from tests.tokenizers_app.readers.samples import PNG, story, xlsx, zipped


@pytest.fixture
def form(site, new_page):
    page = new_page(site, site.user())
    page.goto("/corpora/new/")
    expect(page.get_by_text("Drop files or a folder here")).to_be_visible()
    return page


def choose(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[name=file]").set_input_files(file)


def drop(page, path):
    """A real drag from the desktop, so that the page gets folders as the browser gives them."""
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 300, "data": data})


@pytest.mark.database
def test_a_dropped_folder_gets_a_line_for_each_file(form, tmp_path):
    folder = tmp_path / "Year 7"
    (folder / "essays").mkdir(parents=True)
    for number in range(120):
        (folder / "essays" / f"{number}.txt").write_text(f"Essay {number} is about a cloud.")
    (folder / "a.zip").write_bytes(zipped({"photo.png": PNG}))
    (folder / "Thumbs.db").write_bytes(b"x")
    drop(form, folder)
    expect(form.get_by_role("status")).to_contain_text("122 files")
    expect(form.get_by_label("Name")).to_have_value("Year 7")
    assert_accessible(form)
    form.get_by_role("button", name="Add corpus").click()
    wait_for_corpus(form)
    expect(form.get_by_label("Files by outcome")).to_have_text(
        re.compile(r"120 read\s*1 skipped\s*1 refused")
    )
    follow(form.get_by_role("link", name="See why"))
    expect(form.locator(".files > li")).to_contain_text(["This is an image"])
    form.get_by_role("searchbox").fill("essay 119")
    form.keyboard.press("Enter")
    expect(form.locator(".hits mark")).to_have_text(["Essay 119"])
    assert_accessible(form)
    follow(form.locator(".hits a"))
    expect(form.get_by_role("heading", level=1)).to_have_text("Year 7/essays/119.txt")


@pytest.mark.database
def test_an_encoding_is_picked_by_its_preview(form):
    choose(form, "short.txt", "un café".encode("cp1252"))
    form.get_by_role("button", name="Add corpus").click()
    wait_for_corpus(form)
    follow(form.get_by_role("link", name="Check the encoding"))
    assert_accessible(form)
    form.get_by_label(re.compile(r"Windows-1251\)\s+un cafй")).check()
    follow(form.get_by_role("button", name="Read it this way"))
    expect(form.get_by_role("heading", name="Chunk frequencies")).to_be_visible()
    expect(form.locator(".excerpt")).to_have_text("un cafй")


@pytest.mark.database
def test_a_column_is_picked_by_its_preview(form):
    rows = [
        ["English", "Russian"],
        *zip(*(story(x).splitlines()[:5] for x in ("en", "ru")), strict=True),
    ]
    choose(form, "answers.xlsx", xlsx(Sheet=rows))
    form.get_by_role("button", name="Add corpus").click()
    wait_for_corpus(form)
    follow(form.get_by_role("link", name="Pick column"))
    assert_accessible(form)
    english = form.get_by_role("cell", name="Puff and the Thunder")
    expect(english).to_have_css("text-decoration-line", "line-through")
    form.get_by_label("Column 1").select_option("Text")
    form.get_by_label("Column 2").select_option("Nothing")
    expect(english).to_have_css("text-decoration-line", "none")
    follow(form.get_by_role("button", name="Read it this way"))
    expect(form.locator(".excerpt")).to_contain_text("Puff was a small, round cloud")


def test_a_refusal_keeps_the_name_and_the_files(form):
    form.get_by_label("Name").fill("Photos")
    choose(form, "cat.png", PNG)
    form.get_by_role("button", name="Add corpus").click()
    expect(form.get_by_role("alert")).to_contain_text("cat.png: This is an image")
    expect(form.get_by_label("Name")).to_have_value("Photos")
    expect(form.get_by_role("button", name="Leave out cat.png")).to_be_visible()


def test_a_slow_upload_shows_progress_and_can_be_cancelled(form):
    devtools = form.context.new_cdp_session(form)
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 100_000}
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", slow)
    choose(form, "long.txt", b"a cloud " * 500_000)
    form.get_by_role("button", name="Add corpus").click()
    expect(form.get_by_text(re.compile(r"Sending: [1-9]\d?%"))).to_be_visible()
    form.get_by_role("button", name="Cancel").click()
    expect(form.get_by_role("alert")).to_have_text("The upload is cancelled.")
    expect(form.get_by_role("button", name="Add corpus")).to_be_enabled()


def test_going_back_and_sending_the_same_upload_adds_it_once(form):
    uploads = []
    form.on("request", lambda sent: sent.method == "POST" and uploads.append(sent))
    # The page stays, and is then told that Back has returned to it.
    form.route(re.compile(r"(?<!v1)/corpora/\w{12}/$"), lambda route: route.fulfill(status=204))
    choose(form, "Twice.txt", b"Once upon a time")
    for _ in range(2):
        with form.expect_request(re.compile(r"/corpora/\w{12}/$")):
            form.locator("[data-upload]").evaluate("(form) => form.requestSubmit()")
        form.evaluate("() => dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    names = [one["name"] for one in form.request.get("/api/v1/corpora/").json()["results"]]
    assert (len(uploads), names.count("Twice")) == (2, 1)
