"""GPT-2 in NumPy. Start at `_scores`, which is the whole network."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import numpy as np

from .base import Array, Forecast, Predictor

LAYERS, HEADS = 12, 12


class GPT2(Predictor):
    most_tokens = 32  # thirty such prompts take two cores under five seconds

    def __init__(self, path: Path) -> None:
        self._weights = _map_safetensors(path)
        self._rows = self._weights["wte.weight"]  # the embeddings: one row for each token
        self.vocabulary = np.arange(len(self._rows))

    def forecast(self, ids: Sequence[int]) -> Forecast:
        return self.forecasts([ids])[0]

    def forecasts(self, prompts: Sequence[Sequence[int]]) -> list[Forecast]:
        """Several prompts at once. Reading the weights is most of a short one's time."""
        checked = [self.places(prompt) for prompt in prompts]
        scores = self._scores(checked) if any(map(len, checked)) else self._opening[:0]
        found = []
        for ids in checked:
            logs = np.concatenate([self._opening, scores[: len(ids)]])
            chances = np.exp(logs[np.arange(len(ids)), ids], dtype=float)
            found.append(Forecast(chances, np.exp(logs[-1])))
            scores = scores[len(ids) :]
        return found

    def row(self, token_id: int) -> Array:
        """The token's embedding: the 768 numbers that the network gets in its place."""
        return np.array(self._rows[self.places([token_id])[0]])

    def similarities(self, token_id: int) -> Array:
        return self._rows @ self.row(token_id) / (self._lengths * self._lengths[token_id])

    @cached_property
    def _lengths(self) -> Array:
        return np.sqrt(np.einsum("ij,ij->i", self._rows, self._rows))

    @cached_property
    def _opening(self) -> Array:
        """How a text begins: what follows `<|endoftext|>`, which is the last token."""
        return self._scores([self.vocabulary[-1:]])

    def _scores(self, prompts: Sequence[Array]) -> Array:
        """For each token of the prompts, the logarithm of every token's chance to follow it."""
        ids = np.concatenate(prompts)
        positions = np.concatenate([np.arange(len(prompt)) for prompt in prompts])
        # A token may look at itself, and back as far as the start of its own prompt.
        distances = np.subtract.outer(np.arange(len(ids)), np.arange(len(ids)))
        may_see = (distances >= 0) & (distances <= positions[:, None])

        x = self._rows[ids] + self._weights["wpe.weight"][positions]
        for layer in range(LAYERS):
            x += self._attend(self._normalise(x, f"h.{layer}.ln_1"), f"h.{layer}.attn", may_see)
            x += self._think(self._normalise(x, f"h.{layer}.ln_2"), f"h.{layer}.mlp")
        return _log_softmax(self._normalise(x, "ln_f") @ self._rows.T)

    def _attend(self, x: Array, name: str, may_see: Array) -> Array:
        """Each token takes a mix of the others' values, by how well their keys fit its query."""
        parts = self._linear(x, f"{name}.c_attn").reshape(len(x), 3, HEADS, -1)
        queries, keys, values = parts.transpose(1, 2, 0, 3)  # each by head, token and number
        fits = queries @ keys.transpose(0, 2, 1) / keys.shape[-1] ** 0.5
        mixes = _softmax(np.where(may_see, fits, -np.inf)) @ values
        return self._linear(mixes.transpose(1, 0, 2).reshape(x.shape), f"{name}.c_proj")

    def _think(self, x: Array, name: str) -> Array:
        """Each token by itself goes through a wider layer, which damps what is negative."""
        x = self._linear(x, f"{name}.c_fc")
        x *= 0.5 + 0.5 * np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x * x * x))
        return self._linear(x, f"{name}.c_proj")

    def _linear(self, x: Array, name: str) -> Array:
        return x @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

    def _normalise(self, x: Array, name: str) -> Array:
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)
        return x * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def _softmax(x: Array) -> Array:
    """Turns each row of scores into shares that add up to 1."""
    x = np.exp(x - x.max(-1, keepdims=True))
    return x / x.sum(-1, keepdims=True)


def _log_softmax(x: Array) -> Array:
    """The logarithms of those shares, the least of which would themselves be rounded to 0."""
    x -= x.max(-1, keepdims=True)
    x -= np.log(np.exp(x).sum(-1, keepdims=True))
    return x


def read_header(file: BinaryIO) -> bytes:
    """A safetensors file is the length of a JSON header, that header, and then the numbers."""
    return file.read(int.from_bytes(file.read(8)[:3], "little"))


def _map_safetensors(path: Path) -> dict[str, Array]:
    """The file's tables by name. They are mapped, not read, so all processes share one copy."""
    with path.open("rb") as file:
        header = json.loads(read_header(file))
        numbers = np.asarray(np.memmap(file, np.uint8, "r", offset=file.tell()))
    header.pop("__metadata__", None)
    return {
        name: numbers[slice(*table["data_offsets"])].view("<f4").reshape(table["shape"])
        for name, table in header.items()
    }
