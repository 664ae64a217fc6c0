"""Questions whose answers the author writes."""

import unicodedata
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from django.utils.safestring import SafeString, mark_safe

from ..display.scene import Scene, UnavailableError, plain
from ..markup.blocks import Option
from ..markup.elements import BLOCKS, Role
from .question import Asking, Marking, Question
from .responses import as_number, number_text, read_choice, read_number, read_text


def _label(scene: Scene, option: Option) -> SafeString:
    """An option's HTML. A figure that fails stops the question, as the marking would be wrong."""
    html = scene.html([option.label])
    if option.line in scene.failures:
        raise UnavailableError(scene.failures[option.line])
    return mark_safe(html)


@BLOCKS.add(
    Role.QUESTION,
    "choice key=why-bytes\nWhy start from bytes?\n\n- [x] Any text can be written in them.\n"
    "  > Yes, even an emoji.\n- [ ] They make texts short.\n  > They make texts long.",
    "written",
    "options",
)
def choice(asking: Asking) -> Question:
    """Multiple choice. The quoted lines under an option are its feedback."""
    scene, options = asking.scene, asking.block.options
    labels = [_label(scene, option) for option in options]
    right = [label for label, option in zip(labels, options, strict=True) if option.is_right]

    def mark(response: Any) -> Marking:
        at = read_choice(response, options)
        feedback = scene.html([options[at].feedback])
        return Marking(options[at].is_right, plain(labels[at]), feedback)

    solution_text = " or ".join(map(plain, right))
    return Question("choice", mark, solution_text, options=labels)


@BLOCKS.add(
    Role.QUESTION,
    "number key=bytes answer=256\nHow many different bytes are there?\n\n- [ ] 255\n"
    "  > Remember to count 0.",
    "written",
)
def number(asking: Asking, *, answer: str = "", within: float = 0.0) -> Question:
    """A number, right if it is `within` so much of `answer` or of a `- [x]` line."""
    expected = [
        (_written_number(text), right, said) for text, right, said in _expected(asking, answer)
    ]

    def mark(response: Any) -> Marking:
        given = read_number(response)
        margin = Decimal(str(within))
        return _marked(number_text(given), expected, lambda value: abs(given - value) <= margin)

    right = next(value for value, is_right, _ in expected if is_right)
    return Question("number", mark, number_text(right))


@BLOCKS.add(
    Role.QUESTION,
    "text key=first-step\nWhat do we call the pieces that the split rule makes?\n\n"
    "- [x] chunks\n- [x] chunk",
    "written",
)
def text(asking: Asking, *, answer: str = "", exact: bool = False) -> Question:
    """A short text. Unless it is `exact`, capitals, extra spaces and a full stop do not count."""
    expected = _expected(asking, answer)

    def folded(words: str) -> str:
        words = unicodedata.normalize("NFC", words).replace("▁", " ").replace("’", "'")
        return words if exact else " ".join(words.casefold().split()).rstrip(".!") or words

    def mark(response: Any) -> Marking:
        given = read_text(response)
        shown = given if exact else given.strip()
        return _marked(shown, expected, lambda value: folded(value) == folded(given))

    return Question("text", mark, next(value for value, is_right, _ in expected if is_right))


def _written_number(text: str) -> Decimal:
    number = as_number(text)
    if number is None:
        raise UnavailableError(f"“{text[:50]}” is no number. Write one such as 256 or 0.75.")
    return number


def _expected(asking: Asking, answer: str) -> list[tuple[str, bool, str]]:
    """Answers that the author foresaw, the right ones first, each with its feedback."""
    scene = asking.scene
    listed = [
        (plain(_label(scene, option)), option.is_right, str(scene.html([option.feedback])))
        for option in sorted(asking.block.options, key=lambda option: not option.is_right)
    ]
    return [(answer, True, ""), *listed] if answer else listed


def _marked(shown: str, expected: list[Any], matches: Callable[[Any], bool]) -> Marking:
    for value, is_right, feedback in expected:
        if matches(value):
            return Marking(is_right, shown, feedback)
    return Marking(0, shown)
