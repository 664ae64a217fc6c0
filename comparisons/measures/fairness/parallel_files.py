"""A parallel text from files or pasted text, in the layouts that people save one in."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from lxml import etree

from tokenizers_app.engines import refusals_as
from tokenizers_app.readers import (
    EVERY_COLUMN,
    Found,
    Limits,
    ReadError,
    ReadOptions,
    Refused,
    read_file,
    read_pasted,
)
from tokenizers_app.readers.markup import Event, xml_events

from .headings import from_headings
from .languages import is_language, labels_of_files
from .layouts import MAX_LANGUAGES, Parallel, Rows, from_lines, from_table

_MOST_BYTES = 10 * 2**20  # they are read while the request waits
_LIMITS = Limits(
    text_bytes=_MOST_BYTES,
    files=4 * MAX_LANGUAGES,
    file_bytes=_MOST_BYTES,
    unpacked_bytes=5 * _MOST_BYTES,
    pages=100,
    converter_seconds=20,
)
_TABLE_FORMATS = ("csv", "tsv", "xlsx")


@dataclass(frozen=True)
class _Document:
    name: str
    text: str
    is_table: bool = False

    def rows(self) -> Rows:
        return [json.loads(line) for line in self.text.split("\n") if line]

    def lines(self) -> list[str]:
        if not self.is_table:
            return self.text.split("\n")
        return [max(row, key=len) for row in self.rows()]


def read_parallel(text: str, files: Sequence[File]) -> Parallel:
    if bool(text.strip()) == bool(files):
        raise ValidationError({"text": "Either choose files or paste the text."})
    with refusals_as("file" if files else "text"):
        return _from_files(files) if files else _from_text(read_pasted(text))


def _from_files(files: Sequence[File]) -> Parallel:
    if len(files) > MAX_LANGUAGES or sum(file.size for file in files) > _MOST_BYTES:
        raise ReadError(f"Choose at most {MAX_LANGUAGES} files, of {_MOST_BYTES >> 20} MB in all.")
    documents = [document for file in files for document in _documents(file)]
    if not documents:
        raise ReadError("There is no text in these files.")
    first, *others = documents
    if not others:
        return from_table(first.rows()) if first.is_table else _from_text(first.text)
    if first.is_table and sum(map(is_language, first.rows()[0])) > 1:
        table = from_table(first.rows())
        return replace(table, notes=(*table.notes, f"Only {_shown(first.name)} is used."))
    labels = labels_of_files([document.name for document in documents])
    return from_lines(list(zip(labels, map(_Document.lines, documents), strict=True)))


def _documents(file: File) -> Iterator[_Document]:
    name = file.name or "file"
    read_as = "text" if name.lower().endswith((".json", ".jsonl")) else ""
    options = ReadOptions(column=EVERY_COLUMN, read_as=read_as)
    for result in read_file(name, file, options, _LIMITS):  # type: ignore[arg-type]
        if isinstance(result, Refused):
            raise ReadError(f"{_shown(result.name)}: {result.reason}")
        if isinstance(result, Found):
            yield _Document(result.name, "".join(result.pieces), result.format in _TABLE_FORMATS)


def _shown(name: str) -> str:
    return name.encode(errors="replace").decode().replace("\0", "")


def _from_text(text: str) -> Parallel:
    if "<tmx" in text[:1000]:
        return from_table(_rows_of(list(_translation_units(text))))
    if records := _json_records(text):
        return from_table(_rows_of(records))
    if "\t" in text.strip("\n").partition("\n")[0].rstrip():  # copied out of a spreadsheet
        return from_table(_split_rows(text, "\t"))
    for separator in ",;":
        if sum(map(is_language, text.lstrip().partition("\n")[0].split(separator))) > 1:
            return from_table(_split_rows(text, separator))
    return from_headings(text)


def _split_rows(text: str, separator: str) -> Rows:
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, strict=True))
    except csv.Error:  # a cell that merely begins with a quotation
        rows = [line.split(separator) for line in text.split("\n")]
    return [row for row in rows if any(row)]


def _rows_of(records: Sequence[dict[str, str]]) -> Rows:
    keys = list(dict.fromkeys(key for record in records for key in record))[: 2 * MAX_LANGUAGES]
    return [keys, *([record.get(key, "") for key in keys] for record in records)]


def _json_records(text: str) -> list[dict[str, str]]:
    """`{"en": …, "de": …}`, or a list or lines of them, also under a key such as "translation"."""
    for source in (text, f"[{','.join(filter(str.strip, text.split(chr(10))))}]"):
        try:
            value = json.loads(source)
            return [_strings(record) for record in (value if isinstance(value, list) else [value])]
        except (ValueError, AttributeError, RecursionError):
            continue
    return []


def _strings(record: dict[str, Any]) -> dict[str, str]:
    strings: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            strings |= _strings(value)
        elif isinstance(value, str | list):
            text = value if isinstance(value, str) else "\n".join(map(str, value))
            strings[read_pasted(key)] = read_pasted(text)
    return strings


def _translation_units(text: str) -> Iterator[dict[str, str]]:
    """A translation memory (TMX) has a `tu` for each sentence, with a `tuv` for each language."""
    unit: dict[str, str] = {}
    language, inside = "", ""
    for event in _xml(text[text.index("<tmx") :]):
        kind, value, _ = event
        if kind == "text" and inside == "seg":
            unit[language] = unit.get(language, "") + value
        elif kind == "start":
            language = event.get("lang") or language
            inside = "seg" if value == "hi" else value
        elif kind == "end" and value == "tu":
            yield unit
            unit = {}
        elif kind == "end":
            # Formatting codes sit inside the sentence, and are not part of it.
            inside = "seg" if value in ("hi", "bpt", "ept", "ph", "it", "ut") else ""


def _xml(text: str) -> list[Event]:
    try:
        return list(xml_events([text.encode()]))
    except etree.XMLSyntaxError as error:
        raise ReadError(f"This translation memory is damaged: {error.msg}.") from error
