"""The run's page in Chromium. Runs are held back, and moved on by the test itself."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import assert_accessible, follow

HELD_RUN = """
    from tokenizers_app.models import Corpus, TrainingRun
    corpus = Corpus.objects.get(pk=corpus_id)
    result = TrainingRun.objects.create(
        name="Held", owner=corpus.owner, corpus=corpus, waiting=True,
        merges=300, split="gpt2", min_count=2, lowercase=False, normalize="none",
    ).pk
"""
HALF_WAY = """
    from tokenizers_app.models import TrainingRun
    merge = {"rank": 149, "left_hex": "20", "right_hex": "3c62", "hex": "203c62", "count": 77}
    result = TrainingRun.objects.filter(pk=pk).update(
        state="running", waiting=False, phase="merging", progress=0.7, merges_done=150,
        latest_merges=[merge],
    )
"""


@pytest.fixture
def held(site, new_page):
    teacher = site.user()
    corpus = teacher.api.create("corpora/", name="Cows", text="moo moo")
    pk = site.python(HELD_RUN, corpus_id=corpus["id"])
    page = new_page(site, teacher)
    page.goto(f"/runs/{pk}/")
    return page, pk


def test_progress_and_the_latest_merges_arrive_without_a_reload(site, held):
    page, pk = held
    expect(page.get_by_text("Waiting for the corpus")).to_be_visible()
    site.python(HALF_WAY, pk=pk)
    expect(page.get_by_text("Merging: 150 of up to 300")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.700")
    expect(page.get_by_role("row").last).to_contain_text("▁<b")
    assert_accessible(page)


@pytest.mark.database
def test_a_run_is_cancelled_and_then_retried_by_a_worker(held):
    page, _ = held
    follow(page.get_by_role("button", name="Cancel"))
    follow(page.get_by_role("button", name="Retry"))
    expect(page.get_by_text("no pair appears twice after 2 merges")).to_be_visible()
    follow(page.get_by_role("link", name="See its merges"))
    expect(page.get_by_role("heading", name="Merges, in the order learned")).to_be_visible()
    assert_accessible(page)
