"""One student's connection, cookies and cache, and the record of how the site answered."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

import aiohttp

CSRF_COOKIE = "a" * 32


@dataclass
class Record:
    seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    refused: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)
    accepted_answers: list[str] = field(default_factory=list)
    run_seconds: list[float] = field(default_factory=list)


class RefusedError(Exception):
    """The site turned the request away, and said when to come again."""


class WrongAnswerError(Exception):
    pass


@dataclass(frozen=True)
class Reply:
    body: bytes
    location: str


class Browser:
    def __init__(self, url: str, session_key: str) -> None:
        self.url, self.session_key = url, session_key
        self.record = Record()
        # By address: its ETag, or None if it may be used without asking.
        self.cache: dict[str, str | None] = {}
        self.session = self._connect()

    def _connect(self) -> aiohttp.ClientSession:
        cookies = f"sessionid={self.session_key}; csrftoken={CSRF_COOKIE}"
        return aiohttp.ClientSession(
            self.url,
            headers={"Cookie": cookies, "X-CSRFToken": CSRF_COOKIE, "Origin": self.url},
            # The certificate is our own, so it is not checked.
            connector=aiohttp.TCPConnector(ssl=False, keepalive_timeout=60, limit=6),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=60),
        )

    async def send(self, kind: str, path: str, due: float = 0, **request: Any) -> Reply:
        """Timed from when it was `due`, so a client that falls behind hides no delay."""
        began, method = due or time.monotonic(), "POST" if {"json", "data"} & {*request} else "GET"
        async with self.session.request(method, path, allow_redirects=False, **request) as answer:
            body, headers = await answer.read(), answer.headers
        if answer.status in (429, 503) and "Retry-After" in headers:
            self.record.refused[kind].append(time.monotonic() - began)
            raise RefusedError
        self.record.seconds[kind].append(time.monotonic() - began)
        if not answer.ok:
            raise WrongAnswerError(f"{kind}: {answer.status} {body[:100]!r}")
        if "immutable" in headers.get("Cache-Control", ""):
            self.cache[path] = None
        elif "ETag" in headers:
            self.cache[path] = headers["ETag"]
        return Reply(body, headers.get("Location", ""))

    async def fetch(self, kind: str, path: str) -> None:
        """Gets what a browser keeps, as far as the site's headers let it."""
        if (etag := self.cache.get(path, "")) is not None:
            headers = {"If-None-Match": etag} if etag else {}
            await self.send(kind, path, headers=headers, auto_decompress=False)
