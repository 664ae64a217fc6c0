"""Large requests and large answers, as their senders and the rest of the room meet them."""

import json
import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
import requests
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from waitress import wasyncore
from waitress.server import create_server

from bpe_common import costs, streaming
from bpe_site.serving import sharing
from classrooms.accounts.hashing import PatientHasher
from classrooms.api_tokens import create_api_token
from tests.fixtures import api_as
from tests.harness.accounts import Api
from tests.harness.waiting import wait_for
from tests.school import browser_as
from tokenizers_app.models import Tokenizer


@pytest.fixture
def public(tokenizer):
    Tokenizer.objects.update(is_public=True)
    return tokenizer.pk


def test_a_repeater_gets_a_429_and_a_class_at_its_address_does_not(
    public, settings, tmp_path, client, monkeypatch
):
    monkeypatch.setattr("bpe_common.turns._SHARE", 1e-6)  # so that nothing is earned back
    settings.BPE_DATA_DIR, settings.BPE_RATION_SECONDS = tmp_path, 0.001
    lanes = [{"id": public}] * 6
    dear, pasted = ({"text": "a " * words, "tokenizers": lanes} for words in (20_000, 5_000))
    assert api_as().post("compare/traces/", dear).status_code == 200

    by_script = api_as().post("compare/traces/", dear)
    by_page = client.get("/compare/", {"text": dear["text"], "t": [public] * 6})
    for refusal in (by_script, by_page):
        assert refusal.status_code == 429
        assert f"Try again in {refusal['Retry-After']} s" in refusal.text
    assert api_as().post("compare/traces/", pasted).status_code == 200
    assert api_as().post("compare/traces/", dear, REMOTE_ADDR="192.0.2.1").status_code == 200


def test_an_answer_that_goes_through_a_file_is_whole(public, monkeypatch, client):
    monkeypatch.setattr(streaming, "_IN_MEMORY_BYTES", 1_000)
    text = '</script> "lowest" \0 é' * 300

    def read(path, **fields):
        response = api_as().post(path, fields)
        assert response.streaming
        return json.loads(response.getvalue())

    [lane] = read("compare/", text=text, tokenizers=[{"id": public}])["results"]
    assert b"".join(bytes.fromhex(token["hex"]) for token in lane["tokens"]) == text.encode()
    # The first é is cut in two by the batches in which ids are decoded.
    spelled = "a" * 999 + "é" + text
    assert read(f"tokenizers/{public}/decode/", ids=list(spelled.encode())) == {"text": spelled}
    page = client.get("/compare/", {"text": text, "t": public}).getvalue().decode()
    state = json.loads(re.search(r'id="comparison"[^>]*>(.*?)</script>', page)[1])
    assert [leaf[0] for leaf in state["lanes"][0]["trace"]["leaves"]] == list(text.encode())


def test_a_figure_draws_the_start_of_a_long_text_and_counts_all_of_it(public):
    asked = {"tokenizer": public, "text": "z" * 8_250, "figures": ["tokens", "ids", "count"]}
    tokens, ids, count = json.loads(api_as().post("lessons/figures/", asked).getvalue())["figures"]
    assert (tokens.count('class="token '), ids.count("122"), count) == (8_000, 8_000, "8,250")
    assert tokens.endswith("… and 250 more tokens")


def test_only_those_who_may_store_a_long_text_may_send_one(room, ana, teacher):
    def paste(user, megabytes):
        key = {"Authorization": f"Token {create_api_token(user, 'test')}"} if user else {}
        sent = {"name": "", "text": "a" * megabytes * 10**6}
        return browser_as().post("/api/v1/corpora/", sent, "application/json", headers=key)

    # A 400 is for the missing name, so the body was read.
    assert [paste(user, 6).status_code for user in (None, ana.user, teacher)] == [413, 413, 400]
    room.change(students_may_train=True)
    assert [paste(ana.user, size).status_code for size in (6, 16)] == [400, 413]
    form = {"name": "", "text": "a" * 6 * 10**6}
    assert browser_as(teacher).post("/corpora/new/", form).status_code == 400
    assert "without signing in" in browser_as().post("/corpora/new/", form).text


def test_commas_in_a_text_are_not_counted_as_values(public):
    text = '[{\\",' * 10_000
    assert api_as().post(f"tokenizers/{public}/encode/", {"text": text}).status_code == 200
    refusal = api_as().post(f"tokenizers/{public}/encode/", {"text": "", "more": [0] * 6_000})
    assert "over 5,000 values" in refusal.json()["detail"]


@contextmanager
def one_thread(application, monkeypatch):
    """The address of a server that shares as `serve` does, but has a single thread."""
    sockets = {}
    server = create_server(application, sockets, listen="127.0.0.1:0", threads=1)
    server.channel_class = sharing.Connection
    stand_in = sharing.Threads(server.task_dispatcher, 1).stand_in
    monkeypatch.setattr(costs, "server", costs.Server(stand_in=stand_in))
    running = threading.Thread(target=server.run, daemon=True)
    running.start()
    try:
        yield server, ("127.0.0.1", int(server.effective_port))
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(sockets))
        running.join()


def test_thirty_passwords_being_hashed_hold_no_thread(monkeypatch):
    arrived, may_finish = [], threading.Event()
    monkeypatch.setattr(PBKDF2PasswordHasher, "encode", lambda *_: may_finish.wait(60))

    def application(environ, start_response):
        if environ["PATH_INFO"] == "/join":
            arrived.append(True)
            PatientHasher().encode("a password", "salt")
        start_response("200 OK", [])
        return [b"done"]

    with one_thread(application, monkeypatch) as (_, (host, port)), ThreadPoolExecutor(30) as pool:
        url = f"http://{host}:{port}"
        joins = [pool.submit(Api(url).get, f"{url}/join") for _ in range(30)]
        wait_for(lambda: len(arrived) == 30, "the class to arrive", 30)
        assert Api(url).get(f"{url}/compare", timeout=20).text == "done"
        may_finish.set()
        assert [join.result().text for join in joins] == ["done"] * 30


def test_a_reader_who_has_paused_for_long_is_dropped(monkeypatch):
    def application(environ, start_response):
        start_response("200 OK", [])
        return [bytes(15 * 2**20)]

    with (
        one_thread(application, monkeypatch) as (server, address),
        socket.create_connection(address) as reader,
    ):
        reader.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert reader.recv(12) == b"HTTP/1.1 200"
        assert len(server.active_channels) == 1
        monkeypatch.setattr(sharing, "PAUSE_SECONDS", 0)
        wait_for(lambda: not server.active_channels, "the reader to be dropped", 30)


def test_thirty_paused_downloads_leave_the_site_answering(site):
    api, text = site.user().api, "All work and no play. " * 1_100_000
    corpus = api.create("corpora/", name="Long", text=text)["id"]
    with ExitStack() as stack:
        browser = stack.enter_context(requests.Session())
        browser.trust_env, browser.headers = False, api.headers
        address = f"{api.root}corpora/{corpus}/text/"
        paused = [
            stack.enter_context(browser.get(address, stream=True, timeout=60)) for _ in range(30)
        ]
        assert {each.status_code for each in paused} == {200}
        assert api.read(f"corpora/{corpus}/")["name"] == "Long"
        assert paused[0].text == text
    api.delete(f"corpora/{corpus}/")
