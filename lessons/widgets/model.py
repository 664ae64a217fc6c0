"""Widgets about what a language model does with tokens."""

import random
from typing import Annotated

from django.utils.safestring import SafeString

from comparisons.lanes import Lane
from tokenizers_app.bpe import split_special

from ..display.chips import tokens_of
from ..display.scene import Scene
from ..markup.elements import between
from .tools import Control, drawn, tool

_MOST_ROWS, _COLUMNS = 12, 3
_WIDEST_WINDOW, _SPARE_PLACES = 100, 2
_MARKERS = ("<|endoftext|>", "<|user|>", "<|assistant|>")


def _spelled(lane: Lane, text: str) -> list[tuple[bytes, int]]:
    return [(lane.spelling(one.id), one.id) for one in tokens_of(lane, text)]


@tool('rows "the cat saw the cat"', Control("text", "Type a few words", most=200))
def rows(scene: Scene, text: str, *, using: Lane) -> SafeString:
    """Each id picks a row of a table. The numbers are random, as before a model is trained."""
    tokens = _spelled(using, text)
    ids = [token_id for _, token_id in tokens]
    found = [
        (data, token_id, _row(token_id), token_id in ids[:at])
        for at, (data, token_id) in enumerate(tokens[:_MOST_ROWS])
    ]
    size = using.tokenizer.vocab_size
    return drawn("rows", rows=found, size=size, left_out=len(tokens) - len(found))


def _row(token_id: int) -> list[str]:
    dice = random.Random(token_id)
    return [f"{dice.uniform(-1, 1):+.2f}".replace("-", "−") for _ in range(_COLUMNS)]


def _window_size(text: str, using: Lane, size: int) -> int:
    return size or min(len(tokens_of(using, text)) + _SPARE_PLACES, _WIDEST_WINDOW)


def _read_size(value: str) -> int:
    return 0 if value == "fit" else between(1, _WIDEST_WINDOW)(value)


@tool(
    'window "My name is Puff. What is my name?" size=8',
    Control("text", "The conversation so far", "lines"),
    Control("size", "Room in the window", "range", 1, _WIDEST_WINDOW, _window_size),
)
def window(
    scene: Scene, text: str, *, using: Lane, size: Annotated[int, _read_size] = 32
) -> SafeString:
    """A context window that fills up, and what falls out of it. `size=fit` just holds the text."""
    size = _window_size(text, using, size)
    tokens = _spelled(using, text.replace("▁", " "))
    lost = b"".join(data for data, _ in tokens[:-size]).decode(errors="ignore")
    kept = tokens[-size:]
    free = range(size - len(kept))
    return drawn("window", size=size, kept=kept, free=free, lost=lost, over=len(tokens) - size)


@tool(
    'price "Good night, thunder!" price=2',
    Control("text", "A message", "lines"),
    Control("price", "Price of a million tokens, in dollars", "number", most=10_000),
    Control("times", "Times it is sent", "number", 1, 10**9),
)
def price(
    scene: Scene,
    text: str,
    *,
    using: list[Lane],
    price: float = 2.0,
    times: Annotated[int, between(1, 10**9)] = 1_000_000,
) -> SafeString:
    """What a text costs under each tokenizer."""
    counts = [(lane.tokenizer.name, len(tokens_of(lane, text.replace("▁", " ")))) for lane in using]
    costs = [(name, count, _dollars(count * times * price / 1e6)) for name, count in counts]
    return drawn("price", rows=costs)


def _dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${amount:.8f}".rstrip("0")


@tool(
    'chat "Where does rain come from?"',
    Control("text", "What the user types", most=200),
    Control("careless", "Be careless: obey markers that the user typed", "checkbox"),
)
def chat(scene: Scene, text: str, *, using: Lane, careless: bool = False) -> SafeString:
    """A chat as one row of tokens, with markers for who speaks."""
    ids = {marker: using.tokenizer.vocab_size + at for at, marker in enumerate(_MARKERS)}
    ids |= using.engine.special_tokens
    end, user, assistant = _MARKERS
    typed = split_special(text, _MARKERS) if careless else [text]
    # Text and markers alternate, as `split_special` gives them.
    parts = ["", user, *typed, assistant, "From the sea.", end]
    tokens: list[tuple[bytes | str, int, bool]] = []
    for at, part in enumerate(parts):
        if at % 2:
            tokens.append((part, ids[part], True))
        else:
            tokens += [(*one, False) for one in _spelled(using, part)]
    has_marker = any(marker in text for marker in _MARKERS)
    return drawn("chat", tokens=tokens, has_marker=has_marker, careless=careless)
