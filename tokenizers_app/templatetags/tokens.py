"""A token or chunk as a chip, drawn on the server as `static/tokens/token.js` draws it."""

from collections.abc import Iterator
from functools import lru_cache

import regex
from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_HUES = 10
_LONGEST_CACHED = 32
_SIGNS = {" ": "▁", "\n": "↵", "\t": "⇥", "\r": "␍"}
_UNSEEN = r"\p{C}\p{Z}\p{Default_Ignorable_Code_Point}▁"
_MARK = regex.compile(r"\p{M}")
_PIECE = regex.compile(
    rf"(?P<bytes>[\udc80-\udcff]+)|(?P<sign>[ \n\t\r]+)|(?P<code>[{_UNSEEN}])"
    rf"|(?P<letters>[^{_UNSEEN}](?:[^{_UNSEEN}]|[\u200c\u200d\ufe0f\U000e0020-\U000e007f])*)"
)


def _hue(data: bytes) -> int:
    value = 0
    for byte in data:
        value = (value * 31 + byte) % 65521
    return value % _HUES


def _shown(kind: str | None, text: str) -> str:
    if kind == "bytes":
        return text.encode("utf-8", "surrogateescape").hex(" ").upper()
    if kind == "sign":
        return "".join(_SIGNS[character] for character in text)
    if kind == "code":
        return f"U+{ord(text):04X}"
    return f"◌{text}" if _MARK.match(text) else text


@register.simple_tag
def token(value: bytes | memoryview | str, token_id: int | None = None) -> SafeString:
    """`{% token data %}` or `{% token data id %}`, for bytes or text."""
    data = value.encode() if isinstance(value, str) else bytes(value)
    return (_cached_chip if len(data) <= _LONGEST_CACHED else _chip)(data, token_id)


def _pieces(data: bytes) -> Iterator[tuple[str | None, str]]:
    matches = _PIECE.finditer(data.decode("utf-8", "surrogateescape"))
    return ((match.lastgroup, _shown(match.lastgroup, match[0])) for match in matches)


def token_label(data: bytes) -> str:
    """What a token's chip reads, as plain text."""
    return "".join(text for _, text in _pieces(data))


def _chip(data: bytes, token_id: int | None) -> SafeString:
    return format_html(
        '<span class="token hue-{}"><span class="token-text" dir="auto">{}</span>{}</span>',
        _hue(data),
        format_html_join("", '<span class="token-{}">{}</span>', _pieces(data)),
        "" if token_id is None else format_html('<span class="token-id">{}</span>', token_id),
    )


_cached_chip = lru_cache(4_096)(_chip)


@register.simple_tag
def token_hex(value: str, token_id: int | None = None) -> SafeString:
    """Like `token`, for bytes written in hexadecimal as the API gives them."""
    return token(bytes.fromhex(value), token_id)
