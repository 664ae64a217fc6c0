"""A stand-in for Hugging Face and tiktoken's download site, on loopback."""

import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    """Answers as huggingface.co does: 401 for a model it does not know, 404 for a missing file."""

    def do_HEAD(self):
        if self.server.refusal:
            return self._answer(self.server.refusal, {}, b"<h1>Blocked</h1>")
        model, _, filename = self.path.lstrip("/").partition("/resolve/")
        files = self.server.models.get(model)
        body = (files or {}).get(filename.partition("/")[2])
        if files is None:
            return self._answer(401, {"X-Error-Message": "Invalid username or password."})
        if model.endswith("gated"):
            return self._answer(401, {"X-Error-Code": "GatedRepo"})
        commit = {"X-Repo-Commit": "a" * 40}
        if body is None:
            return self._answer(404, commit | {"X-Error-Code": "EntryNotFound"})
        return self._answer(200, commit | {"ETag": f'"{hashlib.sha1(body).hexdigest()}"'}, body)

    do_GET = do_CONNECT = do_HEAD

    def _answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(self._sent_of(body))

    def _sent_of(self, body):
        return body[: len(body) // 2] if self.path.endswith(tuple(self.server.breaking)) else body

    def log_message(self, *_):
        pass


@contextmanager
def serving(models, refusal=None, breaking=()):
    """Yields the server's address.

    `models` maps each name to its files. `refusal` is a status with which to answer everything.
    The files that are named in `breaking` break off halfway.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.models, server.refusal, server.breaking = models, refusal, breaking
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def use_hub(monkeypatch, address, cache):
    """Points this process's Hugging Face client at `address`, with no token."""
    from huggingface_hub import constants

    template = address + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(cache))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
