"""Hash tables with open addressing and linear probing."""

import secrets

import numpy as np

from .compiling import Array, inline

# Drawn anew by each process, so that no text can be written to collide.
SEED = np.uint64(secrets.randbits(64))

_ODD, _HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)


def free_slots(keys: int, slot: np.dtype) -> Array:
    """A table that this many keys leave at least half empty. Its size is a power of two."""
    memory = np.empty(slot.itemsize * 2 << max(keys - 1, 1).bit_length(), np.uint8)
    memory.fill(0)  # A page of `np.zeros` faults twice: when it is first read, and first written.
    return memory.view(slot)


@inline
def scramble(word: np.uint64) -> np.uint64:
    word *= _ODD
    return (word ^ word >> _HALF) * _ODD


@inline
def home(slots: Array, scrambled: np.uint64) -> np.uint64:
    """The slot where the search for a key starts."""
    return scrambled >> _HALF & np.uint64(len(slots) - 1)


@inline
def following(slots: Array, at: np.uint64) -> np.uint64:
    return at + np.uint64(1) & np.uint64(len(slots) - 1)
