"""Using a site from inside its own process: the release when recording, and today's in tests."""

import io
import json
from datetime import datetime
from functools import partial
from unittest import mock
from zipfile import ZipFile

import openpyxl
from django.test import Client

from tokenizers_app.jobs.handlers import HANDLERS
from tokenizers_app.jobs.perform import perform_now


def clock_stopped_at(moment):
    """Sessions, invitations and deadlines then stand as they did, whatever today's date is."""
    return mock.patch("django.utils.timezone.now", partial(datetime.fromisoformat, moment))


def work():
    """Does what a worker would."""
    while jobs := [
        job for model in HANDLERS for job in model.objects.filter(state="queued", waiting=False)
    ]:
        for job in jobs:
            perform_now(job, worker="worker")


class Visitor:
    """Paths without a leading slash are the API's, where the token counts, and not the session."""

    def __init__(self, token="", session=""):
        self.token = token
        self.browser = Client(SERVER_NAME="localhost")
        self.browser.cookies["sessionid"] = session
        self.api = Client(SERVER_NAME="localhost")
        if token:
            self.api.defaults["HTTP_AUTHORIZATION"] = f"Token {token}"

    def send(self, method, path, fields=None):
        send = getattr(self.api, method.lower())
        is_json = method != "GET" and "file" not in (fields or {})
        options = {"content_type": "application/json"} if is_json else {}
        return send(f"/api/v1/{path}", fields or {}, **options)

    def do(self, method, path, /, **fields):
        response = self.send(method, path, fields)
        assert response.status_code < 300, (path, response.content)
        return _content(response)

    def get(self, path):
        return self.do("GET", path)

    def post(self, path, /, **fields):
        return self.do("POST", path, **fields)

    def submit(self, path, /, **fields):
        """Sends a page's form, which must be accepted."""
        response = self.browser.post(path, fields, follow=True)
        assert response.status_code == 200, (path, response.status_code)
        assert response.redirect_chain, (path, response.text)

    def sign_in(self, username, password):
        self.submit("/sign-in/", username=username, password=password)
        return self.browser.get("/api/v1/me/").json()["username"]

    def answer(self, lesson, key, response):
        questions = self.get(f"lessons/{lesson}/questions/")["results"]
        ticket = next(each["ticket"] for each in questions if each["key"] == key)
        return self.post(f"lessons/{lesson}/answers/", ticket=ticket, response=response)["answer"]

    def ask(self, method, path, fields):
        """All of an API answer. Of a page, whose wording may change, that it is the right one."""
        if path.startswith("/"):
            response = self.browser.get(path, follow=True)
            ends_at = response.wsgi_request.path.split("/")
            if ends_at[1] == "admin":
                del ends_at[2]  # the app, from which a model may move
            return {"status": response.status_code, "page": "/".join(ends_at)}
        response = self.send(method, path, fields)
        content = _content(response) if response.status_code < 300 else None
        return {"status": response.status_code, "content": content}


def _content(response):
    return _parsed(response.get("Content-Type", ""), response.getvalue())


def _parsed(kind, data):
    if kind.endswith("json"):
        return json.loads(data)
    if kind.endswith("sheet"):
        sheets = openpyxl.load_workbook(io.BytesIO(data))
        return {each.title: [list(map(str, row)) for row in each.values] for each in sheets}
    if kind.endswith("zip"):
        with ZipFile(io.BytesIO(data)) as archive:
            return {name: _parsed(name, archive.read(name)) for name in archive.namelist()}
    return data.decode()
