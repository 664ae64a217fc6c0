"""Rows of cells in, one column's text out: a line for each row."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from .columns import TEXT_HEADINGS, choose_column, previews
from .results import EVERY_COLUMN, Found, ReadError, printable
from .streams import first_rows

Row = Sequence[str]

SAMPLE_ROWS = 500
TITLE_ROWS = 10
MAX_COLUMNS = 500
MARKDOWN_FENCE = "```"  # around a table that was copied out of a chat
NUMBER = re.compile(r"[-+(]?[$€£]?\d[\d\s.,:/TZ+-]*(?:[%)€]|[AP]M)?")
SENTENCE_END = tuple('.!。！।…"”»')
USUAL_HEADINGS = TEXT_HEADINGS | {"word", "line", "name", "id", "title", "student", "message"}


def read_table(name: str, format: str, rows: Iterable[Row], wanted: str, joiner: str = "") -> Found:
    """Reads one column. `joiner` is the separator, where an unquoted one can split a cell."""
    filled = filter(extent, _below_title(iter(rows)))
    sample = first_rows(filled, SAMPLE_ROWS)
    if not sample:
        raise ReadError("This table is empty.")
    top = header_index(sample)
    if wanted == EVERY_COLUMN:
        return Found(name, format, (json.dumps(row) + "\n" for row in chain(sample[top:], filled)))
    header = sample[top] if _is_header(sample[top], sample[top + 1 :]) else []
    body = sample[top + 1 :] if header else sample
    if not body:
        raise ReadError("This table has a header and no rows.")
    names = _names(header, sample[top] if joiner else max(sample, key=extent), body)
    cells = {heading: _cells(body, at) for heading, at in names.items()}
    column = choose_column(cells, wanted)
    lines = _lines(chain(body, filled), header, names[column], joiner)
    return Found(
        name, format, lines, columns=tuple(names), column=column, column_samples=previews(cells)
    )


def _below_title(rows: Iterator[Row]) -> Iterator[Row]:
    """With one column, only a gap or a comment sign sets a title apart from the heading."""
    top = first_rows(rows, TITLE_ROWS)
    cells = ["".join(row).strip() for row in top]
    if all(extent(row) <= 1 for row in top):
        for at in range(1, min(6, len(top) - 1)):
            set_apart = not cells[at - 1] or cells[at - 1].startswith(("# ", MARKDOWN_FENCE))
            is_heading = len(cells[at].split()) == 1 and cells[at + 1]
            if set_apart and is_heading and _is_header(top[at], top[at + 1 :]):
                return chain(top[at:], rows)
    return chain(top, rows)


def extent(row: Row) -> int:
    """The width of a row without its empty cells on the right."""
    width = len(row)
    while width and not row[width - 1].strip():
        width -= 1
    return width


def header_index(sample: Sequence[Row]) -> int:
    """The first row that is not a title: titles are narrower than the table below."""
    widths = Counter(map(extent, sample))
    usual = max(widths, key=lambda width: (widths[width], width))
    first = next(index for index, row in enumerate(sample) if extent(row) >= usual)
    asks = usual > 1 and any(cell.strip().endswith("?") for cell in sample[first])
    if asks or _has_usual_heading(sample[first], sample):
        return first
    # A title can be as wide as a narrow table, which only the headings below it give away.
    for index, row in enumerate(sample[first:TITLE_ROWS], first):
        is_words = extent(row) >= usual and not any(map(_is_number, row))
        if is_words and _has_usual_heading(row, sample):
            return index
    return first


def _has_usual_heading(row: Row, sample: Sequence[Row]) -> bool:
    """Whether a usual heading is there, and not in other rows too, as "student" among roles."""
    return any(
        cell.strip().casefold().removesuffix("s") in USUAL_HEADINGS
        and not any(other[at : at + 1] == [cell] and other != row for other in sample)
        for at, cell in enumerate(row[:MAX_COLUMNS])
    )


def _is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell.strip()))


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    if _has_usual_heading(row, below):
        return True
    columns = [(cell.strip(), _cells(below, at)) for at, cell in enumerate(row[:MAX_COLUMNS])]
    if any(cells and not _is_number(top) and all(map(_is_number, cells)) for top, cells in columns):
        return True
    if not below or any(_is_number(top) or top.endswith(SENTENCE_END) for top, _ in columns):
        return False
    top, cells = max(columns, key=lambda column: sum(map(len, column[1])))
    asks = top.endswith(("?", ":")) and not any(cell.endswith(top[-1]) for cell in cells)
    return asks or len(top) * len(cells) < 0.6 * sum(map(len, cells))


def _cells(rows: Iterable[Row], at: int) -> list[str]:
    return [row[at] for row in rows if at < len(row) and row[at].strip()]


def _names(header: Row, widest: Row, body: Sequence[Row]) -> dict[str, int]:
    """A distinct name for each column that is in use, with its position."""
    names: dict[str, int] = {}
    for at in range(min(MAX_COLUMNS, max(len(header), len(widest)))):
        name = printable(" ".join(header[at].split())[:200]) if at < len(header) else ""
        if name or _cells(body, at):
            name = name or f"Column {at + 1}"
            names[f"{name} ({at + 1})" if name in names else name] = at
    return names


def _lines(rows: Iterable[Row], header: Row, at: int, joiner: str) -> Iterator[str]:
    for row in rows:
        if at >= len(row) or row == header:
            continue
        cell = row[at]
        if joiner and header and len(row) > len(header) and extent(row) > len(header):
            cell = _rejoined(row, header, at, joiner)
        if cell.strip() not in ("", MARKDOWN_FENCE):
            yield cell + "\n"


def _rejoined(row: Row, header: Row, at: int, joiner: str) -> str:
    if at == len(header) - 1:
        return joiner.join(row[at:])
    raise ReadError(
        f"The row that starts “{printable(joiner.join(row)[:40])}” has more cells than the header. "
        f"Put quotes around text that contains “{joiner}”, or save the table as .xlsx."
    )
