import pytest
import tokenizers
from playwright.sync_api import expect

from tests import real_tokenizers as real
from tests.harness.browser import assert_accessible, follow


@pytest.mark.database
def test_a_class_sets_its_tokenizer_beside_gpt2_and_bert(site, new_page):
    bert_file = real.model_file(real.BERT)
    real.model_file(real.GPT2)
    teacher = site.user()
    ours = teacher.api.train("the thunder and the thundercat " * 3, merges=20)["tokenizer"]
    page = new_page(site, teacher)

    page.goto("/tokenizers/")
    follow(page.get_by_role("link", name="Import one"))
    assert_accessible(page)
    page.get_by_label("Or name any model").fill(real.GPT2)
    follow(page.get_by_role("button", name="Fetch"), timeout=60_000)
    expect(page.get_by_role("heading", level=1)).to_contain_text("GPT-2")
    gpt2 = page.url.split("/")[-2]

    page.get_by_text("Download it").click()
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="tokenizer.json").click()
    assert download.value.suggested_filename == "gpt-2.tokenizer.json"
    assert tokenizers.Tokenizer.from_file(str(download.value.path())).encode("hello").ids == [31373]

    page.goto("/tokenizers/import/")
    page.get_by_label("Files:").set_input_files(bert_file)
    page.get_by_label("Name:").fill("BERT")
    follow(page.get_by_role("button", name="Import"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("BERT")
    bert = page.url.split("/")[-2]

    page.goto(f"/compare/?t={ours}&t={gpt2}&t={bert}&text=a+thundercat")
    for shown in ("18355", "##cat"):
        expect(page.get_by_text(shown).first).to_be_visible()
    expect(page.get_by_role("slider")).to_have_count(2)
