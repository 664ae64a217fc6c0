"""Figures about how one text is split."""

from django.utils.safestring import SafeString

from bpe_common.plurals import counted
from comparisons.lanes import Lane
from tokenizers_app.templatetags.tokens import token

from ..display.chips import chips, pieces_of, run_of, tokens_of
from ..display.scene import Scene
from ..markup.elements import FIGURES, Role


@FIGURES.add(Role.FIGURE, 'tokens "▁thundercat" ids')
def tokens(scene: Scene, text: str, *, using: Lane, ids: bool = False) -> SafeString:
    """The text as tokens; with `ids`, each with its id."""
    found = tokens_of(using, text)
    return run_of(token(using.spelling(one.id), one.id if ids else None) for one in found)


@FIGURES.add(Role.FIGURE, 'chip "▁the"')
def chip(scene: Scene, text: str, *, using: Lane) -> SafeString:
    """The text drawn as one piece, whether or not it is a token."""
    return chips([text])


@FIGURES.add(Role.FIGURE, 'ids "Puff saw"')
def id_list(scene: Scene, text: str, *, using: Lane) -> str:
    """The text's ids."""
    return ", ".join(str(one.id) for one in tokens_of(using, text))


@FIGURES.add(Role.FIGURE, 'count "unbelievable"')
def count(scene: Scene, text: str, *, using: Lane) -> int:
    """The number of tokens in the text."""
    return len(tokens_of(using, text))


@FIGURES.add(Role.FIGURE, 'length "unbelievable"')
def length(scene: Scene, text: str, *, using: Lane) -> str:
    """The same with its noun: “1 token”, “6 tokens”."""
    return counted(len(tokens_of(using, text)), "token")


@FIGURES.add(Role.FIGURE, 'bytes "café"')
def byte_count(scene: Scene, text: str, *, using: Lane) -> int:
    """The number of bytes in the text's UTF-8."""
    return len(text.encode())


@FIGURES.add(Role.FIGURE, 'characters-per-token "Puff saw an egg"')
def characters_per_token(scene: Scene, text: str, *, using: Lane) -> str:
    """The text's characters divided by its tokens."""
    pieces = pieces_of(using, text)
    return f"{len(text) / len(pieces):.2f}" if pieces else "–"
