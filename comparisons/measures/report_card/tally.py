"""Counting what a tokenizer makes of a text. The measures are defined in docs/measures.md."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass

import regex

from tokenizers_app.bpe import BaseTokenizer, Token
from tokenizers_app.corpora.blocks import blocks

from ..loss import LossCounter

_WORD = regex.compile(r"([\p{L}\p{N}][\p{L}\p{M}\p{N}]*)")
# Tokens with offsets take hundreds of bytes each, so a long text is encoded in blocks.
_BLOCK_CHARACTERS = 20_000


@dataclass(frozen=True)
class Tally:
    """The counts for one tokenizer on one text, from which the report card's measures follow."""

    characters: int
    bytes: int
    tokens: int
    unknown_tokens: int
    words: int
    whole_words: int
    distinct_tokens: int
    vocab_size: int
    # The rest of its Loss, which a tally that the first release stored does not have.
    unknown_characters: int = 0
    lost_spaces: int = 0
    extra_tokens: int = 0

    @property
    def lossless_tokens(self) -> int:
        return self.tokens + self.extra_tokens

    @property
    def characters_per_token(self) -> float | None:
        return _ratio(self.characters, self.tokens)

    @property
    def bytes_per_token(self) -> float | None:
        return _ratio(self.bytes, self.tokens)

    @property
    def tokens_per_word(self) -> float | None:
        return _ratio(self.tokens, self.words)

    @property
    def whole_word_share(self) -> float | None:
        return _ratio(self.whole_words, self.words)

    @property
    def vocabulary_share(self) -> float | None:
        return _ratio(self.distinct_tokens, self.vocab_size)


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def tally(engine: BaseTokenizer, texts: Iterable[str]) -> Tally:
    characters = size = tokens = words = whole_words = 0
    used: set[int] = set()
    losses = LossCounter(engine)
    for text in texts:
        for block in blocks(text, engine, _BLOCK_CHARACTERS):
            found = engine.tokens(block)
            places = list(_word_places(block))
            characters += len(block)
            size += len(block.encode())
            tokens += len(found)
            words += len(places)
            whole_words += _whole(places, found, engine.unknown_id)
            used.update(token.id for token in found)
            losses.add(block, found)
        losses.end_text()
    return Tally(
        characters=characters,
        bytes=size,
        tokens=tokens,
        words=words,
        whole_words=whole_words,
        distinct_tokens=len(used),
        vocab_size=engine.vocab_size,
        **asdict(losses.loss),
    )


def _word_places(text: str) -> Iterator[tuple[int, int]]:
    """Each word's start and end, as byte offsets."""
    start = 0
    for at, part in enumerate(_WORD.split(text)):
        end = start + len(part.encode())
        if at % 2:
            yield start, end
        start = end


def _whole(words: Sequence[tuple[int, int]], tokens: Sequence[Token], unknown: int | None) -> int:
    """How many words lie within one token that is not the unknown one."""
    ends = [token.end for token in tokens]
    whole = 0
    for start, end in words:
        first = bisect_right(ends, start)
        touching = [token for token in tokens[first : first + 2] if token.start < end]
        whole += len(touching) == 1 and touching[0].id != unknown
    return whole
