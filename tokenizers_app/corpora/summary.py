"""What a corpus is made of. It is counted when someone first asks, so no run waits for it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass

import regex

from ..bpe import ChunkCounts, Rules, count_chunks
from ..jobs.announce import announce, queue_for
from ..jobs.leases import Lease
from ..jobs.perform import handles
from ..models import Corpus, Document, Survey
from .text import TextGoneError, read_text

_AT_ONCE_BYTES = 500_000
_COMMONEST_CHUNKS = 40
_CHUNK_BYTES_SHOWN = 60
_RANK_STEP = 1.15
# Shorter lines, such as "Yes." or "else:", repeat in any text.
_REPEATED_LINE_LENGTHS = range(30, 2000)
_LINES_REMEMBERED = 100_000
_REPEATED_LINES = 5
_SCRIPT_NAMES = (
    "Latin Cyrillic Greek Han Hiragana Katakana Hangul Arabic Hebrew Devanagari Bengali Gurmukhi "
    "Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala Thai Lao Khmer Myanmar Tibetan "
    "Georgian Armenian Ethiopic Cherokee Mongolian Syriac Thaana Tifinagh"
)
_SCRIPT = regex.compile(
    "|".join(rf"(?P<{name}>\p{{Script={name}}})" for name in _SCRIPT_NAMES.split())
    + r"|(?P<Emoji>\p{Emoji_Presentation})|(?P<Other>[^\P{L}\p{Script=Common}])"
)


@dataclass(frozen=True)
class Summary:
    """A corpus's commonest chunks, scripts and repeated lines, under the default split rule."""

    chunks: int
    distinct_chunks: int
    commonest: list[tuple[str, int]]  # each chunk's bytes in hex, and its count
    frequencies: list[tuple[int, int]]  # a rank, and the count of the chunk that has it
    scripts: list[tuple[str, int]]
    repeated_lines: list[tuple[str, int]]


def summary_of(corpus: Corpus) -> Summary | Survey | None:
    """The summary, or else the job that is making it; None if there is no text to count."""
    if corpus.summary:
        return Summary(**corpus.summary)
    if not corpus.bytes:
        return None
    if corpus.bytes <= _AT_ONCE_BYTES:
        return _summarise(corpus, corpus.version, lambda share: None)
    defaults = {"owner": corpus.owner, "queue": queue_for(corpus.bytes)}
    survey, is_new = corpus.surveys.get_or_create(version=corpus.version, defaults=defaults)
    if is_new:
        announce(survey)
    return survey


@handles(Survey)
def survey_corpus(survey: Survey, lease: Lease) -> None:
    if survey.version == survey.corpus.version:
        _summarise(survey.corpus, survey.version, lambda share: lease.report(progress=share))
    with lease.finishing():
        survey.corpus.surveys.filter(version__lt=survey.version).delete()


def _summarise(corpus: Corpus, version: int, report: Callable[[float], None]) -> Summary | None:
    tally = _Tally(lambda characters: report(characters / corpus.characters))
    try:
        counts = count_chunks(map(tally.reading, corpus.listed_documents()), Rules())
    except TextGoneError:
        return None
    commonest = counts.most_common(_COMMONEST_CHUNKS)
    repeated = tally.lines.most_common(_REPEATED_LINES)
    summary = Summary(
        chunks=counts.total,
        distinct_chunks=len(counts),
        commonest=[(chunk[:_CHUNK_BYTES_SHOWN].hex(), count) for chunk, count in commonest],
        frequencies=_frequencies(counts),
        scripts=count_scripts(tally.characters),
        # PostgreSQL's JSON cannot hold NUL.
        repeated_lines=[(line.replace("\0", "␀"), count) for line, count in repeated if count > 1],
    )
    Corpus.objects.filter(pk=corpus.pk, version=version).update(summary=asdict(summary))
    return summary


class _Tally:
    """Counts characters and lines as the text goes by."""

    def __init__(self, report: Callable[[int], None]) -> None:
        self.report = report
        self.done = 0
        self.characters: Counter[str] = Counter()
        self.lines: Counter[str] = Counter()

    def reading(self, document: Document) -> Iterator[str]:
        unfinished = ""
        for piece in read_text(document):
            *lines, unfinished = (unfinished[: _REPEATED_LINE_LENGTHS.stop] + piece).split("\n")
            self._count_lines(lines)
            self._count_characters(piece)
            self.done += len(piece)
            self.report(self.done)
            yield piece
        self._count_lines([unfinished])

    def _count_lines(self, lines: list[str]) -> None:
        long = (line for line in map(str.strip, lines) if len(line) in _REPEATED_LINE_LENGTHS)
        is_full = len(self.lines) >= _LINES_REMEMBERED
        self.lines.update(filter(self.lines.__contains__, long) if is_full else long)

    def _count_characters(self, piece: str) -> None:
        import numpy

        counts = numpy.bincount(numpy.frombuffer(piece.encode("utf-32-le"), "<u4"))
        self.characters.update({chr(code): int(counts[code]) for code in counts.nonzero()[0]})


def _frequencies(counts: ChunkCounts) -> list[tuple[int, int]]:
    """Chunk counts at ranks spread evenly along a logarithmic axis."""
    rising = counts.counts.copy()
    rising.sort()
    ranks = [1]
    while ranks[-1] < len(rising):
        ranks.append(min(len(rising), max(ranks[-1] + 1, int(ranks[-1] * _RANK_STEP))))
    return [(rank, int(rising[-rank])) for rank in ranks[: len(rising)]]


def count_scripts(characters: Mapping[str, int]) -> list[tuple[str, int]]:
    """Letters by writing system, commonest first. Spaces, punctuation and 0 to 9 have none."""
    counts: Counter[str] = Counter()
    for character, count in characters.items():
        if match := _SCRIPT.match(character):
            counts[match.lastgroup or ""] += count
    return counts.most_common()
