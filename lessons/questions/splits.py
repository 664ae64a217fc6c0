"""Questions about how a tokenizer splits a text."""

from collections.abc import Iterable
from typing import Any

from django.utils.html import escape, format_html

from bpe_common.plurals import counted
from comparisons.lanes import Lane

from ..display.chips import pieces_of, stream, tokens_of
from ..display.scene import UnavailableError, at_most, bpe_of
from ..markup.elements import BLOCKS, Role
from .question import Asking, Marking, Question, paragraph
from .replays import deciding_ranks, fitting_ranks, merge_list, replayed
from .responses import (
    cut_up,
    gaps_between,
    letters_of,
    number_text,
    read_choice,
    read_cuts,
    read_number,
)

_MOST_LISTED = 12
_WAYS = ("As one piece: the whole word", "As a few pieces", "Letter by letter")


def _cuts(lane: Lane, text: str) -> set[int]:
    return {token.start for token in tokens_of(lane, text)} - {0}


def _space_before(lane: Lane) -> str:
    """A space, if the split rule keeps one with the word after it; else nothing."""
    return " " if len(lane.engine.trace(" a").chunk_starts) == 1 else ""


def _workable(lane: Lane, texts: Iterable[str]) -> tuple[Lane, str]:
    """A text that can be worked out by hand, with as many of the lane's merges as allow it."""
    engine = bpe_of(lane)
    for text in texts:
        trace = engine.trace(text)
        if b"".join(engine.token_bytes(leaf.id) for leaf in trace.leaves) != text.encode():
            continue  # the tokenizer rewrites it first
        starts = [trace.leaves[first].start for first in trace.chunk_starts[1:]]
        if any(b" " not in text.encode()[start - 1 : start + 1] for start in starts):
            continue  # the split rule cuts where the student could not know
        fitting = fitting_ranks(lane, text)
        merges = fitting[_MOST_LISTED] if len(fitting) > _MOST_LISTED else lane.merges
        ranks = deciding_ranks(trace, merges)
        if ranks and len(trace.tokens(merges)) == len(trace.chunk_starts):
            merges = ranks.pop()
        part = at_most(lane, merges)
        if len(ranks) >= 2 and _cuts(part, text) <= set(gaps_between(letters_of(text))):
            return part, text
    raise UnavailableError(f"“{lane.tokenizer.name}” has too few merges to ask about.")


@BLOCKS.add(Role.QUESTION, "cuts key=my-word\nWork down the list of merges.", "generated")
def cuts(asking: Asking, text: str = "", *, using: Lane) -> Question:
    """Click where the cuts fall. With no text, each student gets a word of their own."""
    if not text:
        words, space = asking.words(using, 5, 10), _space_before(using)
        using, text = _workable(using, (space + word for word in words))
    letters = letters_of(text)
    right = _cuts(using, text) & set(gaps_between(letters))

    def mark(response: Any) -> Marking:
        given = read_cuts(response, letters)
        return Marking(given == right, cut_up(text, given), _cut_feedback(given, right))

    is_guess = asking.block.call.values["guess"]
    task = "" if is_guess else merge_list(using, text)
    solution = stream(using, text) if is_guess else replayed(using, text)
    return Question("cuts", mark, cut_up(text, right), solution, task, letters=letters)


def _cut_feedback(given: set[int], right: set[int]) -> str:
    if given == right:
        return ""
    extra, missing = len(given - right), len(right - given)
    faults = [
        f"{counted(extra, 'cut')} where a merge closes the gap" if extra else "",
        f"no cut in {counted(missing, 'gap')} that no merge closes" if missing else "",
    ]
    return paragraph("You have {}.", ", and ".join(filter(None, faults)))


@BLOCKS.add(Role.QUESTION, "how-many key=my-count\nWork down the list of merges.", "generated")
def how_many(asking: Asking, text: str = "", *, using: Lane) -> Question:
    """Count the tokens. With no text, each student gets two words of their own."""
    if not text:
        words, space = asking.words(using, 3, 9), _space_before(using)
        pairs = (f"{space}{first} {second}" for first, second in zip(words, words, strict=False))
        using, text = _workable(using, pairs)
    right = len(tokens_of(using, text))

    def mark(response: Any) -> Marking:
        given = read_number(response)
        hint = "Start with one token for each byte, ▁ too. Each time a merge fits, one goes."
        return Marking(
            given == right, number_text(given), "" if given == right else paragraph(hint)
        )

    task = paragraph("How many tokens is <code>{}</code>?", text.replace(" ", "▁"))
    if not asking.block.call.values["guess"]:
        task = format_html("{}{}", merge_list(using, text), task)
    return Question("number", mark, str(right), replayed(using, text), task)


@BLOCKS.add(Role.QUESTION, 'pieces "▁unbelievable" key=first guess\nHow does a chatbot see it?')
def pieces(asking: Asking, text: str, *, using: Lane) -> Question:
    """Whole, in pieces or letter by letter? The tokenizer gives the answer."""
    found = pieces_of(using, text)
    # A space is no letter of the word, whether it is a token or a part of one.
    parts = [piece.strip().decode(errors="ignore") for piece in found if piece.strip()]
    right = 0 if len(parts) == 1 else 1 if any(len(letters_of(one)) > 1 for one in parts) else 2

    def mark(response: Any) -> Marking:
        at = read_choice(response, _WAYS)
        return Marking(at == right, _WAYS[at])

    name = using.tokenizer.name
    said = paragraph("Our tokenizer, “{}”, makes {} of it:", name, counted(len(found), "piece"))
    solution = format_html("{}{}", said, stream(using, text))
    return Question("choice", mark, _WAYS[right], solution, options=list(map(escape, _WAYS)))
