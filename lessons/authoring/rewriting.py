"""Changing a lesson's header for its author. The rest of the text stays as it was typed."""

from collections.abc import Mapping
from dataclasses import replace

import yaml

from ..markup.header import RULER, Header, Pointer, read_header
from ..markup.mistakes import Mistake


def with_title(source: str, title: str) -> str:
    return _rewritten(source, title, {})


def pointed_at(source: str, targets: Mapping[str, str]) -> str:
    """The text with the header's tokenizer names pointed at new `targets`."""
    return _rewritten(source, None, targets)


def _rewritten(source: str, title: str | None, targets: Mapping[str, str]) -> str:
    """The text with a new header. One with mistakes is left alone, as rewriting could lose some."""
    mistakes: list[Mistake] = []
    lines = source.split("\n")
    header = read_header(lines, mistakes)
    if mistakes:
        return source
    named = targets.keys() & header.tokenizers.keys()
    changed = {name: Pointer((targets[name],), line=1) for name in named}
    header = replace(
        header, title=title or header.title, tokenizers={**header.tokenizers, **changed}
    )
    return "\n".join([RULER, _written(header), RULER, *lines[header.lines :]])


def _written(header: Header) -> str:
    named = {name: " or ".join(one.targets) for name, one in header.tokenizers.items() if one.line}
    fields = {"title": header.title, "goal": header.goal, "minutes": header.minutes}
    text = yaml.safe_dump(
        fields | ({"tokenizers": named} if named else {}),
        allow_unicode=True,
        sort_keys=False,
        width=1_000,
    )
    return text.rstrip("\n")
