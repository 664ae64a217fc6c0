import pytest
from django.http import HttpResponse

from bpe_site.middleware import client_address


@pytest.mark.parametrize(
    ("proxies", "forwarded", "expected"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1", "192.0.2.1"),
        (1, "198.51.100.66, 192.0.2.1", "192.0.2.1"),
        (2, "198.51.100.66, 192.0.2.1, 203.0.113.7", "192.0.2.1"),
        (1, "2001:DB8::1", "2001:db8::1"),
        (2, "192.0.2.1", "127.0.0.1"),
        (1, "not an address", "127.0.0.1"),
        (1, "", "127.0.0.1"),
    ],
)
def test_only_our_own_proxies_are_believed(rf, settings, proxies, forwarded, expected):
    settings.BPE_PROXIES = proxies
    view = client_address(lambda request: HttpResponse(request.META["REMOTE_ADDR"]))
    assert view(rf.get("/", headers={"X-Forwarded-For": forwarded})).text == expected


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/api/docs/", "/no-such-page/"])
def test_every_page_forbids_inline_and_foreign_scripts(client, db, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert set(policy.split("; ")) == {
        *(f"{name} 'self'" for name in ("default-src", "script-src", "style-src", "form-action")),
        *(f"{name} 'none'" for name in ("object-src", "base-uri", "frame-ancestors")),
        "img-src 'self' data: blob:",
    }
    assert "unsafe" not in policy


def test_the_api_docs_and_the_admin_work_under_the_policy(site, new_page):
    page = new_page(site, site.user("admin"))
    page.goto("/api/docs/")
    page.get_by_placeholder("Filter by tag").fill("api-tokens")  # only routes in view are drawn
    page.get_by_role("link", name="/api/v1/answers/").first.wait_for(state="detached")
    page.get_by_role("link", name="/api/v1/api-tokens/").first.click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.locator(".live-responses-table").get_by_text('"prefix"').wait_for()

    page.goto("/admin/tokenizers_app/tokenizer/")
    page.locator("#action-toggle").check()
    page.locator("tr.selected").first.wait_for()


def test_a_browser_asks_whether_a_static_file_has_changed(site):
    api = site.user().api
    first = api.get(f"{site.url}/static/site/page.js")
    assert "max-age=0" in first.headers["Cache-Control"]
    assert api.get(first.url, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize("address", ["?q=a%00b", "a%00b/change/"])
def test_the_admin_refuses_nul_in_an_address(client, admin, address):
    client.force_login(admin)
    assert client.get(f"/admin/tokenizers_app/tokenizer/{address}").status_code == 400


def test_a_post_without_the_last_slash_is_redirected_as_a_post(api):
    response = api.post("corpora", {"name": "Words", "text": "low"})
    assert (response.status_code, response["Location"]) == (308, "/api/v1/corpora/")


def test_a_body_over_the_limit_is_refused(api, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1000
    assert api.post("compare/", {"text": "a" * 1000}).status_code == 413
