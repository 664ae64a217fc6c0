"""Widgets that list a vocabulary's tokens, and show how it grows."""

from typing import Annotated

from django.utils.html import format_html
from django.utils.safestring import SafeString

from comparisons.lanes import Lane

from ..display.chips import first_merges_of
from ..display.corpus import corpus_counts
from ..display.scene import Place, at_most
from ..figures.training import corpus_tokens, vocabulary
from ..markup.elements import BLOCKS, Role, between
from .tools import drawn

Rows = Annotated[int, between(1, 50)]


@BLOCKS.add(Role.WIDGET, "first-merges using=main,gpt2 rows=6")
def first_merges(place: Place, *, using: list[Lane], rows: Rows = 6) -> SafeString:
    """The first merges that each tokenizer learned."""
    return format_html('<div class="card widget">{}</div>', first_merges_of(using, rows))


@BLOCKS.add(Role.WIDGET, "growth")
def growth(place: Place, *, using: Lane) -> SafeString:
    """The vocabulary and the corpus's length, after up to four equal batches of merges."""
    quarter = max(using.merges // 4, 1)
    batch = quarter - quarter % 10 ** (len(str(quarter)) - 1)  # rounded down to one digit
    rows: list[tuple[int, int, int, int]] = []
    for merges in range(0, using.merges + 1, batch)[:5]:
        lane = at_most(using, merges)
        tokens = corpus_tokens(place.scene, using=lane)
        saved = rows[-1][2] - tokens if rows else 0
        rows.append((merges, vocabulary(place.scene, using=lane), tokens, saved))
    return drawn("growth", rows=rows)


@BLOCKS.add(Role.WIDGET, "rare-tokens rows=8", "reads-corpus")
def rare_tokens(place: Place, *, using: Lane, rows: Rows = 8) -> SafeString:
    """Tokens that the finished tokenizer never uses on its own corpus, and what took them in."""
    counts = corpus_counts(using, place.scene.user)
    steps, spell = counts.engine.steps, using.spelling
    unused = [step for step in steps if not counts.final_uses[spell(step.id)]]
    heirs = {part: step.id for step in reversed(steps) for part in (step.left, step.right)}
    longest = sorted(unused, key=lambda step: -len(spell(step.id)))[:rows]
    found = [
        (spell(step.id), step.occurrences, step.id in heirs and spell(heirs[step.id]))
        for step in longest
    ]
    context = {"unused": len(unused), "merges": len(steps), "caveat": counts.caveat}
    return drawn("rare_tokens", rows=found, name=using.tokenizer.name, **context)
