"""From what an experiment varies to the members of its family, and what it shows of each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError

from tokenizers_app.bpe import SPLIT_PATTERNS
from tokenizers_app.models import Corpus, CorpusState
from tokenizers_app.runs.held_out import CurvePoint
from tokenizers_app.runs.settings import RunSettings

from ...lanes import MAX_LANES
from ...models import Experiment
from ..report_card.cells import Cell

Vary = Experiment.Vary
Value = int | str

DEFAULT_VALUES: dict[str, tuple[Value, ...]] = {
    Vary.SIZE: (5, 10, 25, 50, 100),
    Vary.MIX: (0, 25, 50, 75, 100),
    Vary.SPLIT: tuple(SPLIT_PATTERNS),
}
_CORPORA_NEEDED: dict[str, tuple[int, int, str]] = {
    Vary.CORPUS: (2, MAX_LANES, f"Choose from 2 to {MAX_LANES} different corpora."),
    Vary.MIX: (2, 2, "Choose two different corpora to mix."),
}


@dataclass(frozen=True)
class Member:
    """The label, corpus and settings of one run in an experiment."""

    label: str
    corpus: Corpus
    settings: RunSettings
    mix_with: Corpus | None = None


@dataclass(frozen=True)
class Design:
    """What an experiment varies, and on which corpora."""

    vary: str
    corpora: Sequence[Corpus]
    settings: RunSettings  # what the members share
    values: Sequence[Value] = ()  # percentages or split rules; empty for the usual ones

    def __post_init__(self) -> None:
        fewest, most, message = _CORPORA_NEEDED.get(self.vary, (1, 1, "Choose one corpus."))
        if not fewest <= len(set(self.corpora)) == len(self.corpora) <= most:
            raise ValidationError({"corpora": message})
        for corpus in self.corpora:
            if corpus.state != CorpusState.READY or not corpus.characters:
                raise ValidationError({"corpora": f"“{corpus.name}” has no text to train on yet."})
        if self.values and self.vary not in DEFAULT_VALUES:
            raise ValidationError({"values": f"Varying {self.vary} takes no values."})
        if self.values and not 2 <= len(set(self.values)) == len(self.values) <= MAX_LANES:
            raise ValidationError({"values": f"Give from 2 to {MAX_LANES} different values."})

    def members(self, most_characters: int | None = None) -> list[Member]:
        """One Member for each value. `most_characters` is for a trial, which uses less text."""
        corpus, shared = self.corpora[0], self.settings
        values = self.values or DEFAULT_VALUES.get(self.vary, ())
        match self.vary:
            case Vary.CORPUS:
                return [Member(one.name, one, shared) for one in self.corpora]
            case Vary.SPLIT:
                rules = map(str, values)
                return [Member(rule, corpus, replace(shared, split=rule)) for rule in rules]
            case Vary.LOWERCASE:
                cases = {"As written": False, "Lowercase": True}
                return [Member(n, corpus, replace(shared, lowercase=on)) for n, on in cases.items()]
            case Vary.SIZE:
                whole = min(corpus.characters, most_characters or corpus.characters)
                return [self._sized(whole, percent) for percent in _percentages(values, least=1)]
        return [self._mixed(percent) for percent in _percentages(values, least=0)]

    def _sized(self, whole: int, percent: int) -> Member:
        trainable = whole - whole * self.settings.held_out // 100
        size = None if percent == 100 else max(1, trainable * percent // 100)
        settings = replace(self.settings, max_characters=size)
        return Member(f"{percent}% of the text", self.corpora[0], settings)

    def _mixed(self, percent: int) -> Member:
        first, second = self.corpora
        settings = replace(self.settings, mix_percent=percent)
        return Member(f"{percent}% {second.name[:150]}", first, settings, second)


def _percentages(values: Sequence[Value], least: int) -> list[int]:
    numbers = [value for value in values if isinstance(value, int) and least <= value <= 100]
    if len(numbers) < len(values):
        raise ValidationError({"values": f"Give whole percentages from {least} to 100."})
    return sorted(numbers)


@dataclass(frozen=True)
class Outcome:
    label: str
    state: str
    characters: int  # of training text
    merges: int
    curve: Sequence[CurvePoint]
    cells: Sequence[Cell]  # on the held-out text of each of the experiment's corpora
    error: str = ""
    run: str | None = None
    tokenizer: str | None = None
