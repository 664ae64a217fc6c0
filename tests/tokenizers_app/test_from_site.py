"""Loading a site's tokenizer into Python."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.comparisons.scenes import HUGS, store, word_piece_file
from tests.fixtures import api_as, make_tokenizer
from tests.harness.waiting import free_port
from tokenizers_app.bpe import TRAINABLE, TokenizerError
from tokenizers_app.bpe.formats import File, export, from_site, import_files
from tokenizers_app.engines import engine_for

TEXT = "hugs a pun, <s> lowest é"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.heard.append((self.path, self.headers["Authorization"]))
        status, headers, body = self.server.answer(self.path)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    """Starts a server on loopback that gives `answer(path)`, and notes each request in `heard`."""
    servers = []

    def start(answer):
        server = HTTPServer(("127.0.0.1", 0), Handler)
        server.answer, server.heard = answer, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def definition_of(tokenizer):
    body = api_as(tokenizer.owner).get(f"tokenizers/{tokenizer.pk}/definition/").content
    return lambda path: (200, {}, body)


def test_every_kind_arrives_as_the_site_has_it(teacher, serve):
    settings = {"special_tokens": ("<s>",), "lowercase": True}
    kinds = [make_tokenizer(teacher, HUGS, 6, algorithm=one, **settings) for one in TRAINABLE]
    for data in (word_piece_file(), export(engine_for(kinds[0]), "huggingface").data):
        kinds.append(store(import_files([File("tokenizer.json", data)])))
    for tokenizer in kinds:
        loaded = from_site(f"{serve(definition_of(tokenizer)).url}/tokenizers/{tokenizer.pk}/")
        original = engine_for(tokenizer)
        assert (loaded.steps, loaded.rounds) == (original.steps, original.rounds)
        assert loaded.facts() == original.facts()
        for merges in (0, 1, None):
            assert loaded.tokens(TEXT, merges, True) == original.tokens(TEXT, merges, True)


def test_either_address_of_a_tokenizer_will_do(tokenizer, serve):
    site = serve(definition_of(tokenizer))
    for path in ("/tokenizers/abc", "/tokenizers/abc/?page=2#top", "/api/v1/tokenizers/abc/ "):
        from_site(site.url + path, "key\n")
    assert site.heard == [("/api/v1/tokenizers/abc/definition/", "Token key")] * 3


def test_the_token_follows_a_redirect_only_within_its_site(serve):
    other = serve(lambda path: (404, {}, b""))
    site = serve(lambda path: (302, {"Location": other.url if path == "/on" else "/on"}, b""))
    with pytest.raises(TokenizerError, match=f"redirects to {other.url}"):
        from_site(f"{site.url}/tokenizers/abc/", "key")
    assert [token for _, token in site.heard + other.heard] == ["Token key", "Token key", None]


@pytest.mark.parametrize(
    ("status", "body", "token", "reason"),
    [
        (404, b"", None, "pass your API token"),
        (404, b"", "key", "not shared with this token's account"),
        (401, b"", "key", "does not know this token"),
        (429, b"", None, "is busy"),
        (500, b"", None, "error 500"),
        (200, b"<h1>Sign in</h1>", None, "not a tokenizer"),
        (200, b'{"steps": [[1]]}', None, "not a tokenizer"),
        (200, b'{"kind": "x", "spec": {"format": 1}, "steps": [], "source": ""}', None, "Upgrade"),
        (200, b"", "two\nlines", "not an API token"),
    ],
)
def test_a_refusal_says_what_to_do(serve, status, body, token, reason):
    with pytest.raises(TokenizerError, match=reason):
        from_site(f"{serve(lambda path: (status, {}, body)).url}/tokenizers/abc/", token)


@pytest.mark.parametrize("address", ["abc", "file:///tokenizers/abc/", "http://127.0.0.1/compare/"])
def test_another_address_is_refused(address):
    with pytest.raises(TokenizerError, match="not a tokenizer's address"):
        from_site(address)


def test_a_site_that_is_not_running_is_named():
    with pytest.raises(TokenizerError, match="cannot be reached"):
        from_site(f"http://127.0.0.1:{free_port()}/tokenizers/abc/")
