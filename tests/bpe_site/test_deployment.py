"""docs/deployment.md from start to end: PostgreSQL, Redis, gunicorn, and nginx with TLS."""

import re

import pytest

from tests.harness.accounts import Api
from tests.harness.nginx import Nginx
from tests.harness.school import School

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with School(tmp_path_factory.mktemp("school")) as school, Nginx(school.port) as nginx:
        school.nginx = nginx
        school.env["BPE_SITE_URL"] = nginx.url
        yield school.start()


def through_nginx(school, token=None):
    client = Api(school.nginx.url, token)
    client.verify = str(school.nginx.certificate)
    return client


def submit(client, url, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(url).text)[1]
    origin = {"Origin": client.root.removesuffix("/api/v1/")}
    return client.post(url, data={"csrfmiddlewaretoken": token, **fields}, headers=origin)


def test_the_deployment_check_is_clean(school):
    assert "no issues (0 silenced)" in school.run("check", "--deploy").stdout


def test_plain_http_is_sent_to_https(school):
    answer = Api(school.url).get(
        f"http://127.0.0.1:{school.nginx.http_port}/", allow_redirects=False
    )
    assert answer.headers["Location"].startswith("https://")


def test_the_first_teacher_signs_up_trains_and_sees_that_all_is_well(school):
    client = through_nginx(school)
    link = re.search(r"works once\): (\S+)", school.prepared)[1]
    password = "a long test password"

    home = submit(client, link, username="first", password1=password, password2=password)

    assert "max-age=31536000" in home.headers["Strict-Transport-Security"]
    assert {cookie.name for cookie in client.cookies if cookie.secure} >= {"sessionid", "csrftoken"}
    assert "Everything is running" in client.get(f"{school.nginx.url}/admin/status/").text
    assert (
        client.get(f"{school.nginx.url}/static/site/page.js").headers["Content-Encoding"] == "gzip"
    )

    api = through_nginx(school, school.user().token)
    run = api.train("low lower lowest " * 200_000, merges=5)
    assert run["merges_done"] == 5
    assert api.read("tokenizers/", limit=1)["next"].startswith(school.nginx.url)
