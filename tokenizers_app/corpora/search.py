"""Finding a phrase in a corpus, with the words around it. One request does bounded work."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..models import Corpus, Document
from .text import read_text

QUERY_LENGTH = 200
_CONTEXT = 60
_HITS = 25
_CHARACTERS_PER_REQUEST = 30_000_000
_STRETCH = 1_000_000
_COST_OF_A_DOCUMENT = 20_000  # in characters: fetching a short one takes as long as searching these
_CURSOR = re.compile(r"([0-9]{1,9})-([0-9]{1,12})")


@dataclass(frozen=True)
class Hit:
    document: Document
    start: int
    before: str
    match: str
    after: str

    @property
    def on_one_line(self) -> list[str]:
        return [part.replace("\n", "↵") for part in (self.before, self.match, self.after)]


@dataclass(frozen=True)
class Hits:
    hits: list[Hit]
    cursor: str  # where to go on from; empty at the end of the corpus


def search(corpus: Corpus, query: str, cursor: str = "") -> Hits:
    """A page of hits for the query as typed, spaces included, in either case."""
    pattern = re.compile(re.escape(query), re.IGNORECASE)
    hits: list[Hit] = []
    cost = 0
    for document, start in _stretches(corpus, cursor):
        if cost >= _CHARACTERS_PER_REQUEST:
            return Hits(hits, f"{document.position}-{start}")
        for hit in _hits(document, start, pattern):
            if len(hits) == _HITS:
                return Hits(hits, f"{document.position}-{hit.start}")
            hits.append(hit)
        cost += max(_COST_OF_A_DOCUMENT, min(_STRETCH, document.characters - start))
    return Hits(hits, "")


def _stretches(corpus: Corpus, cursor: str) -> Iterator[tuple[Document, int]]:
    place = _CURSOR.fullmatch(cursor)
    position, offset = map(int, place.groups()) if place else (0, 0)
    for document in corpus.listed_documents().filter(position__gte=position):
        first = offset if document.position == position else 0
        for start in range(first, document.characters, _STRETCH):
            yield document, start


def _hits(document: Document, start: int, pattern: re.Pattern[str]) -> Iterator[Hit]:
    """The hits that begin in one stretch. They, and their context, may reach outside it."""
    origin = max(0, start - _CONTEXT)
    text = "".join(read_text(document, origin, start + _STRETCH + QUERY_LENGTH + _CONTEXT))
    for match in pattern.finditer(text, start - origin):
        left, right = match.span()
        if origin + left >= start + _STRETCH:
            return
        before, after = text[max(0, left - _CONTEXT) : left], text[right : right + _CONTEXT]
        yield Hit(document, origin + left, before, match[0], after)
