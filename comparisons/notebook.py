"""Live lanes in a Jupyter notebook, for tokenizers in Python. It needs no site and no settings."""

import gzip
from base64 import b64encode
from collections.abc import Iterable, Mapping
from html import escape
from importlib.util import find_spec
from typing import Any
from uuid import uuid4

import orjson

from bpe_common.streaming import page_with_json
from tokenizers_app.bpe import BaseTokenizer, TokenizerError, encoder_json, trace_json, utf8

from .bundle import bundled_head, static_text

__all__ = ["show_lanes"]

_MOST_LANES = 6
_MOST_CHARACTERS = 100_000
_BODY = (
    '<body class="framed"><main><div id="typing"></div><div id="workbench">'
    '<script id="comparison" type="application/json">null</script>'
    '<div id="lanes"></div><div id="lanes-foot" class="lanes-foot"></div></div></main></body>'
)

Tokenizers = BaseTokenizer | Iterable[BaseTokenizer] | Mapping[str, BaseTokenizer]
Named = Mapping[str, BaseTokenizer]


def show_lanes(
    tokenizers: Tokenizers,
    text: str = "Puff saw an unbelievable thundercat",
    *,
    allow_special: bool = False,
) -> None:
    """Draws a text box and a lane for each of up to six tokenizers. A dict's keys name the lanes.

    The cell's output holds all of each tokenizer that a browser can run. The others, such as BERT,
    follow typing through the kernel if `anywidget` is installed.
    """
    from IPython.display import display

    named = _named(tokenizers)
    if not isinstance(text, str) or len(text) > _MOST_CHARACTERS:
        raise TokenizerError(f"The text must be a string of up to {_MOST_CHARACTERS:,} characters.")
    utf8(text)
    encoders = {name: _packed(json) for name, one in named.items() if (json := encoder_json(one))}
    state = {
        "text": text,
        "allowSpecial": allow_special,
        "lanes": [
            {"id": name, "trace": _trace(named, name, text, allow_special)} for name in named
        ],
        "encoders": encoders,
        "channel": _listen(named) if len(encoders) < len(named) else None,
    }
    display(
        {"text/html": _frame(state), "text/plain": _plain(named, text, allow_special)}, raw=True
    )


def _named(tokenizers: Tokenizers) -> Named:
    if not isinstance(tokenizers, Mapping):
        listed = tokenizers if isinstance(tokenizers, Iterable) else [tokenizers]
        tokenizers = {f"Tokenizer {number}": one for number, one in enumerate(listed, 1)}
    if not all(isinstance(one, BaseTokenizer) for one in tokenizers.values()):
        raise TokenizerError(
            "First give tokenizers from train, fetch, import_files or from_site, then the text."
        )
    if not 1 <= len(tokenizers) <= _MOST_LANES:
        raise TokenizerError(f"Give from 1 to {_MOST_LANES} tokenizers.")
    return {str(name): one for name, one in tokenizers.items()}


def _packed(encoder: dict[str, Any]) -> str:
    return b64encode(gzip.compress(orjson.dumps(encoder), compresslevel=4, mtime=0)).decode()


def _trace(named: Named, name: str, text: str, allow_special: bool) -> dict[str, Any]:
    engine = named[name]
    about = {
        "tokenizer": name,
        "name": name,
        "kind": engine.kind,
        "vocab_size": engine.vocab_size,
        "merge_count": len(engine.steps),
    }
    try:
        return about | trace_json(engine, text, allow_special)
    except TokenizerError as error:
        return about | {"error": str(error), "step_count": 0, "leaves": [], "joins": [], "hex": {}}


def _frame(state: dict[str, Any]) -> str:
    """A frame keeps the notebook's styles and keyboard shortcuts apart from ours."""
    head = bundled_head("comparisons/notebook-page.js")
    page = f'<!doctype html><html lang="en"><head><meta charset="utf-8">{head}</head>{_BODY}</html>'
    source = b"".join(page_with_json(page, "comparison", state)).decode()
    return (
        f'<iframe title="A comparison of tokenizers" srcdoc="{escape(source)}" width="100%" '
        f'height="{160 + 130 * len(state["lanes"])}" style="border: 0">'
        "To see the lanes, trust this notebook or run this cell.</iframe>"
    )


def _plain(named: Named, text: str, allow_special: bool) -> str:
    """For a console, or a viewer that shows no HTML."""

    def split(engine: BaseTokenizer) -> str:
        try:
            ids = engine.encode(text, allow_special=allow_special)
        except TokenizerError as error:
            return str(error)
        return "|".join(map(engine.token_text, ids))

    return "\n".join(f"{name}: {split(engine)}" for name, engine in named.items())


def _listen(named: Named) -> str | None:
    """Answers the lanes' requests for traces from now on. Gives the name that they ask under."""
    if not find_spec("anywidget"):
        return None
    from anywidget import AnyWidget
    from traitlets import Unicode

    class Relay(AnyWidget):
        """Never displayed, since a saved notebook would show an error in its place."""

        _esm = static_text("comparisons/kernel-relay.js")
        channel = Unicode(f"bpe-classroom-{uuid4()}").tag(sync=True)

    def answer(relay: AnyWidget, asked: dict[str, Any], buffers: Any) -> None:
        text, allow_special = asked["text"], asked["allow_special"]
        results = [_trace(named, lane["id"], text, allow_special) for lane in asked["tokenizers"]]
        relay.send({"turn": asked["turn"], "results": results})

    relay = Relay()
    relay.on_msg(answer)
    return relay.channel
