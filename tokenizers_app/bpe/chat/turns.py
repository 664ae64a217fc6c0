"""One message as a chat model gets it: which tokens the user wrote, and which the template did.

A template does not say where its turns begin, so they are found by rendering chats of stand-ins.
"""

from functools import cache
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from ..base import BaseTokenizer
from ..split import utf8
from ..trace import Token
from .template import Chat, ChatTemplate

_ASKED, _ANSWERED, _ASKED_AGAIN = "\U000f0001", "\U000f0002", "\U000f0003"  # of private use


class ChatToken(NamedTuple):
    id: int | None  # None for a marker that is made up
    text: bytes  # what it covers
    is_marker: bool


class Turns(NamedTuple):
    """The tokens of a chat of one message, in order."""

    hidden: list[ChatToken]  # a turn that nobody typed, if the template adds one
    opening: list[ChatToken]
    typed: list[ChatToken]
    closing: list[ChatToken]
    prompt: list[ChatToken]  # for the reply
    has_typed_marker: bool


def turns_of(
    tokenizer: BaseTokenizer, template: ChatTemplate, message: str, careless: bool, longest: int
) -> Turns:
    """With `careless`, a marker in the message becomes a real one, as in `transformers`."""
    text, (opening, start, end, prompt) = _rendered(template, message, longest)
    tokens = tokenizer.tokens(text.decode(), allow_special=True)
    markers = _markers_among({token.id for token in tokens}, tokenizer, template.source)
    as_plain_text = cache(lambda marker: _as_plain_text(tokenizer, marker, markers))
    turns = Turns([], [], [], [], [], False)
    for token in tokens:
        covered, is_marker = text[token.start : token.end], token.id in markers
        # A marker may have swallowed the spaces around it, the message's among them.
        first = token.end - len(covered.lstrip()) if is_marker else token.start
        last = first + len(covered.strip()) if is_marker else token.end
        if max(first, start) < min(last, end):
            part = turns.typed
        elif last <= start:
            part = turns.hidden if last <= opening else turns.opening
        else:
            part = turns.closing if last <= prompt else turns.prompt
        if is_marker and part is turns.typed:
            turns = turns._replace(has_typed_marker=True)
            if not careless:
                part += as_plain_text(covered.decode(errors="replace"))
                continue
        part.append(ChatToken(token.id, covered, is_marker))
    if any(token.text.strip() for token in turns.hidden if not token.is_marker):
        return turns
    return turns._replace(hidden=[], opening=turns.hidden + turns.opening)


def _rendered(template: ChatTemplate, message: str, longest: int) -> tuple[bytes, list[int]]:
    """The text, and the offsets of the user's turn, the message, its end, and the prompt."""
    asked = [{"role": "user", "content": _ASKED}]
    answered = [*asked, {"role": "assistant", "content": _ANSWERED}]
    chats = [
        Chat([{"role": "user", "content": message}]),
        Chat(asked),
        Chat(asked, prompts_reply=False),
        Chat(answered, prompts_reply=False),
        Chat([*answered, {"role": "user", "content": _ASKED_AGAIN}]),
    ]
    text, frame, unprompted, two, three = template.render_each(chats, longest)
    before, _, after = frame.partition(_ASKED)
    start = _shared_start(before, text)
    end = len(text) - _shared_end(text[start:], after)
    closing = _shared_start(unprompted.partition(_ASKED)[2], text[end:])
    # Between an answer and the next message, one turn closes and the user's opens.
    between = three.partition(_ANSWERED)[2].partition(_ASKED_AGAIN)[0]
    opening = between[_shared_start(two.partition(_ANSWERED)[2], between) :]
    places = [start - _shared_end(text[:start], opening), start, end, end + closing]
    return utf8(text), [len(text[:place].encode()) for place in places]


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def _shared_end(one: str, other: str) -> int:
    return _shared_start(one[::-1], other[::-1])


def _markers_among(ids: set[int], tokenizer: BaseTokenizer, source: str) -> set[int]:
    """The special tokens, and the other added ones that the template spells out."""
    added = (token for token in tokenizer.added_tokens if token.id in ids)
    named = {token.id for token in added if token.text.strip() and token.text in source}
    return (named | set(tokenizer.special_tokens.values())) - {tokenizer.unknown_id}


def _as_plain_text(tokenizer: BaseTokenizer, marker: str, markers: set[int]) -> list[ChatToken]:
    # One that is added but not special is always found, unless it is cut first.
    is_found = not markers.isdisjoint(tokenizer.encode(marker))
    return [
        ChatToken(token.id, piece.encode()[token.start : token.end], token.id in markers)
        for piece in ([marker[:1], marker[1:]] if is_found else [marker])
        for token in _in_mid_text(tokenizer, piece)
    ]


def _in_mid_text(tokenizer: BaseTokenizer, text: str) -> list[Token]:
    """Without the space that SentencePiece puts at the start of a text."""
    after_a_line = [token for token in tokenizer.tokens("\n" + text) if token.start >= 1]
    if after_a_line and after_a_line[0].start == 1:
        return [Token(id_, start - 1, end - 1) for id_, start, end in after_a_line]
    return tokenizer.tokens(text)
