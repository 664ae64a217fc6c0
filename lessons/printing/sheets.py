"""Printable worksheets, with different questions for each student."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from tokenizers_app.bpe import TokenizerError

from ..answers.open_lesson import OpenLesson
from ..markup.blocks import Block
from ..questions.merging import toy_corpus
from ..questions.question import Asking, Posed, pose
from ..toy.rounds import Round, rounds
from ..toy.words import chunks_of, written

PAPER_MERGES = 5
_TRIES = 8


@dataclass(frozen=True)
class Sheet:
    number: int
    name: str
    questions: list[Posed]


@dataclass(frozen=True)
class PaperSheet:
    number: int
    name: str
    corpus: str
    strips: list[str]  # each word as often as it occurs
    merges: list[tuple[Round, Round]]  # before and after


def worksheets(opened: OpenLesson, names: Sequence[str], seed: int) -> list[Sheet]:
    """A sheet for each name. The same names and seed give the same sheets, for a later key."""
    blocks = [
        block
        for block in opened.document.questions.values()
        if not block.call.values["guess"] and "on-screen" not in block.call.element.traits
    ]
    given: set[str] = set()
    sheets = []
    for number, name in enumerate(names, 1):
        dice = Random(f"{opened.lesson.pk} {seed} {number}")
        posed = [_fresh(opened, block, dice, given) for block in blocks]
        sheets.append(Sheet(number, name, [one for one in posed if one]))
    return sheets


def _fresh(opened: OpenLesson, block: Block, dice: Random, given: set[str]) -> Posed | None:
    """A question that no earlier sheet has, if a few tries find one; None if it cannot be asked."""
    try:
        for _ in range(_TRIES if "generated" in block.call.element.traits else 1):
            posed = pose(Asking(opened.scene, block, dice, on_paper=True))
            if posed.text not in given:
                break
    except TokenizerError:
        return None
    given.add(posed.text)
    return posed


def paper_sheets(opened: OpenLesson, names: Sequence[str], seed: int) -> list[PaperSheet]:
    lane, user = opened.scene.lane("main"), opened.user
    sheets = []
    for number, name in enumerate(names, 1):
        dice = Random(f"{opened.lesson.pk} {seed} {number}")
        states: list[Round] = []
        while len(states) <= PAPER_MERGES:
            words = toy_corpus(dice, user, lane, size=4, most_times=3)
            states = rounds(chunks_of(words))
        merges = list(pairwise(states[: PAPER_MERGES + 1]))
        sheets.append(PaperSheet(number, name, written(words), list(words.elements()), merges))
    return sheets
