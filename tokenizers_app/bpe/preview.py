"""A tokenizer as the small table that a notebook shows for it."""

from collections.abc import Iterable, Sequence
from heapq import nlargest, nsmallest
from html import escape
from math import exp
from typing import TYPE_CHECKING

from .spelling import display_text

if TYPE_CHECKING:
    from .base import BaseTokenizer

_ROWS = 10
_LONGEST = 40
_SIGNS = {" ": "▁", "\n": "↵", "\t": "⇥", "\r": "␍"}

Table = tuple[str, Sequence[str], Iterable[Sequence[str]]]  # a caption, headings, rows of HTML


def preview(tokenizer: "BaseTokenizer") -> str:
    facts = dict(tokenizer.facts())
    title = f"{facts.get('Kind', tokenizer.kind)}: {tokenizer.vocab_size:,} tokens"
    table = _first_merges(tokenizer) or _likeliest_pieces(tokenizer) or _first_words(tokenizer)
    caption, headings, rows = table
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return (
        f"<p><b>{escape(title)}</b><br>{caption}</p>"
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def _first_merges(tokenizer: "BaseTokenizer") -> Table | None:
    if not (merges := tokenizer.known_merges):
        return None
    width = 4 if merges[0].occurrences is None else 5
    rows = [
        [
            str(rank),
            f"{_token(tokenizer, merge.left)} + {_token(tokenizer, merge.right)}",
            _token(tokenizer, merge.id),
            str(merge.id),
            f"{merge.occurrences or 0:,}",
        ][:width]
        for rank, merge in enumerate(merges[:_ROWS])
    ]
    caption = f"The first {len(rows)} of its {len(merges):,} merges."
    return caption, ["Rank", "Pair", "New token", "Id", "Count"][:width], rows


def _likeliest_pieces(tokenizer: "BaseTokenizer") -> Table | None:
    if tokenizer.method != "likeliest":
        return None
    ids = (each for each in tokenizer.piece_ids().values() if each != tokenizer.unknown_id)
    scores = {each: score for each in ids if (score := tokenizer.log_probability(each)) is not None}
    rows = [
        [_token(tokenizer, each), str(each), f"{exp(min(scores[each], 0)):.2%}"]
        for each in nlargest(_ROWS, scores, key=scores.__getitem__)
    ]
    return "It has no merges. These are its likeliest pieces.", ["Piece", "Id", "Probability"], rows


def _first_words(tokenizer: "BaseTokenizer") -> Table:
    """BERT's first two thousand tokens are placeholders and single characters, which say little."""

    def order(token_id: int) -> tuple[bool, int]:
        text = tokenizer.stands_for(token_id).text.decode(errors="replace")
        return not (len(text) > 1 and text.isalpha()), token_id

    ids = nsmallest(_ROWS, tokenizer.token_ids, key=order)
    rows = [[_token(tokenizer, each), str(each)] for each in ids]
    return "It lists no merges. These are some of its first tokens.", ["Token", "Id"], rows


def _token(tokenizer: "BaseTokenizer", token_id: int) -> str:
    """In `code`, where a notebook does not take a $ for the start of a formula."""
    text = display_text(tokenizer.spelling(token_id))
    shown = "".join(map(_visible, text[:_LONGEST])) + ("…" if len(text) > _LONGEST else "")
    return f"<code>{escape(shown)}</code>"


def _visible(character: str) -> str:
    if character in _SIGNS:
        return _SIGNS[character]
    return character if character.isprintable() else f"<U+{ord(character):04X}>"
