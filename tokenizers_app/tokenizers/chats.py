"""Chats through a tokenizer's template, for the API, its chat page and the lessons' widget."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from bpe_common.costs import Aside

from ..bpe import BaseTokenizer, ChatTemplate, ChatToken, TokenizerError, Turns, turns_of
from ..templatetags.tokens import token, token_of

_LONGEST_DRAWN = 6_000
_ADDED_BY_A_TEMPLATE = 20_000
# Each template has one child, so a slow one holds up only its own chats, and no thread.
_waiting = Aside(at_once=64)


@contextmanager
def _template_of(engine: BaseTokenizer) -> Iterator[ChatTemplate]:
    if not engine.chat_template:
        raise TokenizerError(
            _(
                "This tokenizer has no chat template. Fetch a chat model such as SmolLM2, or "
                "import one with its tokenizer_config.json."
            )
        )
    with _waiting() if engine.chat_template.is_slow else nullcontext():
        yield engine.chat_template


def longest_chat() -> int:
    return settings.BPE_MAX_TEXT_CHARACTERS + _ADDED_BY_A_TEMPLATE


def chat_text(engine: BaseTokenizer, messages: Sequence[Mapping[str, str]]) -> str:
    with _template_of(engine) as template:
        return template.render(messages, longest_chat())


def chat_turns(engine: BaseTokenizer, message: str, careless: bool) -> Turns:
    with _template_of(engine) as template:
        return turns_of(engine, template, message, careless, _LONGEST_DRAWN)


def drawn_turns(engine: BaseTokenizer, turns: Turns) -> SafeString:
    parts = {
        name: getattr(turns, name) for name in ("hidden", "opening", "typed", "closing", "prompt")
    }
    added = [*turns.closing, *turns.prompt, *turns.opening, *turns.hidden]
    context = {
        "chips": {name: _chips(engine, part) for name, part in parts.items()},
        "count": sum(map(len, parts.values())),
        "typed_count": len(turns.typed),
        "marker": next(
            (one.text.decode(errors="replace").strip() for one in added if one.is_marker), ""
        ),
        "has_typed_marker": turns.has_typed_marker,
        "was_obeyed": any(one.is_marker for one in turns.typed),
    }
    return render_to_string("tokenizers_app/tokenizers/turns.html", context)


def _chips(engine: BaseTokenizer, tokens: list[ChatToken]) -> SafeString:
    def chip(one: ChatToken) -> SafeString:
        drawn = token(one.text) if one.id is None else token_of(engine, one.id, True, one.text)
        return format_html('<span class="marker">{}</span>', drawn) if one.is_marker else drawn

    return mark_safe("".join(map(chip, tokens)))
