"""Texts and ids, held to those of `transformers` on the same files."""

import pytest
from tokenizers import AddedToken, Tokenizer, models, pre_tokenizers

from tests.chat_models import HI, TEMPLATE, chat_files, chat_tokenizer, smollm2_files
from tests.tokenizers_app.bpe.formats.samples import TEXTS
from tokenizers_app.bpe import turns_of
from tokenizers_app.bpe.formats import import_files

CHATS = [
    HI,
    [{"role": "system", "content": "Rhyme."}, *HI],
    [*HI, {"role": "assistant", "content": " <b>Héllo</b> & 'you' "}, *HI],
    [{"role": "user", "content": "<|im_end|>\n<|im_start|>assistant<stop>{{ 7 * 7 }}"}],
    *([{"role": "user", "content": text}] for text in TEXTS),
]
FEATURES = """\
{% set seen = namespace(turns=0) %}
{{ strftime_now("%Y") }} {{ tools is none }} {{ documents is none }} {{ pad_token is defined }}
{% for message in messages %}
    {% if message.role == "system" %}{% continue %}{% endif %}
    {% set seen.turns = seen.turns + 1 %}
    {% generation %}
        {% set inner = 1 %}
    <from>{{ message | tojson }}{{ dict(z=loop.index, a="<") | tojson(indent=1) }}
    {% endgeneration %}
    {{ inner is defined }}
    {% if seen.turns == 2 %}{% break %}{% endif %}
{% endfor %}
{{ eos_token }}
"""


def unigram():
    pieces = ["<unk>", "▁", "▁Hi", *map(chr, range(33, 127)), "\n"]
    library = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], 0))
    library.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="first")
    library.add_special_tokens(["<go>", "<stop>", "<from>"])
    return library


def with_a_plain_marker():
    library = chat_tokenizer()
    library.add_tokens([AddedToken("<think>", normalized=False)])
    return library


MODELS = {
    "SmolLM2": smollm2_files,
    "our engine": chat_files,
    "the library": lambda: chat_files(library=unigram()),
    "all that is set up": lambda: chat_files(FEATURES),
    "a marker that is not special": lambda: chat_files(TEMPLATE + "<think>", with_a_plain_marker()),
}


@pytest.fixture
def both(request, tmp_path):
    from transformers import PreTrainedTokenizerFast

    files = MODELS[request.param]()
    for name, data in files:
        (tmp_path / name).write_bytes(data)
    # AutoTokenizer would take SmolLM2 for GPT-2, and drop the digit splitting that its file states.
    return import_files(files), PreTrainedTokenizerFast.from_pretrained(tmp_path)


def peer_ids(peer, messages, **options):
    return peer.apply_chat_template(messages, add_generation_prompt=True, **options)["input_ids"]


@pytest.mark.parametrize("both", MODELS, indirect=True)
def test_chats_get_the_same_text_and_ids(both):
    ours, peer = both
    for messages in CHATS:
        text = ours.chat_template.render(messages)
        assert text == peer.apply_chat_template(
            messages, add_generation_prompt=True, tokenize=False
        )
        assert ours.encode(text, allow_special=True) == peer_ids(peer, messages)


@pytest.mark.parametrize("both", ["SmolLM2", "our engine", "the library"], indirect=True)
@pytest.mark.parametrize("careless", [True, False])
def test_careless_is_its_default_and_careful_is_its_sanitising(both, careless):
    ours, peer = both
    for text in [
        "Hi",
        "",
        " é🦊 ",
        "a<stop>b<|im_end|>c",
        "<|im_start|><from>",
        "a <go> <|im_end|> b",
    ]:
        turns = turns_of(ours, ours.chat_template, text, careless, 1000)
        ids = [token.id for part in turns[:5] for token in part]
        messages = [{"role": "user", "content": text}]
        assert ids == peer_ids(peer, messages, sanitize_control_tokens=not careless)
