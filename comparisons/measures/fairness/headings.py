"""Finding the languages in running text, where a heading names each."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from .languages import is_full_name, is_language

# `## German`, `**German**`, `[German]`, `German:`, `German: Guten Tag` or just `German`.
_HEADING = re.compile(
    r"(?P<before>#{1,6} ?|\*\*|\[|=+ ?|)(?P<label>[^\s#*\[\]=:：.!?。][^#*\[\]=:：.!?。]{0,39})"
    r"(?:[\]*=]*\s*(?P<colon>[:：])\**(?P<rest>.*)|[\]*=]*)"
)
_FLATTENED = "This was read as a table with one paragraph in each cell. Check each language."


class _Heading(NamedTuple):
    line: int
    style: tuple[str, bool, bool]
    label: str
    rest: str


def from_headings(text: str) -> tuple[list[Sequence[str]], list[str]]:
    """A row of languages above their texts, and any notes."""
    lines = [line.strip() for line in text.split("\n")]
    if rows := _flattened_table([line for line in lines if line]):
        return rows, [_FLATTENED]
    headings = _language_headings(lines)
    stops = [*(heading.line for heading in headings[1:]), len(lines)]
    parts: dict[str, list[str]] = {}
    for heading, stop in zip(headings, stops, strict=False):
        parts.setdefault(heading.label, []).extend([heading.rest, *lines[heading.line + 1 : stop]])
    return [list(parts), ["\n".join(part) for part in parts.values()]], []


def _flattened_table(lines: Sequence[str]) -> list[Sequence[str]]:
    """The rows of a table in a Word file or web page, which was read as a line for each cell."""
    cells = list(dropwhile(lambda line: not is_language(line), lines))
    top = list(takewhile(lambda cell: is_language(cell) or _is_one_name(cell), cells))
    if sum(map(is_language, top)) < 2 or len(cells) % len(top):
        return []
    return [cells[start : start + len(top)] for start in range(0, len(cells), len(top))]


def _is_one_name(cell: str) -> bool:
    return cell.isalpha() and cell.istitle()


def _language_headings(lines: Sequence[str]) -> list[_Heading]:
    """The lines that name a language we know, and any others that are set out like them."""
    candidates = list(_candidates(lines))
    # Codes such as `he` and `no` are also words, so they count only where names are lacking.
    known = {heading for heading in candidates if is_full_name(heading.label)}
    if len(known) < 2:
        known = {heading for heading in candidates if is_language(heading.label)}
    styles = {heading.style for heading in known} or {
        heading.style for heading in candidates[:1] if any(heading.style)
    }
    all_are_labelled = len(candidates) == sum(map(bool, lines))
    headings: list[_Heading] = []
    for heading in candidates:
        follows_text = not headings or headings[-1].rest or _has_text(lines, headings[-1], heading)
        stands_out = heading.style[0] or (heading.rest and all_are_labelled)
        opens_block = heading.line == 0 or not lines[heading.line - 1]
        is_name = heading.label[0].isupper() and len(heading.label.split()) <= 2
        looks_alike = heading.style in styles and (stands_out or (opens_block and is_name))
        if heading in known or (looks_alike and follows_text):
            headings.append(heading)
    return headings


def _has_text(lines: Sequence[str], above: _Heading, below: _Heading) -> bool:
    return any(lines[above.line + 1 : below.line])


def _candidates(lines: Sequence[str]) -> Iterator[_Heading]:
    for at, line in enumerate(lines):
        if found := _HEADING.fullmatch(line):
            rest = (found["rest"] or "").strip()
            style = (found["before"].strip(), bool(found["colon"]), bool(rest))
            yield _Heading(at, style, found["label"].strip(), rest)
