"""From a prompt to a model's ids, and from its numbers to tokens that people can read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ..bpe import BaseTokenizer
from ..predictors import Forecast, Predictor
from ..predictors.base import highest


@dataclass(frozen=True)
class Prompt:
    ids: list[int]
    text: str  # as it was sent
    left_out: int = 0


def prompt_of_ids(engine: BaseTokenizer, ids: list[int]) -> Prompt:
    return Prompt(ids, engine.decode(ids))


def prompt_of_pieces(engine: BaseTokenizer, pieces: Sequence[str], cutter: BaseTokenizer) -> Prompt:
    """`cutter` encodes each piece by itself, for a model that is tied to `engine`."""
    encoded = {piece: cutter.encode(piece) for piece in set(pieces)}
    ids = [each for piece in pieces for each in encoded[piece]]
    known = [each for each in ids if each in engine.token_ids]
    return Prompt(known, "".join(pieces), len(ids) - len(known))


def require_short(prompt: Prompt, predictor: Predictor) -> None:
    if len(prompt.ids) > predictor.most_tokens:
        message = _("This is %(count)s tokens, and the model takes up to %(most)s. Shorten it.")
        sizes = {"count": f"{len(prompt.ids):,}", "most": f"{predictor.most_tokens:,}"}
        raise ValidationError(message % sizes)


def prediction(
    engine: BaseTokenizer,
    predictor: Predictor,
    prompt: Prompt,
    forecast: Forecast,
    top: int,
    also: Sequence[int] = (),
) -> dict[str, Any]:
    def likely(places: Any) -> list[dict[str, Any]]:
        return _tokens(engine, predictor.vocabulary[places], probability=forecast.next[places])

    bits, size = float(np.log2(1 / forecast.chances).sum()), len(prompt.text.encode())
    read = engine.decode(prompt.ids)
    return {
        "next": likely(highest(forecast.next, top)),
        "also": likely(predictor.places(also)),
        "tokens": _tokens(engine, np.array(prompt.ids), probability=forecast.chances),
        "text": read,
        "left_out": prompt.left_out,
        "bits": bits,
        "bits_per_byte": bits / size if size else None,
        "is_comparable": read == prompt.text and engine.unknown_id not in prompt.ids,
        "marks": engine.marks._asdict(),
    }


def continuation(engine: BaseTokenizer, prompt: Prompt, ids: list[int]) -> str:
    """The text that the ids add. Alone they could lose a space, or half of a character."""
    read = engine.decode(prompt.ids).rstrip("\N{REPLACEMENT CHARACTER}")
    added = engine.decode(prompt.ids + ids)[len(read) :]
    has_lost_a_space = prompt.text[-1:].isspace() and not read[-1:].isspace()
    return added.removeprefix(" ") if has_lost_a_space else added


def neighbours(
    engine: BaseTokenizer, predictor: Predictor, token_id: int, top: int
) -> list[dict[str, Any]]:
    """The tokens whose rows are most like this one's, if they have anything in common."""
    cosines = np.where(predictor.vocabulary == token_id, 0, predictor.similarities(token_id))
    places = [place for place in highest(cosines, top) if cosines[place] > 0]
    return _tokens(engine, predictor.vocabulary[places], similarity=cosines[places])


def _tokens(engine: BaseTokenizer, ids: Any, **figure: Any) -> list[dict[str, Any]]:
    [(name, values)] = figure.items()
    return [
        {
            "id": each,
            "text": engine.token_text(each),
            "hex": engine.spelling(each).hex(),
            "unknown": each == engine.unknown_id,
            name: value,
        }
        for each, value in zip(ids.tolist(), values.tolist(), strict=True)
    ]
