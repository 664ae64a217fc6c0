"""Our patterns, rewritten for JavaScript.

A browser's Unicode may be older or newer than ours, and its `\\s` differs. So each class of
characters is spelled out as the code points that it means here.
"""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from itertools import groupby

import regex

_CLASS = r"\[(?:\\.|[^\]\\])+\]|\\p\{\w+\}|\\[sS]"
_PART = regex.compile(rf"\(\?i:(?P<caseless>[^)]*)\)|{_CLASS}")
# JavaScript has no possessive quantifiers. In our patterns they only save time.
_POSSESSIVE = regex.compile(r"(?<=[?*+}])\+")


@cache
def for_javascript(pattern: str) -> str:
    """For `new RegExp(pattern, "u")`."""
    return _POSSESSIVE.sub("", _PART.sub(_rewritten, pattern))


@cache
def normalising_patterns() -> dict[str, str]:
    """The characters that are newer than our normalising, and those that lean on the one before."""
    return {
        "newer": _class_where(lambda letter: unicodedata.category(letter) == "Cn"),
        "combining": _class_where(
            lambda letter: unicodedata.combining(unicodedata.normalize("NFKD", letter)[0]) > 0
        ),
    }


def _rewritten(part: regex.Match[str]) -> str:
    if part["caseless"] is None:
        return _class_of(part[0])
    either_case = regex.sub(rf"{_CLASS}|\w", lambda one: _class_of(f"(?i:{one[0]})"), part[1])
    return f"(?:{either_case})"


@cache
def _class_of(pattern: str) -> str:
    return _class(run.span() for run in regex.finditer(f"{pattern}+", _every_character()))


def _class_where(holds: Callable[[str], bool]) -> str:
    runs = ("".join(run) for held, run in groupby(_every_character(), holds) if held)
    return _class((ord(run[0]), ord(run[-1]) + 1) for run in runs)


def _class(spans: Iterable[tuple[int, int]]) -> str:
    ranges = (rf"\u{{{start:x}}}-\u{{{stop - 1:x}}}" for start, stop in spans)
    return f"[{''.join(ranges)}]"


def _every_character() -> str:
    import numpy as np

    return np.arange(0x110000, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
