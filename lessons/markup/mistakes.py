from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True, order=True)
class Mistake:
    line: int
    message: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}"


class WritingError(ValueError):
    """A mistake whose line is not known yet. Whoever catches it makes a `Mistake`."""


def no_such(what: str, name: str, known: Iterable[str]) -> str:
    """The message for an unknown name. It offers the nearest known one, or all of them."""
    names = sorted(known)
    if near := get_close_matches(name[:50], names, 1):
        advice = f"Did you mean “{near[0]}”?"
    else:
        advice = f"Choose from: {', '.join(names)}." if names else "Remove it."
    return f"There is no {what} “{name[:50]}”. {advice}"
