"""Finding the languages in a table: a column for each, or a row for each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest

from tokenizers_app.readers import ReadError

from ...models import LANGUAGE_LENGTH
from .languages import is_language, language_name

MAX_LANGUAGES = 60
# Of all translations together: they are encoded while a request waits.
MAX_CHARACTERS = 300_000

Rows = Sequence[Sequence[str]]
Columns = Sequence[tuple[str, Sequence[str]]]  # each language's label and lines

_LANGUAGE_HEADINGS = {"language", "lang", "locale", "sprache", "langue", "idioma"}
_REMARK_HEADINGS = {"note", "comment", "context", "description", "script", "translator", "url"}
_KEY_HEADINGS = {"", "id", "no", "nr", "key", "code", "ref"}  # id and no are also languages


@dataclass(frozen=True)
class Parallel:
    """A parallel text as it was read: each language's text, and notes on what was left out."""

    translations: Mapping[str, str]
    notes: tuple[str, ...] = ()


def from_table(rows: Rows) -> Parallel:
    columns = [[cell.strip() for cell in column] for column in zip_longest(*rows, fillvalue="")]
    naming = [column for column in columns if _names_languages(column)]
    if naming:
        return _row_for_each(naming[0], [column for column in columns if column not in naming])
    return _column_for_each([(top, cells) for top, *cells in columns if _is_text(top, cells)])


def _names_languages(column: Sequence[str]) -> bool:
    known = sum(map(is_language, column))
    return column[0].casefold() in _LANGUAGE_HEADINGS or known > max(1, len(column) / 2)


def _is_text(heading: str, cells: Sequence[str]) -> bool:
    heading = heading.casefold().rstrip(".s")
    is_key = heading in _KEY_HEADINGS and all(cell.isascii() and " " not in cell for cell in cells)
    has_letters = any(letter.isalpha() for cell in cells for letter in cell)
    return has_letters and not is_key and heading not in _REMARK_HEADINGS


def _row_for_each(labels: Sequence[str], others: Rows) -> Parallel:
    has_header = labels[0].casefold() in {"", *_LANGUAGE_HEADINGS, *_KEY_HEADINGS}
    texts = [cells for cells in others if _is_text(cells[0] if has_header else "", cells[1:])]
    lines: dict[str, list[str]] = {}
    for label, *cells in list(zip(labels, *texts, strict=True))[has_header:]:
        lines.setdefault(label, []).extend(filter(None, cells))
    return from_lines(list(lines.items()))


def _column_for_each(columns: Columns) -> Parallel:
    if any(not label or label.endswith(tuple(".!?。।")) for label, _ in columns):
        raise ReadError("The first row must name the language of each column. Add that row.")
    fullest = max((sum(map(bool, cells)) for _, cells in columns), default=0)
    sparse = [label for label, cells in columns if sum(map(bool, cells)) < fullest / 2]
    kept = [column for column in columns if column[0] not in sparse]
    rows = [row for row in zip(*(cells for _, cells in kept), strict=True) if any(row)]
    whole = [row for row in rows if all(row)]
    notes = [f"{label[:LANGUAGE_LENGTH]} is left out: most of it is empty." for label in sparse]
    if len(whole) < len(rows):
        notes.append(
            f"Left out in every language, because a translation is missing: "
            f"{len(rows) - len(whole):,} of {len(rows):,} rows."
        )
    lines = [(label, [row[at] for row in whole]) for at, (label, _) in enumerate(kept)]
    return from_lines(lines, notes)


def from_lines(columns: Columns, notes: Sequence[str] = ()) -> Parallel:
    """A parallel text from each language's lines, less blank lines and the spaces around each."""
    filled = [(label, _filled(lines)) for label, lines in columns]
    notes = [*notes, *(f"{label[:60]} is left out: it is empty." for label, f in filled if not f)]
    filled = [(label, lines) for label, lines in filled if lines]
    names = _distinct_names([label for label, _ in filled])
    texts, note = _within_limit([lines for _, lines in filled])
    translations = dict(zip(names, map("\n".join, texts), strict=True))
    return Parallel(translations, tuple(filter(None, [*notes, note])))


def _filled(lines: Sequence[str]) -> list[str]:
    return [line.strip() for line in lines if line.strip()]


def _distinct_names(labels: Sequence[str]) -> list[str]:
    if len(labels) < 2:
        raise ReadError(
            "A parallel text needs two languages or more. Give a file for each language, a table "
            "with a column for each, or a text with each language's name on a line above its part."
        )
    if len(labels) > MAX_LANGUAGES:
        raise ReadError(f"That is {len(labels):,} languages. Keep at most {MAX_LANGUAGES}.")
    names: dict[str, str] = {}
    for number, label in enumerate(labels, 1):
        name = language_name(label)[: LANGUAGE_LENGTH - 5] or "Unnamed"
        while name.casefold() in names:
            name = f"{name[: LANGUAGE_LENGTH - 10]} ({number})"
            number += 1
        names[name.casefold()] = name
    return list(names.values())


def _within_limit(texts: Rows) -> tuple[Rows, str]:
    """The texts within the size limit, and a note. Ones that match line for line are cut to fit."""
    lengths = sorted(set(map(len, texts)))
    if sum(len(line) + 1 for lines in texts for line in lines) <= MAX_CHARACTERS:
        uneven = f"The languages have from {lengths[0]:,} to {lengths[-1]:,} lines. "
        return texts, f"{uneven}Check that each is complete." if len(lengths) > 1 else ""
    totals = accumulate(sum(map(len, row)) + len(row) for row in zip(*texts, strict=False))
    fitting = sum(total <= MAX_CHARACTERS for total in totals)
    limit = f"all languages together may have {MAX_CHARACTERS:,} characters"
    if len(lengths) > 1 or not fitting:
        raise ReadError(f"It is too long: {limit}. Keep the same few pages of each.")
    note = f"Only the first {fitting:,} of {lengths[0]:,} lines are used: {limit}."
    return [lines[:fitting] for lines in texts], note
