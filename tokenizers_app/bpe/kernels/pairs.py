"""Looking up pairs of tokens in a list of merges.

A pair's entry is `rank << 32 | place`, so the least entry is the leftmost pair of lowest rank.
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ..merges import Merge
from .compiling import Array, inline, kernel
from .hashing import SEED, following, free_slots, home, scramble
from .machine import prefetch

# The token that starts at a place of a chunk, and where its neighbours start.
PART = np.dtype([("id", np.int32), ("before", np.uint32), ("after", np.uint32)])
_NO_RANK = (1 << 31) - 1
NO_ENTRY = _NO_RANK << 32
_SLOT = np.dtype([("key", np.uint64), ("rank", np.int32)])  # A free slot has key 0, and no rank.


class Pairs(NamedTuple):
    slots: Array  # from a pair's key to its rank
    ids: Array  # the token that each rank makes
    seed: np.uint64


def pairs_of(steps: Sequence[Merge]) -> Pairs:
    lefts, rights, ids = (
        np.fromiter(map(itemgetter(field), steps), np.int32, len(steps)) for field in range(3)
    )
    pairs = Pairs(free_slots(2 * len(steps), _SLOT), ids, SEED)
    pairs.slots["rank"] = _NO_RANK
    _enter_ranks(pairs, lefts, rights)
    return pairs


@kernel
def _enter_ranks(pairs: Pairs, lefts: Array, rights: Array) -> None:
    for rank in range(len(lefts)):
        key = key_of(lefts[rank], rights[rank])
        slot = pairs.slots[_slot_of(pairs, key)]
        if not slot.key:
            slot.key, slot.rank = key, rank


@inline
def key_of(left: int, right: int) -> np.uint64:
    return np.uint64(left + 1) << np.uint64(32) | np.uint64(right)


@inline
def entry_of(pairs: Pairs, key: np.uint64, place: int) -> int:
    """At least NO_ENTRY if no merge joins the pair."""
    return pairs.slots[_slot_of(pairs, key)].rank << 32 | place


@inline
def rank_in(entry: int) -> int:
    return entry >> 32 & _NO_RANK


@inline
def place_in(entry: int) -> int:
    return entry & 0xFFFFFFFF


@inline
def prefetch_pair(pairs: Pairs, key: np.uint64) -> None:
    prefetch(pairs.slots, _home_of(pairs, key))


@inline
def _home_of(pairs: Pairs, key: np.uint64) -> np.uint64:
    return home(pairs.slots, scramble(key ^ pairs.seed))


@inline
def _slot_of(pairs: Pairs, key: np.uint64) -> np.uint64:
    """The slot that holds the key, or the free one where it belongs."""
    at = _home_of(pairs, key)
    while pairs.slots[at].key != key and pairs.slots[at].key:
        at = following(pairs.slots, at)
    return at
