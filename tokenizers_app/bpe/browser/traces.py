"""A trace as JSON, with all that a lane needs at every position of its slider."""

from collections.abc import Callable, Iterable
from math import floor
from typing import Any
from weakref import WeakKeyDictionary

from cachetools import cached

from ..base import BaseTokenizer
from ..merges import MAX_TOKEN_BYTES
from ..trace import Trace, families

Lister = Callable[[Iterable[Any]], Iterable[Any]]
Origins = dict[int, tuple[int, int, int, int | None]]  # by id: rank, left, right, count


def trace_json(
    engine: BaseTokenizer, text: str, allow_special: bool = False, listed: Lister = list
) -> dict[str, Any]:
    """What `encoder.js` makes too. The long lists go through `listed`, which may be lazy."""
    trace, steps = engine.trace(text, allow_special), engine.steps
    ids = {leaf.id for leaf in trace.leaves} | {join.id for join in trace.joins}
    if engine.method == "merges" and not engine.has_steps:
        origins = _origins_in(engine.trace_merges(text, allow_special))
    else:
        origins = {} if trace.nested else _origins(engine, ids)
    ids.update(part for _, *parts, _ in origins.values() for part in parts)
    joins = (
        (*join, steps[join.rank].occurrences if steps and join.rank >= 0 else None)
        for join in trace.joins
    )
    answer = constants_of(engine) | {
        "leaves": listed(map(tuple, trace.leaves)),  # written as JSON faster than named tuples
        "joins": listed(joins),
        "hex": {token_id: engine.spelling(token_id).hex() for token_id in ids},
        "special_tokens": [token for token in engine.special_tokens if token in text],
        "nested": trace.nested,
    }
    if origins:
        answer["origins"] = origins
    if engine.method == "likeliest":
        answer["log_probabilities"] = _log_probabilities(engine, ids)
    return answer


@cached(WeakKeyDictionary(), key=lambda engine: engine)
def constants_of(engine: BaseTokenizer) -> dict[str, Any]:
    """The fields that are the same in all of a tokenizer's traces."""
    constants: dict[str, Any] = {
        "method": engine.method,
        "has_steps": engine.has_steps,
        "step_count": engine.step_count,
        "base_size": len(engine.ids_at(0)),
        "marks": engine.marks._asdict(),
    }
    if engine.unknown_id is not None:
        constants["unknown_id"] = engine.unknown_id
    if engine.rounds:
        constants["round_sizes"] = [each.size for each in engine.rounds]
    return constants


@cached(WeakKeyDictionary(), key=lambda engine: engine)
def _ranks(engine: BaseTokenizer) -> dict[int, int]:
    """The rank of the first merge that makes each id that is not in the alphabet."""
    alphabet, steps = set(engine.ids_at(0)), reversed(list(enumerate(engine.steps)))
    return {step.id: rank for rank, step in steps if step.id not in alphabet}


def _origins(engine: BaseTokenizer, ids: Iterable[int]) -> Origins:
    """The merges that training made these tokens with, and their parts, down to the alphabet."""
    ranks, waiting, origins = _ranks(engine), list(ids), {}
    while waiting:
        token_id = waiting.pop()
        if token_id in ranks and token_id not in origins:
            step = engine.steps[ranks[token_id]]
            origins[token_id] = (ranks[token_id], step.left, step.right, step.occurrences)
            waiting += (step.left, step.right)
    return origins


def _origins_in(trace: Trace) -> Origins:
    """The same from the joins of a trace, for an import that has merges but no slider."""
    origins: Origins = {}
    seen = {leaf.id for leaf in trace.leaves}  # so that no file can make a token its own part
    for rank, token, parts in families(trace):
        is_drawable = len(parts) == 2 and token.stop - token.first <= MAX_TOKEN_BYTES
        if is_drawable and token.id not in seen:
            origins[token.id] = (rank, parts[0].id, parts[1].id, None)
        seen.add(token.id)
    return origins


def _log_probabilities(engine: BaseTokenizer, ids: Iterable[int]) -> dict[int, list[float]]:
    """Each token's, at each position of the slider until it is pruned."""
    found: dict[int, list[float]] = {}
    for token_id in ids:
        for position in range(engine.step_count + 1):
            value = engine.log_probability(token_id, position)
            if value is None or token_id == engine.unknown_id:
                break
            rounded = floor(value * 1e4 + 0.5) / 1e4  # a tie goes up, as in JavaScript
            found.setdefault(token_id, []).append(rounded)
    return found
