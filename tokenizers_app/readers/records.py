"""JSON Lines and JSON as a table: a row for each record, and a column for each field."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from .plain import read_pasted
from .results import Limits, ReadError, printable
from .table import MAX_COLUMNS, SAMPLE_ROWS, Row, Table

MAX_DEPTH = 100
# Files put together by hand also have comments, Markdown fences and BOMs between values.
BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff]|(?://|#|```).*\n|```)*+")
TOO_DEEP = f"This JSON is nested more than {MAX_DEPTH} levels deep. Flatten it to records."
# Numbers are never text, and Python refuses to convert very long ones.
DECODER = json.JSONDecoder(strict=False, parse_int=len, parse_float=len)


def read_records(pieces: Iterable[str], limits: Limits) -> Table:
    """The fields of the first records are the heading. A list's strings get a line each."""
    fields: dict[str, None] = {}

    def rows() -> Iterator[Row]:
        yield ["value"]  # in the heading's place, until that is known
        for number, value in enumerate(_Values(pieces, limits)):
            record = defaultdict(list)
            for field, text in _strings(value, "", 0):
                if number < SAMPLE_ROWS - 1 and len(fields) < MAX_COLUMNS:
                    fields.setdefault(field)
                if text.strip():
                    record[field].append(read_pasted(text))
            yield ["\n".join(record[field]) for field in fields]

    table = Table(rows(), is_headed=True)
    if not fields:
        raise ReadError("This JSON holds no text. To train on its source, read it as plain text.")
    table.top[1] = list(fields)
    return table


def _strings(value: object, field: str, depth: int) -> Iterator[tuple[str, str]]:
    """Each string with its field, such as `messages.content`."""
    if depth > MAX_DEPTH:
        raise ReadError(TOO_DEEP)
    if isinstance(value, str):
        yield field or "value", value
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item, field, depth + 1)
    elif isinstance(value, dict):
        are_rows = _are_numbered_rows(value, field)
        for key, item in value.items():
            path = field if are_rows else f"{field}.{key}" if field else key
            yield from _strings(item, printable(path[-200:]), depth + 1)


def _are_numbered_rows(value: dict[str, object], field: str) -> bool:
    """As pandas writes a table: `{"text": {"0": …, "1": …}}` or `{"0": {"text": …}}`."""
    return all(key.isdecimal() and (field or isinstance(item, dict)) for key, item in value.items())


class _Values:
    """Values that follow one another, alone or in a list, parsed one at a time."""

    def __init__(self, pieces: Iterable[str], limits: Limits) -> None:
        self.pieces = iter(pieces)
        self.limit = limits.record_characters
        self.text = ""
        self.at = 0
        self.lines_before = 0

    def __iter__(self) -> Iterator[object]:
        in_list = False
        while character := self._next_character():
            if character == ("]" if in_list else "["):
                in_list, self.at = not in_list, self.at + 1
            else:
                yield self._value()
        if in_list:
            raise ReadError("This JSON stops before its closing “]”. Export or download it again.")

    def _next_character(self) -> str:
        while True:
            if gap := BETWEEN_VALUES.match(self.text, self.at):
                self.at = gap.end()
            if self.at < len(self.text) or not self._read_more():
                return self.text[self.at : self.at + 1]

    def _value(self) -> object:
        while True:
            try:
                value, end = DECODER.raw_decode(self.text, self.at)
            except RecursionError:
                raise ReadError(TOO_DEEP) from None
            except json.JSONDecodeError as error:
                cut_short = error.pos > len(self.text) - 16 or "Unterminated" in error.msg
                if not (cut_short and self._read_more()):
                    raise ReadError(
                        f"Line {self.lines_before + error.lineno:,} is not valid JSON "
                        f"({error.msg.removesuffix(' at')}). Mend it, or read it as plain text."
                    ) from None
            else:
                if end < len(self.text) - 16 or not self._read_more():  # a number may go on
                    self.at = end
                    return value

    def _read_more(self) -> bool:
        """Doubles what is held, so that a long value is parsed only a few times."""
        held = len(self.text) - self.at
        if held > self.limit:
            raise ReadError(
                f"One JSON value is over the limit of {self.limit:,} characters. "
                "Save it as JSON Lines, with a record on each line."
            )
        more = ""
        while len(more) <= min(held, self.limit - held) and (piece := next(self.pieces, "")):
            more += piece
        if more:
            self.lines_before += self.text.count("\n", 0, self.at)
            self.text, self.at = self.text[self.at :] + more, 0
        return bool(more)
