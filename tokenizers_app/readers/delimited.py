"""CSV and TSV, with whichever separator the spreadsheet used."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from .results import Found, Limits, ReadError
from .streams import peek
from .table import SAMPLE_ROWS, Row, extent, header_index, read_table

SEPARATORS = "\t;,|"
NO_SEPARATOR = "\x1f"
EXCEL_COLUMNS = 16_384
EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\n')
csv.field_size_limit(2**31 - 1)  # the module's own 131,072 characters is less than a long essay


@dataclass(frozen=True)
class Dialect:
    separator: str
    quoted: bool = True
    padded: bool = False


def read_delimited(
    name: str, text: Callable[[], Iterator[str]], wanted: str, limits: Limits
) -> Found:
    """Reads a CSV or TSV file. `text` gives the file's text afresh each time."""
    start, _ = peek(text())
    hint = EXCEL_HINT.match(start)
    dialect = Dialect(hint[1]) if hint else _dialect(start)
    if dialect.separator in ("\t", NO_SEPARATOR) and not _parses(text(), dialect, limits):
        dialect = replace(dialect, quoted=False)  # here a quote is often just a quote
    rows = islice(_rows(text(), dialect, limits), 1 if hint else 0, None)
    format = "tsv" if dialect.separator == "\t" else "csv"
    return read_table(name, format, rows, wanted, dialect.separator)


def _dialect(start: str) -> Dialect:
    samples = {separator: _sample(start, separator) for separator in SEPARATORS}
    fits = {separator: _fit(sample, separator) for separator, sample in samples.items()}
    best = max(SEPARATORS, key=lambda separator: fits[separator])
    if not fits[best][0]:
        return Dialect(NO_SEPARATOR)
    return Dialect(best, padded=_is_padded(samples[best][header_index(samples[best])]))


def _sample(start: str, separator: str) -> list[Row]:
    lines = start.split("\n")[: 20 * SAMPLE_ROWS]
    rows = csv.reader((line + "\n" for line in lines), delimiter=separator)
    return list(islice(filter(extent, rows), SAMPLE_ROWS))


def _is_padded(row: Row) -> bool:
    return len(row) > 1 and all(cell.startswith(" ") for cell in row[1:])


def _fit(sample: list[Row], separator: str) -> tuple[float, bool]:
    """The share of rows that split as the first full row does, and whether none looks cut."""
    split = [row for row in sample if len(row) > 1]
    if not split:
        return 0, False
    starts_split = len(sample[0]) > 1 and not _is_padded(sample[0])
    top = split[header_index(split)]
    # In a single column of sentences, commas are followed by spaces, and so is a "header".
    is_prose = _is_padded(top) and any(len(cell.split()) > 3 or "." in cell for cell in top)
    share = Counter(map(len, split)).most_common(1)[0][1] / len(sample)
    few = len(split) < len(sample) / 2 and len(sample) - len(split) > 4
    if not starts_split and (is_prose or few or (_is_padded(top) and len(split) < 2)):
        return 0, False
    return share, not _is_padded(top)


def _parses(pieces: Iterable[str], dialect: Dialect, limits: Limits) -> bool:
    with suppress(ReadError):
        for _ in _rows(pieces, dialect, limits):
            pass
        return True
    return False


def _rows(pieces: Iterable[str], dialect: Dialect, limits: Limits) -> Iterator[Row]:
    first_line, size = 1, 0

    def check(length: int) -> None:
        if length > limits.record_characters:
            raise ReadError(
                f"The row at line {first_line:,} is over the limit of "
                f"{limits.record_characters:,} characters. Look for a quote that is not closed."
            )

    def lines() -> Iterator[str]:
        nonlocal size
        unfinished = ""
        for piece in pieces:
            *finished, unfinished = (unfinished + piece).split("\n")
            for line in finished:
                size += len(line) + 1
                check(size)
                yield line + "\n"
            check(len(unfinished))
        yield unfinished

    reader = csv.reader(
        lines(),
        delimiter=dialect.separator,
        quoting=csv.QUOTE_MINIMAL if dialect.quoted else csv.QUOTE_NONE,
        skipinitialspace=dialect.padded,
        strict=True,
    )
    try:
        for row in reader:
            if len(row) > EXCEL_COLUMNS:
                raise ReadError(
                    f"The row at line {first_line:,} has more than {EXCEL_COLUMNS:,} cells. "
                    "If this is not a table, read it as plain text."
                )
            yield row
            first_line, size = reader.line_num + 1, 0
    except csv.Error:
        raise ReadError(
            f"The quotes in the row at line {first_line:,} do not pair up. "
            "Mend them, save the table as .xlsx, or read it as plain text."
        ) from None
