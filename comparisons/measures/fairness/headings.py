"""Running text as a table: a heading names each language, or it was a table in a Word file."""

import re
from itertools import dropwhile, takewhile

from tokenizers_app.readers.table import Row

from .languages import is_full_name, is_language

# `## German`, `**German**`, `[German]`, `German:`, `German: Guten Tag` or just `German`.
_HEADING = re.compile(
    r"(?P<before>#{1,6} ?|\*\*|\[|=+ ?|)(?P<label>[^\s#*\[\]=:：.!?。][^#*\[\]=:：.!?。]{0,39})"
    r"(?:[\]*=]*\s*(?P<colon>[:：])\**(?P<rest>.*)|[\]*=]*)"
)


def flattened_table(lines: list[str]) -> list[Row]:
    """The rows of a table in a Word file or web page, which was read as a line for each cell."""
    cells = list(dropwhile(lambda line: not is_language(line), filter(None, lines)))
    top = list(takewhile(lambda t: is_language(t) or (t.istitle() and t.isalpha()), cells))
    if sum(map(is_language, top)) < 2 or len(cells) % len(top):
        return []
    return [cells[start : start + len(top)] for start in range(0, len(cells), len(top))]


def from_headings(lines: list[str]) -> list[Row]:
    """A heading is a language that we know, or a name that is set out like one."""
    found = {at: match for at, line in enumerate(lines) if (match := _HEADING.fullmatch(line))}
    style = {at: (m["before"].strip(), m["colon"], bool(m["rest"])) for at, m in found.items()}
    # Codes such as `he` and `no` are also words, so they count only where names are lacking.
    known = {at for at in found if is_full_name(found[at]["label"])}
    if len(known) < 2:
        known = {at for at in found if is_language(found[at]["label"])}
    styles = {style[at] for at in known} or set(filter(any, list(style.values())[:1]))
    all_are_labelled = len(found) == sum(map(bool, lines))
    parts: dict[str, list[str]] = {}
    above: list[str] = []
    part = above
    for at, line in enumerate(lines):
        if style.get(at) in styles and (at in known or part or not parts):
            label, (before, _, has_rest) = found[at]["label"].strip(), style[at]
            opens_block = not (at and lines[at - 1]) and label[0].isupper() and label.count(" ") < 2
            if at in known or before or (has_rest and all_are_labelled) or opens_block:
                part, line = parts.setdefault(label, []), found[at]["rest"] or ""
        part.extend(filter(None, [line]))
    if above and parts:  # a title, or a language that was not recognised
        parts = {"": above} | parts
    return [list(parts), ["\n".join(part) for part in parts.values()]]
