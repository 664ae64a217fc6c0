"""The one interface of every language model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bpe import UnknownIdError

Array = NDArray[Any]


class Forecast(NamedTuple):
    chances: Array  # the probability that each given token had, after those before it
    next: Array  # the probability of each token of the vocabulary to come next


class Predictor(ABC):
    most_tokens: ClassVar[int]  # in a prompt
    vocabulary: Array  # its ids, rising. An answer for every token is in this order.

    @abstractmethod
    def forecast(self, ids: Sequence[int]) -> Forecast:
        """Raises `UnknownIdError`."""

    @abstractmethod
    def similarities(self, token_id: int) -> Array:
        """The cosine between the token's row and that of each token of the vocabulary."""

    def places(self, ids: Sequence[int] | Array) -> Array:
        """Where each id stands in the vocabulary, which may have gaps."""
        if len(ids) and (most := np.max(ids)) > self.vocabulary[-1]:
            raise UnknownIdError(int(most))
        places = self.vocabulary.searchsorted(ids).astype(np.int32)
        if len(missing := np.flatnonzero(self.vocabulary[places] != ids)):
            raise UnknownIdError(int(ids[missing[0]]))
        return places


def highest(values: Array, count: int) -> Array:
    """The places of the highest values, highest first. A tie goes to the earlier place."""
    least = np.partition(values, -count)[-count] if count < len(values) else -np.inf
    places = np.flatnonzero(values >= least)
    return places[np.argsort(-values[places], kind="stable")[:count]]
