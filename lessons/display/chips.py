"""Tokens in sentences and in streams, all drawn by the one token component."""

import json
from collections.abc import Iterable

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from comparisons.lanes import Lane
from tokenizers_app.bpe import Token
from tokenizers_app.templatetags.tokens import token


def run_of(chips: Iterable[SafeString]) -> SafeString:
    return format_html('<span class="chips">{}</span>', mark_safe("".join(chips)))


def chips(pieces: Iterable[bytes | str]) -> SafeString:
    return run_of(map(token, pieces))


def pair_chips(left: bytes, right: bytes) -> SafeString:
    return format_html('<span class="merge">{} + {}</span>', token(left), token(right))


def merge_chips(left: bytes, right: bytes) -> SafeString:
    parts = map(token, (left, right, left + right))
    return format_html('<span class="merge">{} + {} → {}</span>', *parts)


def merge_of(lane: Lane, rank: int) -> SafeString:
    step = lane.engine.steps[rank]
    return merge_chips(lane.spelling(step.left), lane.spelling(step.right))


def first_merges_of(lanes: Iterable[Lane], rows: int) -> SafeString:
    lists = [
        (lane.tokenizer.name, [merge_of(lane, rank) for rank in range(min(rows, lane.merges))])
        for lane in lanes
    ]
    return render_to_string("lessons/widgets/first_merges.html", {"lanes": lists})


def tokens_of(lane: Lane, text: str) -> list[Token]:
    return lane.engine.tokens(text, lane.merges)


def pieces_of(lane: Lane, text: str) -> list[bytes]:
    return [lane.spelling(one.id) for one in tokens_of(lane, text)]


def stream(lane: Lane, text: str, tokens: list[Token] | None = None) -> SafeString:
    """A text's tokens as HTML. The browser redraws them in lines, with cut letters shown whole."""
    tokens = tokens_of(lane, text) if tokens is None else tokens
    spelled = [one._asdict() | {"hex": lane.spelling(one.id).hex()} for one in tokens]
    return format_html(
        '<div class="token-stream" data-stream="{}">{}</div>',
        json.dumps({"text": text, "tokens": spelled}, separators=(",", ":")),
        mark_safe("".join(token(lane.spelling(one.id), one.id) for one in tokens)),
    )
