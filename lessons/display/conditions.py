"""What a lesson's words may take for granted about its tokenizers.

`::: if` and `::: unless` show words by these conditions, and `:: assumes` warns their author.
"""

from django.utils.translation import gettext as _

from comparisons.lanes import Lane

from .chips import lead_of, tokens_of, unknown_in
from .language_models import model_of
from .scene import Scene, two_or_more


def objections(
    scene: Scene,
    *,
    using: list[Lane],
    installed: str = "",
    model: str = "",
    whole: str = "",
    capitals: bool = False,
    spaces: bool = False,
    cheaper: str = "",
    starter: str = "",
) -> list[str]:
    """A sentence for each condition that does not hold of the first tokenizer."""
    if installed and installed not in scene.tokenizers:
        # The other conditions may be about that tokenizer, and so cannot be judged.
        return [_("The tokenizer “%(installed)s” is not installed.") % {"installed": installed}]
    if model and not (model in scene.tokenizers and model_of(scene, scene.tokenizers[model])):
        return [_("“%(model)s” has no language model that the reader may use.") % {"model": model}]
    lane, found = using[0], []
    if whole and (len(tokens_of(lane, whole)) != 1 or unknown_in(lane, whole)):
        found.append(_("“%(name)s” does not have “%(whole)s” as one token."))
    if capitals and _lowercases(lane):
        found.append(_("“%(name)s” turns capitals into small letters."))
    if spaces and _chunk_offsets(lane, "a b") != [0, 1]:
        found.append(_("“%(name)s” does not begin a word’s chunk with the space before it."))
    if cheaper and lead_of(two_or_more(using), cheaper) <= 0:
        found.append(_("“%(name)s” needs no fewer tokens than “%(rival)s” for “%(cheaper)s”."))
    if starter and lane.tokenizer.starter != starter:
        found.append(_("It was written for the tokenizer “%(starter)s”, not for “%(name)s”."))
    places = {
        "name": lane.tokenizer.name,
        "rival": using[:2][-1].tokenizer.name,
        "whole": whole.replace(" ", "▁"),
        "cheaper": cheaper,
        "starter": starter,
    }
    return [sentence % places for sentence in found]


def _lowercases(lane: Lane) -> bool:
    """Its rules say so best: a tokenizer that knows neither letter gives both the same id."""
    rules = lane.engine.rules
    return rules.lowercase if rules else lane.engine.encode("A") == lane.engine.encode("a")


def _chunk_offsets(lane: Lane, text: str) -> list[int]:
    trace = lane.engine.trace(text)
    return [trace.leaves[first].start for first in trace.chunk_starts]
