"""Widgets about what a language model does with tokens."""

import random
from typing import Annotated

from django.utils.safestring import SafeString

from comparisons.lanes import Lane

from ..display.chips import chips_for, tokens_of
from ..display.scene import Scene
from ..markup.elements import between
from .tools import Control, drawn, tool

_MOST_ROWS, _COLUMNS = 12, 3
_WIDEST_WINDOW, _SPARE_PLACES = 100, 2


@tool('rows "the cat saw the cat"', Control("text", "Type a few words", most=200))
def rows(scene: Scene, text: str, *, using: Lane) -> SafeString:
    """Each id picks a row of a table. The numbers are random, as before a model is trained."""
    tokens = tokens_of(using, text)
    ids = [one.id for one in tokens]
    found = [
        (chip, ids[at], _row(ids[at]), ids[at] in ids[:at])
        for at, chip in enumerate(chips_for(using, text, tokens[:_MOST_ROWS]))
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
    text = text.replace("▁", " ")
    tokens = tokens_of(using, text)
    lost = text.encode()[: tokens[-size - 1].end if tokens[size:] else 0].decode(errors="ignore")
    kept = chips_for(using, text, tokens[-size:])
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
    costs = []
    for lane in using:
        ids = [one.id for one in tokens_of(lane, text.replace("▁", " "))]
        cost, unknown = _dollars(len(ids) * times * price / 1e6), lane.engine.unknown_id
        costs.append((lane.tokenizer.name, len(ids), cost, sum(one == unknown for one in ids)))
    return drawn("price", rows=costs)


def _dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${amount:.8f}".rstrip("0")
