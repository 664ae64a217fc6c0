"""A reason in words."""

from dataclasses import dataclass

from bpe_common.plurals import counted
from tokenizers_app.bpe import display_text

from ..lanes import Lane
from .lane_cuts import LearnedMerge
from .reasons import Difference, Reason

_SIGNS = str.maketrans({" ": "▁", "\n": "↵", "\t": "⇥", "\r": "␍"})


@dataclass(frozen=True)
class LaneName:
    lane: int
    text: str


@dataclass(frozen=True)
class Sightings:
    """How often the lane that cuts had the pair in its training text."""

    count: int
    in_first: int | None  # characters, when only the start of the text was read


# Tokens and names stay apart from the words, so that a page can draw them its own way.
Phrase = list[str | bytes | LaneName]


def plain(phrase: Phrase) -> str:
    def words(piece: str | bytes | LaneName) -> str:
        if isinstance(piece, bytes):
            return f"“{display_text(piece).translate(_SIGNS)}”"
        return piece if isinstance(piece, str) else piece.text

    return "".join(map(words, phrase))


def lane_names(lanes: tuple[Lane, Lane]) -> list[LaneName]:
    names = [lane.tokenizer.name for lane in lanes]
    if names[0] == names[1]:
        names = [f"{names[0]} (first lane)", f"{names[1]} (second lane)"]
    return [LaneName(at, name) for at, name in enumerate(names)]


def explain(found: Difference, lanes: tuple[Lane, Lane], seen: Sightings | None) -> Phrase:
    names = lane_names(lanes)
    cutter, joiner = names[found.cut_by], names[1 - found.cut_by]
    if found.caused_by != found.cut_by:
        return [cutter, " cuts here. ", joiner, *_cause(found, lanes[found.caused_by], seen)]
    joining = _joining(found, lanes[joiner.lane])
    return [joiner, *joining, " ", cutter, *_cause(found, lanes[cutter.lane], seen)]


def _joining(found: Difference, lane: Lane) -> Phrase:
    merge = found.joining_merge
    if merge is None:
        return [" has one token across this place."]
    rules = lane.engine.rules
    opening = " lowercases the text, then joins " if rules and rules.lowercase else " joins "
    source = "" if merge.count is None else f" from {counted(merge.count, 'occurrence')}"
    return [opening, *_pair(merge), f", a merge it learned at rank {merge.rank:,}{source}."]


def _cause(found: Difference, lane: Lane, seen: Sightings | None) -> Phrase:
    match found.reason:
        case Reason.LIBRARY:
            return [" cuts here. It is not byte-level BPE, so it has no merges to show why."]
        case Reason.SPECIAL_TOKEN:
            return [" finds its special token ", found.token or b"", " first and keeps it apart."]
        case Reason.NORMALIZATION:
            return [
                " rewrites or drops characters here, so its tokens do not line up"
                " with the text as typed."
            ]
        case Reason.SPLIT_RULE:
            rules = lane.engine.rules
            rule = f"its split rule, {rules.split}," if rules else "its split rule"
            rule = f"its {found.split_step}" if found.split_step else rule
            return [f" cannot: {rule} starts a new chunk here, and no merge crosses a chunk."]
        case Reason.NOT_YET:
            return _not_yet(found.own_merge, lane)
        case Reason.TAKEN_FIRST:
            return _taken_first(found)
        case Reason.TOO_LONG:
            most = lane.engine.max_token_bytes
            return [f" cannot: the token would be over the limit of {most} bytes."]
        case Reason.NOT_LEARNED:
            assert found.pair
            return [" has no merge for ", found.pair[0], " + ", found.pair[1], _rarity(lane, seen)]


def _not_yet(merge: LearnedMerge | None, lane: Lane) -> Phrase:
    held = f" has learned only {counted(lane.merges, 'merge')} so far"
    if merge is None:
        return [f"{held}. With all of them it keeps this chunk whole."]
    return [f"{held}. It joins ", *_pair(merge), f" later, at rank {merge.rank:,}."]


def _taken_first(found: Difference) -> Phrase:
    own, earlier, taken = found.own_merge, found.earlier_merge, found.token
    assert own
    assert earlier
    assert taken
    opening = f" has that merge too, at rank {own.rank:,}, but "
    if earlier == own:
        return [f"{opening}it works from left to right, and had already used this ", taken, "."]
    rival = [*_pair(earlier), f" (rank {earlier.rank:,})"]
    return [f"{opening}its earlier merge ", *rival, " took ", taken, " first."]


def _rarity(lane: Lane, seen: Sightings | None) -> str:
    ending = "." if lane.has_all_merges else f" among its first {lane.merges:,}."
    last = lane.engine.steps[lane.merges - 1].occurrences if lane.merges else None
    when = "When its training stopped" if lane.has_all_merges else "By then"
    if seen is None:
        bound = f" {when}, no pair occurred more than {_times(last)}." if last else ""
        return ending + bound
    where = f"the first {seen.in_first:,} characters of its text" if seen.in_first else "its text"
    if not seen.count:
        return f"{ending} {when}, that pair was nowhere in {where}."
    rival = f"; the last pair it merged occurred {_times(last)}" if last else ""
    return f"{ending} {when}, that pair occurred {_times(seen.count)} in {where}{rival}."


def _pair(merge: LearnedMerge) -> Phrase:
    return [merge.left, " + ", merge.right]


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")
