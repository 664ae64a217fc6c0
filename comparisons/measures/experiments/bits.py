"""How well an n-gram predicts held-out text in a tokenizer's tokens. See docs/measures.md."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from tokenizers_app.bpe import BaseTokenizer, prepare_text
from tokenizers_app.language_models.building import encode_documents
from tokenizers_app.models import JobState
from tokenizers_app.predictors import NGram

from ..report_card.tally import tally

# With a look-back of three, single bytes do about as well as any merges on a short corpus.
ORDER = 3
RARE_BELOW = 5  # times in the training text
REASONS = ("unknown", "dropped", "lowercased", "normalized")
_POSITIONS = 8  # besides the slider's start

Texts = Sequence[str]


@dataclass(frozen=True)
class Surprise:
    """What one model makes of one text."""

    bits: float = 0
    bytes: int = 0  # as the text was written
    tokens: int = 0
    rare_tokens: int = 0  # that the model met too seldom

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.bits + other.bits,
            self.bytes + other.bytes,
            self.tokens + other.tokens,
            self.rare_tokens + other.rare_tokens,
        )

    def figures(self) -> dict[str, float | None]:
        return {
            "bits_per_byte": self.bits / self.bytes if self.bytes else None,
            "bits_per_token": self.bits / self.tokens if self.tokens else None,
            "rare_share": self.rare_tokens / self.tokens if self.tokens else None,
        }


@dataclass(frozen=True)
class Bits:
    """A tokenizer's results, as the API gives them and a kept experiment stores them."""

    state: str = JobState.QUEUED
    error: str = ""
    characters: int = 0  # that the model read
    is_sample: bool = False
    cells: Sequence[Mapping[str, Any]] = ()
    curve: Sequence[Mapping[str, Any]] = ()
    not_comparable: Sequence[str] = ()  # on the text of the curve


def measure_bits(
    engine: BaseTokenizer,
    trained: Texts,
    tests: Mapping[str, Texts],
    own: Sequence[str],
    progress: Callable[[float], object] = float,
) -> Bits:
    """A cell for each of the `tests`, and a curve on those that are its `own`, taken together."""
    last = engine.step_count
    finished = _surprises(engine, last, trained, tests)
    reasons = {pk: not_comparable(engine, texts) for pk, texts in tests.items()}
    cells = [
        {"corpus": pk, **found.figures(), "not_comparable": reasons[pk]}
        for pk, found in finished.items()
    ]
    own_tests, curve = {pk: tests[pk] for pk in own}, []
    positions = sorted({round(last * (at / _POSITIONS) ** 2) for at in range(_POSITIONS + 1)})
    for at, merges in enumerate(positions if any(map(any, own_tests.values())) else []):
        progress(at / len(positions))
        found = finished if merges == last else _surprises(engine, merges, trained, own_tests)
        together = sum((found[pk] for pk in own), Surprise())
        curve.append({"merges": merges, "vocab_size": engine.size_at(merges), **together.figures()})
    return Bits(
        JobState.DONE,
        characters=sum(map(len, trained)),
        cells=cells,
        curve=curve,
        not_comparable=[each for each in REASONS if any(each in reasons[pk] for pk in own)],
    )


def _surprises(
    engine: BaseTokenizer, merges: int, trained: Texts, tests: Mapping[str, Texts]
) -> dict[str, Surprise]:
    """Trains a model on the tokens after so many merges, and gives it each test."""
    documents = list(encode_documents(engine, trained, merges))
    model = NGram.train(documents, engine.ids_at(merges), ORDER)
    met = np.zeros(len(model.vocabulary), np.int64)
    for ids in documents:
        np.add.at(met, model.places(ids), 1)

    def surprise(texts: Texts) -> Surprise:
        unseen = list(encode_documents(engine, texts, merges))
        return Surprise(
            model.bits(unseen),
            sum(len(text.encode()) for text in texts),
            sum(map(len, unseen)),
            sum(int((met[model.places(ids)] < RARE_BELOW).sum()) for ids in unseen),
        )

    return {pk: surprise(texts) for pk, texts in tests.items()}


def not_comparable(engine: BaseTokenizer, texts: Texts) -> list[str]:
    """The ways in which the tokens leave out some of this text, which then costs no bits."""
    assert engine.rules, "Every tokenizer that is trained here has them."
    counts, normalizing = tally(engine, texts), replace(engine.rules, lowercase=False)
    normal = [prepare_text(text, normalizing) for text in texts]
    found = (
        counts.unknown_tokens,
        counts.lost_spaces,
        normal != [prepare_text(text, engine.rules) for text in texts],
        normal != list(texts),
    )
    return [reason for reason, holds in zip(REASONS, found, strict=True) if holds]
