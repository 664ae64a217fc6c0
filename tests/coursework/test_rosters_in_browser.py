from playwright.sync_api import expect

from tests.harness.browser import assert_accessible, follow


def test_a_teacher_corrects_the_guess_and_sees_the_result_before_importing(site, new_page):
    teacher = site.user()
    classroom = teacher.api.post("classes/", json={"name": "7B"}).json()["id"]
    page = new_page(site, teacher)
    page.goto(f"/classes/{classroom}/roster/")
    content = "Name;Called;Set\nLópez;Ana;7B\n".encode("utf-16")
    file = {"name": "7B.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[name=file]").set_input_files(file)
    follow(page.get_by_role("button", name="Read the roster"))
    assert_accessible(page)
    for number, role in enumerate(["Surname", "First name", "Section"], 1):
        page.get_by_label(f"Column {number}").select_option(role)
    expect(page.get_by_role("button", name="Import the roster")).to_be_hidden()
    follow(page.get_by_role("button", name="Show what this gives"))
    expect(page.get_by_role("row", name="Ana López 7B new")).to_be_visible()
    follow(page.get_by_role("button", name="Import the roster"))
    expect(page.get_by_text("ana.lopez")).to_be_visible()
