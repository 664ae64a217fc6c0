"""The merges that decide a split, as a list to work from and as a worked solution."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from comparisons.lanes import Lane
from tokenizers_app.bpe import Trace

from ..display.chips import merge_of

_MOST_STEPS = 20


def deciding_ranks(trace: Trace, merges: int) -> list[int]:
    return sorted({join.rank for join in trace.joins if join.rank < merges})


def replayed(lane: Lane, text: str) -> SafeString:
    """The text after each merge that changes it."""
    trace = lane.engine.trace(text)
    ranks = deciding_ranks(trace, lane.merges)

    def pieces(merges: int) -> list[bytes]:
        return [lane.spelling(token.id) for token in trace.tokens(merges)]

    shown = ranks[-_MOST_STEPS:]
    context = {
        "skipped": len(ranks) - len(shown),
        "start": pieces(shown[0] if shown else 0),
        "steps": [(rank, merge_of(lane, rank), pieces(rank + 1)) for rank in shown],
    }
    return render_to_string("lessons/questions/replay.html", context)


def fitting_ranks(lane: Lane, text: str) -> list[int]:
    """The ranks of the merges whose token occurs in the text, even if they never apply."""
    data, spell = text.encode(), lane.engine.token_bytes
    steps = lane.engine.steps[: lane.merges]
    return [rank for rank, step in enumerate(steps) if spell(step.id) in data]


def merge_list(lane: Lane, text: str) -> SafeString:
    merges = [(rank, merge_of(lane, rank)) for rank in fitting_ranks(lane, text)]
    # Merges are of bytes, and nobody can be expected to know those of é or ж.
    wide = {letter: letter.encode().hex(" ").upper() for letter in text if not letter.isascii()}
    context = {"lane": lane, "merges": merges, "wide": list(wide.items())}
    return render_to_string("lessons/questions/merges.html", context)
