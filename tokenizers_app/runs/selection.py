"""Which text a run trains on, and which it holds out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import regex

from ..corpora.text import read_text
from ..models import Corpus, Document
from .settings import RunSettings

_LONGEST_WORD = 40
_LAST_WORD_END = regex.compile(r"(?r)\S(?=\s)")


@dataclass(frozen=True)
class Span:
    """A stretch of a document, in characters."""

    document: Document
    start: int
    stop: int

    def read(self) -> Iterator[str]:
        return read_text(self.document, self.start, self.stop)


Spans = tuple[Span, ...]


@dataclass(frozen=True)
class Selection:
    trained: Spans
    held_out: Spans


def spans_of(corpus: Corpus) -> Spans:
    return tuple(Span(document, 0, document.characters) for document in corpus.listed_documents())


def length(spans: Sequence[Span]) -> int:
    return sum(span.stop - span.start for span in spans)


def select(settings: RunSettings, corpus: Spans, mixed_in: Spans = ()) -> Selection:
    """Chooses a run's text. The held-out end of a corpus is the same at any size or mix."""
    first = hold_out(corpus, settings.held_out)
    size = min(length(first.trained), settings.max_characters or length(corpus))
    if settings.mix_percent is None:
        return Selection(cut(first.trained, size)[0], first.held_out)
    second = hold_out(mixed_in, settings.held_out)
    # The smaller corpus sets the size, so that every mix of the two is as large as any other.
    size = min(size, length(second.trained))
    share = size * settings.mix_percent // 100
    trained = cut(first.trained, size - share)[0] + cut(second.trained, share)[0]
    return Selection(trained, first.held_out + second.held_out)


def hold_out(spans: Spans, percent: int) -> Selection:
    return Selection(*cut(spans, length(spans) - length(spans) * percent // 100))


def cut(spans: Spans, characters: int) -> tuple[Spans, Spans]:
    """What comes before and after so many characters. The cut moves back to spare a word."""
    for index, span in enumerate(spans):
        if characters == 0:
            return spans[:index], spans[index:]
        if characters < span.stop - span.start:
            at = _word_end(span, span.start + characters)
            before, after = replace(span, stop=at), replace(span, start=at)
            return (*spans[:index], before), (after, *spans[index + 1 :])
        characters -= span.stop - span.start
    return spans, ()


def _word_end(span: Span, at: int) -> int:
    start = max(span.start, at - _LONGEST_WORD)
    found = _LAST_WORD_END.search("".join(read_text(span.document, start, at + 1)))
    return start + found.end() if found else at
