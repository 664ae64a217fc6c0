"""The model of `reference.py`, on sorted arrays.

There is a table for each length of run. A run's key is `context * size + token`, where `context`
is the row of all but its last token in the table before. So what followed a context is one stretch
of a table. Row 0 of every table, with the key -1, is the run of nothing but `START`.
"""

import io
import random
import zipfile
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np

from .base import Array, Forecast, Predictor
from .reference import DISCOUNT, START

USUAL_ORDER, MOST_ORDER = 4, 6
_TOKENS_AT_ONCE = 1 << 18


class Table(NamedTuple):
    keys: Array  # rising
    totals: Array  # for each row, the sum of the counts up to and with its own

    def counts(self, rows: Array) -> Array:
        return self.totals[rows] - self.totals[rows - 1]


class NGram(Predictor):
    most_tokens = 4_000

    def __init__(self, vocabulary: Array, tables: Sequence[Table] = ()) -> None:
        self.vocabulary, self.tables = vocabulary, tables

    @classmethod
    def train(
        cls,
        documents: Iterable[Sequence[int] | Array],
        vocabulary: Collection[int],
        order: int = USUAL_ORDER,
        progress: Callable[[float], object] = float,
    ) -> Self:
        """Counts documents of ids. It needs about 25 bytes for each token, besides the model."""
        model = cls(np.array(sorted(vocabulary), np.int64))
        tokens = model._stream(documents)
        rows = np.zeros(len(tokens), np.int32)  # of the run that ends at each token
        keys: list[Array] = []
        counts: list[Array] = []
        for length in range(order):
            distinct, longer_rows = _distinct(model._keys(rows, tokens))
            if length:  # each of these runs is one more way to arrive at its own ending
                endings = np.empty(len(distinct), np.int32)
                endings[longer_rows] = rows
                counts.append(np.bincount(endings).astype(np.int32))
            keys.append(distinct)
            rows = longer_rows
            progress((length + 1) / order)
        counts.append(np.bincount(rows))
        model.tables = list(map(_table, keys, counts))
        return model

    @property
    def memory_bytes(self) -> int:
        return sum(table.keys.nbytes + table.totals.nbytes for table in self.tables)

    def forecast(self, ids: Sequence[int]) -> Forecast:
        tokens = self._stream([ids])
        return Forecast(self._chances(tokens), self._next(tokens))

    def bits(self, documents: Iterable[Sequence[int] | Array]) -> float:
        """How surprising the documents are in all: the sum of −log₂ of each token's chance."""
        return float(-np.log2(self._chances(self._stream(documents))).sum())

    def write(self, ids: Sequence[int], count: int, seed: int, temperature: float) -> list[int]:
        """Draws `count` more tokens. Below a `temperature` of 1 it favours the likely ones."""
        dice, tokens = random.Random(seed), self._stream([ids]).tolist()
        for _ in range(count):
            chances = self._next(np.array(tokens[-len(self.tables) :]))
            sums = np.cumsum((chances / chances.max()) ** (1 / temperature))
            tokens.append(int(sums.searchsorted(dice.random() * sums[-1])))
        return self.vocabulary[tokens[len(tokens) - count :]].tolist()

    def similarities(self, token_id: int) -> Array:
        """A token's row holds the square roots of how often each token stood on either side."""
        size, [place] = len(self.vocabulary), self.places([token_id])
        products, squares = np.zeros(size), np.zeros(size)
        for first, second, counts in self._pairs():
            for own, beside in ((first, second), (second, first)):
                row = np.bincount(beside[own == place], counts[own == place], size)
                products += np.bincount(own, np.sqrt(counts * row[beside]), size)
                squares += np.bincount(own, counts, size)
        return products / np.maximum(np.sqrt(squares * squares[place]), 1)

    def to_bytes(self) -> bytes:
        """An .npz file. Its arrays hold differences, which are small and so compress well."""
        packed = io.BytesIO()
        arrays = [self.vocabulary, *(array for table in self.tables for array in table)]
        # `savez_compressed` has no quick setting, and takes over five times as long.
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for at, array in enumerate(arrays):
                with archive.open(f"{at}.npy", "w") as file:
                    np.save(file, np.diff(array, prepend=array.dtype.type(0)))
        return packed.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data)) as archive:
            vocabulary, *arrays = (np.cumsum(each, out=each) for each in archive.values())
        return cls(vocabulary, list(map(Table, arrays[::2], arrays[1::2])))

    def _stream(self, documents: Iterable[Sequence[int] | Array]) -> Array:
        """The places of all the tokens, with `START` before each document."""
        start = np.array([START], np.int32)
        parts = [start]
        for ids in documents:
            starts = range(0, len(ids), _TOKENS_AT_ONCE)
            parts += [*(self.places(ids[at : at + _TOKENS_AT_ONCE]) for at in starts), start]
        return np.concatenate(parts[:-1] or parts)

    def _keys(self, rows: Array, tokens: Array) -> Array:
        """The key of the run that ends at each token, from the `rows` of runs one token shorter."""
        keys = np.roll(rows, 1).astype(np.int64)
        keys *= len(self.vocabulary)
        keys += tokens
        keys[tokens == START] = -1
        return keys

    def _rows(self, table: Table, keys: Array) -> Array:
        """Each key's row. One that is missing gets the row past the end, which nothing follows."""
        rows = table.keys.searchsorted(keys)
        return np.where(table.keys.take(rows, mode="clip") == keys, rows, len(table.keys))

    def _followers(self, table: Table, contexts: Array) -> tuple[Array, Array, Array]:
        """Where each context's stretch starts and stops, and the sum of its counts."""
        size = len(self.vocabulary)
        first, stop = (table.keys.searchsorted((contexts + more) * size) for more in (0, 1))
        return first, stop, table.totals[stop - 1] - table.totals[first - 1]

    def _chances(self, tokens: Array) -> Array:
        chances = np.full(len(tokens), 1 / len(self.vocabulary))
        rows = np.zeros(len(tokens), np.int64)
        for table in self.tables:
            first, stop, totals = self._followers(table, np.roll(rows, 1))
            rows = self._rows(table, self._keys(rows, tokens))
            is_seen = rows < len(table.keys)
            kept = np.where(is_seen, table.counts(rows * is_seen) - DISCOUNT, 0)
            spare = DISCOUNT * (stop - first)
            np.divide(kept + spare * chances, totals, out=chances, where=totals > 0)
        return chances[tokens != START]

    def _next(self, tokens: Array) -> Array:
        size = len(self.vocabulary)
        chances = np.full(size, 1 / size)
        rows = np.zeros(len(tokens), np.int64)
        for table in self.tables:
            first, stop, total = self._followers(table, rows[-1])
            if total:
                followers = np.arange(int(first), int(stop))
                kept = table.counts(followers) - DISCOUNT
                chances *= DISCOUNT * len(followers) / total
                chances[table.keys[followers] % size] += kept / total
            rows = self._rows(table, self._keys(rows, tokens))
        return chances

    def _pairs(self) -> Iterable[tuple[Array, Array, Array]]:
        """The places of the two tokens of each pair, and its count. Order 1 has none."""
        for singles, pairs in zip(self.tables, self.tables[1:2], strict=False):
            rows = np.arange(pairs.keys.searchsorted(len(self.vocabulary)), len(pairs.keys))
            contexts, second = np.divmod(pairs.keys[rows], len(self.vocabulary))
            yield singles.keys[contexts], second, pairs.counts(rows)


def _distinct(keys: Array) -> tuple[Array, Array]:
    """`np.unique` with the inverse, which is slow on so many keys unless it is found in blocks."""
    distinct = np.sort(keys)
    distinct = distinct[np.concatenate([[True], distinct[1:] != distinct[:-1]])]
    rows = np.empty(len(keys), np.int32)
    for start in range(0, len(keys), _TOKENS_AT_ONCE):
        rising = start + keys[start : start + _TOKENS_AT_ONCE].argsort()
        rows[rising] = distinct.searchsorted(keys[rising])  # in order, they stay in the cache
    return distinct, rows


def _table(keys: Array, counts: Array) -> Table:
    return Table(keys, np.cumsum(counts, dtype=np.int32))
