from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.harness.browser import assert_accessible, follow
from tokenizers_app.jobs.heartbeat import beat
from tokenizers_app.models import TrainingRun
from tokenizers_app.runs.operations import start_run
from tokenizers_app.runs.settings import RunSettings


def test_only_admins_see_the_status(client, teacher):
    client.force_login(teacher)
    assert client.get("/admin/status/").status_code == 302


def test_the_status_names_what_is_missing_and_the_age_of_the_queue(client, admin, teacher, corpus):
    start_run(corpus, RunSettings(5), by=teacher)
    TrainingRun.objects.update(announced_at=timezone.now() - timedelta(minutes=7))
    beat("big-machine", ["long"])
    client.force_login(admin)

    page = client.get("/admin/status/").text

    assert "No worker is taking short jobs" in page
    assert "No worker is taking long jobs" not in page
    assert "No scheduler is running" in page
    assert "7\xa0minutes ago" in page
    assert "big-machine" in page


@pytest.mark.database
def test_the_admin_leads_to_the_status_of_a_real_site(site, new_page):
    page = new_page(site, site.user("admin"))
    page.goto("/admin/")
    follow(page.get_by_role("link", name="Site status"))
    expect(page.get_by_role("row", name="sweeping")).to_be_visible()
    expect(page.get_by_text(", up")).to_be_visible()
    assert_accessible(page)
