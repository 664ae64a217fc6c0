"""A tokenizer on its way from a BPE Classroom site to Python, in the form that the site stores."""

import json
import re
from base64 import b64decode, b64encode
from http import HTTPStatus
from typing import Any

from .. import algorithms  # the module, which may be importing this package
from ..base import BaseTokenizer
from ..errors import TokenizerError
from ..merges import Merge
from ..storage import Stored

TIMEOUT_SECONDS = 60

_ADDRESS = re.compile(
    r"(?P<site>https?://[^/?#@\s]+)(?:/api/v1)?/tokenizers/(?P<id>[0-9a-z]+)(?:[/?#]\S*)?"
)
_TOKEN = re.compile(r"[\w-]*", re.ASCII)


def definition_json(tokenizer: BaseTokenizer) -> dict[str, Any]:
    """All of a tokenizer, as `from_site` reads it."""
    stored = algorithms.store(tokenizer)
    return {
        "kind": stored.kind,
        "spec": stored.spec,
        "steps": list(map(tuple, stored.steps)),
        "source": b64encode(stored.source).decode(),
    }


def from_site(address: str, token: str | None = None) -> BaseTokenizer:
    """A site's tokenizer, by the address of its page or in the API. A public one needs no token."""
    found, token = _ADDRESS.fullmatch(address.strip()), (token or "").strip()
    if not found:
        raise TokenizerError(
            "That is not a tokenizer's address. One looks like "
            "https://bpe.example.org/tokenizers/k3m9x2p7q4wd/."
        )
    if not _TOKEN.fullmatch(token):
        raise TokenizerError("That is not an API token. Make one on the site's account page.")
    body = _download(found["site"], f"/api/v1/tokenizers/{found['id']}/definition/", token)
    try:
        sent = json.loads(body)
        steps = list(map(Merge._make, sent["steps"]))
        stored = Stored(sent["kind"], sent["spec"], steps, b64decode(sent["source"]))
        return algorithms.restore(stored)
    except TokenizerError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError):
        raise TokenizerError(
            f"What {found['site']} sent is not a tokenizer. Check the address. A network's filter "
            "or sign-in page may have answered in its place."
        ) from None


def _download(site: str, path: str, token: str) -> bytes:
    import requests

    def sign(request: requests.PreparedRequest) -> requests.PreparedRequest:
        if token:
            request.headers["Authorization"] = f"Token {token}"
        return request

    try:
        # On a redirect, requests drops the token unless the host stays, and its port or gains TLS.
        response = requests.get(site + path, auth=sign, timeout=TIMEOUT_SECONDS)
    except requests.exceptions.SSLError:
        raise TokenizerError(
            f"No secure connection could be made to {site}. Check that its address starts with "
            "https, and that this computer trusts its certificate."
        ) from None
    except (requests.RequestException, ValueError):
        raise TokenizerError(
            f"{site} cannot be reached. Check the address, and that the site is running."
        ) from None
    if response.ok:
        return response.content
    if token and "Authorization" not in response.request.headers:
        raise TokenizerError(
            f"{site} redirects to {response.url}, which was not given your token. "
            "If you trust that site, use its address."
        )
    raise TokenizerError(_refusal(site, response.status_code, token))


def _refusal(site: str, status: int, token: str) -> str:
    if status == HTTPStatus.UNAUTHORIZED and token:
        return f"{site} does not know this token. Make a new one on its account page."
    if status == HTTPStatus.NOT_FOUND and token:
        return f"{site} has no such tokenizer, or it is not shared with this token's account."
    if status == HTTPStatus.NOT_FOUND:
        return f"{site} has no such public tokenizer. For a private one, pass your API token."
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        return f"{site} is busy ({status}). Try again in a minute."
    return f"{site} answered with error {status}. Check the address, and try again."
