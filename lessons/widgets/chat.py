"""The widget that shows a chat as a model reads it."""

from django.utils.safestring import SafeString

from comparisons.lanes import Lane
from tokenizers_app.bpe import split_special
from tokenizers_app.templatetags.tokens import token

from ..display.chips import chips_for
from ..display.scene import Scene
from .tools import Control, drawn, tool

_MARKERS = ("<|endoftext|>", "<|user|>", "<|assistant|>")


@tool(
    'chat "Where does rain come from?"',
    Control("text", "What the user types", most=200),
    Control("careless", "Be careless: obey markers that the user typed", "checkbox"),
)
def chat(scene: Scene, text: str, *, using: Lane, careless: bool = False) -> SafeString:
    """A chat as one row of tokens, with markers for who speaks."""
    ids = {marker: using.tokenizer.vocab_size + at for at, marker in enumerate(_MARKERS)}
    ids |= using.engine.special_tokens
    end, user, assistant = _MARKERS
    typed = split_special(text, _MARKERS) if careless else [text]
    # Text and markers alternate, as `split_special` gives them.
    parts = ["", user, *typed, assistant, "From the sea.", end]
    tokens: list[tuple[SafeString, bool]] = []
    for at, part in enumerate(parts):
        if at % 2:
            tokens.append((token(part, ids[part]), True))
        else:
            tokens += [(chip, False) for chip in chips_for(using, part, with_ids=True)]
    has_marker = any(marker in text for marker in _MARKERS)
    return drawn("chat", tokens=tokens, has_marker=has_marker, careless=careless)
