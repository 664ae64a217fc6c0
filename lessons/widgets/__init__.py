"""Widgets, written `:: name ...`, and boxes, written `::: name ...` up to `:::`."""

from . import (
    boxes,
    characters,
    chat,
    comparing,
    method,
    model,
    predicting,
    programming,
    splitting,
    trainer,
    unigram,
    vocabulary,
    wordpiece,
)

__all__ = [
    "boxes",
    "characters",
    "chat",
    "comparing",
    "method",
    "model",
    "predicting",
    "programming",
    "splitting",
    "trainer",
    "unigram",
    "vocabulary",
    "wordpiece",
]
