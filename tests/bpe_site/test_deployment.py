"""docs/deployment.md from start to end: PostgreSQL, Redis, gunicorn, and nginx with TLS.

PgBouncer stands before the database here. The tests in `tests/faults/` go without it.
"""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from bpe_site.overload import LONGEST_WAIT_SECONDS
from tests.harness.accounts import Api
from tests.harness.nginx import Nginx
from tests.harness.quiz import RESPONSE, next_ticket, share_quiz
from tests.harness.school import GUNICORN, School
from tests.harness.services import PgBouncer
from tests.harness.site import Site
from tests.harness.waiting import free_port, is_listening, wait_for

pytestmark = pytest.mark.full

KEPT = """
    from lessons.models import Answer
    from tokenizers_app.models import Merge
    result = [list(Answer.objects.values_list("response", flat=True)), Merge.objects.count()]
"""


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with (
        School(tmp_path_factory.mktemp("school")) as school,
        PgBouncer(school.postgresql) as pooler,
        Nginx(school.port) as nginx,
    ):
        school.nginx, school.pooler = nginx, pooler
        school.env["DATABASE_URL"] = pooler.url(school.env["DATABASE_URL"])
        school.env["BPE_SITE_URL"] = nginx.url
        yield school.start()


def through_nginx(school, token=None, nginx=None):
    nginx = nginx or school.nginx
    client = Api(nginx.url, token)
    client.verify = str(nginx.certificate)
    return client


def submit(client, url, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(url).text)[1]
    origin = {"Origin": client.root.removesuffix("/api/v1/")}
    return client.post(url, data={"csrfmiddlewaretoken": token, **fields}, headers=origin)


def quiz_for(student, teacher):
    classroom = teacher.create("classes/", name="7B")
    student.post("classes/join/", json={"code": classroom["join_code"]}).raise_for_status()
    return share_quiz(teacher, classroom)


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


def test_the_pooler_takes_a_sessions_state_away(school):
    """Or the tests beside this one would show nothing about it."""
    with psycopg.connect(school.env["DATABASE_URL"], autocommit=True) as connection:
        connection.execute("DECLARE kept CURSOR WITH HOLD FOR SELECT 1")
        with pytest.raises(psycopg.errors.InvalidCursorName):
            connection.execute("FETCH kept")


def test_a_class_works_and_is_backed_up_and_restored_through_the_pooler(school, tmp_path):
    teacher = through_nginx(school, school.user().token)
    student = through_nginx(school, school.user("student").token)
    text = "low lower newest " * 1000
    corpus = teacher.post("corpora/", data={"name": "Words"}, files={"file": ("a.txt", text)})
    run = teacher.create("runs/", corpus=corpus.json()["id"], merges=20)
    tokenizer = teacher.settled(f"runs/{run['id']}/")["tokenizer"]
    for _ in range(7):  # left alone, psycopg prepares a query once it has run five times
        asked = {"text": " lower", "tokenizers": [{"id": tokenizer}]}
        assert teacher.post("compare/", json=asked).json()["results"][0]["token_count"] == 1

    quiz = quiz_for(student, teacher)
    student.create(f"{quiz}answers/", ticket=next_ticket(student, quiz), response=RESPONSE)
    # It looks for lessons that name the tokenizer, with `QuerySet.iterator`.
    assert teacher.delete(f"tokenizers/{tokenizer}/").status_code == 204

    school.run("backup", tmp_path / "backup.zip")
    url = school.pooler.url(school.postgresql.new_database())
    with Site(tmp_path / "copy", DATABASE_URL=url) as copy:
        copy.run("restore", tmp_path / "backup.zip")
        assert copy.python(KEPT) == school.python(KEPT)
        assert RESPONSE in copy.python(KEPT)[0]
    assert "Traceback" not in school.log()


def test_a_standing_queue_is_turned_away_but_for_its_answers_and_the_site_recovers(school):
    token, port = school.user("student").token, free_port()
    quiz = quiz_for(through_nginx(school, token), through_nginx(school, school.user().token))
    web = school.spawn(*GUNICORN, f"--bind=127.0.0.1:{port}", "--workers=1", BPE_RUSH_SECONDS="0")
    wait_for(lambda: is_listening(port) and web.children(), "gunicorn")

    def queued():
        return sum(each.raddr[1:] == (port,) and each.status == "ESTABLISHED" for each in sockets())

    def sockets():
        return [each for worker in nginx.process.children() for each in worker.net_connections()]

    with Nginx(port) as nginx, ThreadPoolExecutor() as pool:
        reader, writer = (through_nginx(school, token, nginx) for _ in range(2))
        wait_for(lambda: reader.get("answers/").ok, "the first answer")
        sent = {"ticket": next_ticket(through_nginx(school, token), quiz), "response": RESPONSE}
        [process] = web.children()
        process.suspend()
        try:
            reading = pool.submit(reader.get, "answers/")
            answering = pool.submit(writer.post, f"{quiz}answers/", json=sent)
            wait_for(lambda: queued() == 2, "the queue")
            time.sleep(LONGEST_WAIT_SECONDS + 0.1)
        finally:
            process.resume()

        assert (reading.result().status_code, answering.result().status_code) == (503, 201)
        assert int(reading.result().headers["Retry-After"]) > 0
        kept = wait_for(lambda: reader.get("answers/").json().get("results"), "the recovery")
        assert [each["id"] for each in kept] == [answering.result().json()["answer"]["id"]]


def test_gpt2_has_a_server_of_its_own_and_gunicorn_stands_in_for_it(school):
    token, route = school.user().token, "language-models/gpt2/predict/"
    assert "detail" in through_nginx(school, token).post(route).json()
    with Nginx(free_port()) as nginx:  # with no gunicorn behind it
        server = school.spawn(*school.command, "serve-gpt2", "--port", str(nginx.gpt2_port))
        wait_for(lambda: is_listening(nginx.gpt2_port), "serve-gpt2")
        client = through_nginx(school, token, nginx)
        assert (client.post(route).status_code, client.get("me/").status_code) == (404, 502)
        server.terminate()
