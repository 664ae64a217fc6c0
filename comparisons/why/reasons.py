"""Why one lane cuts where the other does not."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from .lane_cuts import LaneCuts, LearnedMerge


class Reason(StrEnum):
    """The reasons for a differing cut, in the order they are tried."""

    LIBRARY = "library"
    SPECIAL_TOKEN = "special_token"
    NORMALIZATION = "normalization"
    SPLIT_RULE = "split_rule"
    NOT_YET = "not_yet"
    TAKEN_FIRST = "taken_first"
    TOO_LONG = "too_long"
    NOT_LEARNED = "not_learned"


@dataclass(frozen=True)
class Difference:
    """A byte offset at which only one of two lanes cuts, with the reason."""

    offset: int
    cut_by: int  # 0 or 1: the lane that cuts
    reason: Reason
    caused_by: int  # the lane that the reason is about; mostly the one that cuts
    joining_merge: LearnedMerge | None = None  # what closes the gap in the other lane
    own_merge: LearnedMerge | None = None  # what might have closed it in the lane that cuts
    earlier_merge: LearnedMerge | None = None  # what came first
    token: bytes | None = None  # the special token, or the part that the earlier merge took
    pair: tuple[bytes, bytes] | None = None  # the tokens on either side of the cut
    split_step: str | None = None  # what started the chunk, unless the split rule did


def differences(sides: tuple[LaneCuts, LaneCuts], only: int | None = None) -> Iterator[Difference]:
    offsets = range(len(sides[0].cuts.rows)) if only is None else [only]
    differing = (at for at in offsets if (at in sides[0].cuts) != (at in sides[1].cuts))
    return (_difference(sides, offset) for offset in differing)


def _difference(sides: tuple[LaneCuts, LaneCuts], offset: int) -> Difference:
    cut_by = 0 if offset in sides[0].cuts else 1
    cutter, joiner = sides[cut_by], sides[1 - cut_by]
    closer = joiner.closer(joiner.gaps[offset]) if offset in joiner.gaps else None
    found = Difference(offset, cut_by, Reason.NOT_LEARNED, cut_by)
    if closer and closer.rank < joiner.lane.merges:
        found = replace(found, joining_merge=joiner.merge_of(closer))
    if not cutter.lane.engine.has_steps and offset in cutter.ends and offset in joiner.inside:
        return replace(found, reason=Reason.LIBRARY)
    for side in (cut_by, 1 - cut_by):
        token = sides[side].found_whole.get(offset)
        if token and (side == cut_by or closer is None):
            return replace(found, reason=Reason.SPECIAL_TOKEN, caused_by=side, token=token)
    if offset not in joiner.inside:
        return replace(found, reason=Reason.NORMALIZATION, caused_by=1 - cut_by)
    if offset not in cutter.gaps:
        return replace(found, reason=Reason.NORMALIZATION)
    if joiner.lane.engine.has_steps and (closer is None or closer.rank >= joiner.lane.merges):
        return replace(found, reason=Reason.NORMALIZATION, caused_by=1 - cut_by)
    return _left_open(cutter, found)


def _left_open(cutter: LaneCuts, found: Difference) -> Difference:
    gap = cutter.gaps[found.offset]
    left, right = (cutter.lane.spelling(token.id) for token in cutter.neighbours[found.offset])
    found = replace(found, pair=(left, right))
    if gap in cutter.chunk_starts:
        step = cutter.split_steps.get(found.offset)
        return replace(found, reason=Reason.SPLIT_RULE, split_step=step)
    if later := cutter.closer(gap):
        return replace(found, reason=Reason.NOT_YET, own_merge=cutter.merge_of(later))
    if taken := _taken_first(cutter, gap, found):
        return taken
    if (most := cutter.lane.engine.max_token_bytes) and len(left + right) > most:
        return replace(found, reason=Reason.TOO_LONG)
    return found


def _taken_first(cutter: LaneCuts, gap: int, found: Difference) -> Difference | None:
    """A Difference if the cutter has the joining merge, but an earlier one took half its pair."""
    wanted = found.joining_merge
    own = wanted and cutter.learned(wanted.left, wanted.right, cutter.lane.merges)
    if not own:
        return None
    first, stop = gap - len(own.left), gap + len(own.right)
    if (cutter.spelled(first, gap), cutter.spelled(gap, stop)) != (own.left, own.right):
        return None
    rivals = [
        (merge, merge.right if edge == first else merge.left)
        for edge in (first, stop)
        if (family := cutter.closer(edge))
        and family.rank <= own.rank
        and (merge := cutter.merge_of(family))
    ]
    if not rivals:
        return None
    earlier, taken = min(rivals, key=lambda rival: rival[0].rank)
    return replace(
        found, reason=Reason.TAKEN_FIRST, own_merge=own, earlier_merge=earlier, token=taken
    )
