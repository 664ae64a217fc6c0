"""A cookie for browsers that have signed in before, which others then cannot lock out."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from bpe_common.ids import new_key

from ..guessing import fingerprint
from ..models import User

_COOKIE = "known_browser"
_ACCOUNTS_REMEMBERED = 40  # a computer room's machines are shared
_YEAR = 365 * 24 * 3600


def browser_known_to(request: HttpRequest, username: str) -> str:
    """The browser's id if the account has been signed in to from it, else empty."""
    browser, *accounts = _read(request)
    return browser if _mark(username) in accounts else ""


def remember_browser(request: HttpRequest, response: HttpResponse, user: User) -> HttpResponse:
    browser, *accounts = _read(request)
    accounts = list(dict.fromkeys([_mark(user.username), *accounts]))[:_ACCOUNTS_REMEMBERED]
    response.set_signed_cookie(
        _COOKIE,
        ".".join([browser or new_key(), *accounts]),
        max_age=_YEAR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _read(request: HttpRequest) -> list[str]:
    return (request.get_signed_cookie(_COOKIE, None) or "").split(".")


def _mark(username: str) -> str:
    return fingerprint(username)[:16]
