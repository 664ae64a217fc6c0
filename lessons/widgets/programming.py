"""Widgets for writing the trainer in Python."""

import inspect
from functools import lru_cache
from typing import Annotated

from django.utils.safestring import SafeString

from tokenizers_app.bpe import reference

from ..display.scene import Place
from ..markup.elements import BLOCKS, Role
from ..markup.mistakes import WritingError
from ..markup.prose import highlighted
from ..models import SolutionHold
from .tools import drawn

_FUNCTIONS = {
    name: function
    for name, function in inspect.getmembers(reference, inspect.isfunction)
    if function.__module__ == reference.__name__
}


def _function_names(value: str) -> str:
    if not set(value.split(",")) <= _FUNCTIONS.keys():
        raise WritingError(f"some of {','.join(_FUNCTIONS)}")
    return value


@BLOCKS.add(Role.WIDGET, "solution count_pairs,best_pair")
def solution(place: Place, functions: Annotated[str, _function_names] = "") -> SafeString:
    """The site's readable trainer, from its source: all of it, or the functions named."""
    is_held = SolutionHold.objects.exists()
    if is_held and not place.scene.for_teacher:
        return drawn("solution", functions=functions)
    return drawn("solution", functions=functions, code=_source(functions), is_held=is_held)


@lru_cache(32)
def _source(functions: str) -> SafeString:
    names = dict.fromkeys(filter(None, functions.split(",")))
    parts = [inspect.getsource(_FUNCTIONS[name]) for name in names]
    return highlighted("\n\n".join(parts) or inspect.getsource(reference))
