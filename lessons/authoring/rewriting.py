"""Changing one value in a lesson's header. All the rest stays as it was typed, comments too."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import yaml

from ..markup.header import (
    LONGEST_HEADER,
    Header,
    header_text,
    numbered_rest,
    read_header,
    tokenizers_alone,
)
from ..markup.mistakes import Mistake


def with_title(source: str, title: str) -> str:
    wanted = _meaning(replace(_header(source), title=" ".join(title.split())))
    spellings = (title, json.dumps(title, ensure_ascii=False))
    edits = (edit for one in spellings for edit in _edits(source, ["title"], one))
    return next((edit for edit in edits if _meaning(_header(edit)) == wanted), source)


def pointed_at(source: str, targets: Mapping[str, str]) -> str:
    """The text with the header's tokenizer names pointed at `targets`, as far as they can be."""
    for name, target in targets.items():
        *words, pointers = _meaning(_header(source))
        if name in pointers:
            wanted = (*words, pointers | {name: target})
            edits = _edits(source, ["tokenizers", name], target)
            source = next((edit for edit in edits if _meaning(_header(edit)) == wanted), source)
    return source


def not_pointed_at(source: str, targets: Mapping[str, str]) -> dict[str, str]:
    """The `targets` that the header lacks, but for names that its author has taken out."""
    mistakes: list[Mistake] = []
    pointers = _meaning(read_header(source.split("\n"), mistakes))[-1]
    return {
        name: target
        for name, target in targets.items()
        if pointers.get(name) != target and (name in pointers or mistakes)
    }


def _header(source: str) -> Header:
    return read_header(source.split("\n"), [])


def _meaning(header: Header) -> tuple[str, str, int | None, dict[str, str]]:
    pointers = {name: " or ".join(one.targets) for name, one in header.tokenizers.items()}
    return header.title, header.goal, header.minutes, pointers


def _edits(source: str, path: list[str], value: str) -> Iterator[str]:
    """Texts in which the field at `path` may have the value. The caller reads them to be sure."""
    if (text := header_text(source.split("\n"))) is None or len(text.lstrip()) > LONGEST_HEADER:
        return
    alone = tokenizers_alone(text)
    for part in (text, alone):
        with suppress(yaml.YAMLError, RecursionError, ValueError, OverflowError):
            yield from _set(source, yaml.compose(part, yaml.BaseLoader), path, value)
    if not alone:
        yield f"{source[: len(text)]}\n{_lines(path, value, '')}{source[len(text) :]}"


def _set(source: str, node: Any, path: list[str], value: str) -> Iterator[str]:
    if isinstance(node, yaml.MappingNode) and path:
        for key, inner in node.value:
            if key.value == path[0]:
                yield from _set(source, inner, path[1:], value)
                return
        if node.flow_style:
            at = node.start_mark.pointer + 1
            entry = ": {".join(path) + f": {value}" + "}" * (len(path) - 1)
            yield f"{source[:at]}{entry}, {source[at:]}"
        elif len(path) == 1 or node.start_mark.column:
            at, indent = node.start_mark.pointer, " " * node.start_mark.column
            yield f"{source[:at]}{_lines(path, value, indent)}\n{indent}{source[at:]}"
    elif isinstance(node, yaml.ScalarNode):
        start = node.start_mark.pointer
        end = start + len(source[start : node.end_mark.pointer].rstrip())
        if not path:
            new = value if start < end else f" {value}"
            yield source[:start] + new + source[end:]
            yield source[:start] + new + source[end + len(numbered_rest(node)) :]
        elif start == end:
            yield f"{source[:start]}\n  {_lines(path, value, '  ')}{source[end:]}"


def _lines(path: list[str], value: str, indent: str) -> str:
    return f":\n{indent}  ".join(path) + f": {value}"
