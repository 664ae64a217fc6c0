"""A long text in blocks, each of which ends where a tokenizer's split rule would cut anyway."""

from collections.abc import Iterator

import regex

from ..bpe import BaseTokenizer

_BEFORE_SPACE = regex.compile(r"\S(?= )|\p{L}(?=\s)")
_BEFORE_SPACE_OR_STOP = regex.compile(r"\S(?= )|\p{L}(?=[\s。])")
_BLOCK_ENDS = {
    "none": regex.compile(r"\n"),
    "document": regex.compile(r"\n"),  # it never cuts, so each block may cost a token more
    "whitespace": regex.compile(r"\S(?=\s)"),
    "words": regex.compile(r"\S(?=\s)"),
    "spaces": _BEFORE_SPACE,
}


def blocks(text: str, engine: BaseTokenizer, characters: int) -> Iterator[str]:
    """Each block but the last has at least so many characters."""
    rules = engine.rules
    ending = _BLOCK_ENDS.get(rules.split, _BEFORE_SPACE_OR_STOP) if rules else _BEFORE_SPACE
    start = 0
    while end := ending.search(text, start + characters):
        yield text[start : end.end()]
        start = end.end()
    yield text[start:]
