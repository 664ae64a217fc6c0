"""Boxes that hold prose."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from comparisons.lanes import Lane

from ..display.chips import tokens_of
from ..display.scene import Place
from ..markup.elements import BLOCKS, Role
from .tools import drawn


@BLOCKS.add(Role.BOX, 'deeper "Why the space goes in front"\nText for those who want more.')
def deeper(place: Place, title: str) -> SafeString:
    """A “Go deeper” part, closed at first."""
    return drawn("deeper", title=title, body=place.body())


@BLOCKS.add(Role.BOX, 'aside "Remember"\nThe point to take away.')
def aside(place: Place, title: str = "") -> SafeString:
    """A remark set apart from the text."""
    heading = format_html('<p class="kicker">{}</p>', title) if title else ""
    return format_html('<div class="aside">{}{}</div>', heading, place.body())


@BLOCKS.add(Role.BOX, "reveal after=first-guess\nText that would give the guess away.")
def reveal(place: Place) -> SafeString:
    """Plain text and widgets, kept out of sight until `after` a question is answered."""
    return place.body()


@BLOCKS.add(Role.BOX, "notes\nWhat to ask, and what students get wrong.", "hides", "teachers")
def notes(place: Place) -> SafeString:
    """Notes for the teacher. They are never sent to anyone else."""
    return drawn("notes", body=place.body()) if place.scene.for_teacher else SafeString()


@BLOCKS.add(Role.BOX, "explain\nWhy the answer is right.", "in-question")
def explain(place: Place) -> SafeString:
    """Inside a question: shown with the solution, after an attempt."""
    return SafeString()


@BLOCKS.add(Role.BOX, "if installed=gpt2\nGPT-2 has {{vocabulary using=gpt2}} tokens.", "hides")
def when(place: Place, *, using: Lane, installed: str = "", whole: str = "") -> SafeString:
    """Shown only if the tokenizer `installed` is there, and the text `whole` is one token."""
    return place.body() if _holds(place, using, installed, whole) else SafeString()


@BLOCKS.add(Role.BOX, 'unless whole="▁cat"\nOur tokenizer has to cut up its cat.', "hides")
def unless(place: Place, *, using: Lane, installed: str = "", whole: str = "") -> SafeString:
    """The opposite of `if`."""
    return SafeString() if _holds(place, using, installed, whole) else place.body()


def _holds(place: Place, lane: Lane, installed: str, whole: str) -> bool:
    is_here = not installed or installed in place.scene.tokenizers
    return is_here and (not whole or len(tokens_of(lane, whole)) == 1)


@BLOCKS.add(Role.WIDGET, "gpt2-note")
def gpt2_note(place: Place) -> SafeString:
    """Says so if GPT-2 is not installed, and tells a teacher how to get it."""
    if "gpt2" in place.scene.tokenizers:
        return SafeString()
    return drawn("gpt2_note", for_teacher=place.scene.for_teacher)
