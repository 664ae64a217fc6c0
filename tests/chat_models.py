"""Small chat models, in the files that `transformers` saves."""

import json

from tests.real_tokenizers import SMOLLM2, model_file
from tests.tokenizers_app.bpe.formats.samples import small_bpe
from tokenizers_app.bpe.formats import File

TEMPLATE = """\
{{ bos_token }}
{%- if messages[0].role != "system" %}<from>system:Be kind.{{ eos_token }}{% endif %}
{%- for message in messages %}
<from>{{ message.role }}:{{ message.content | trim }}{{ eos_token }}
{%- endfor %}
{% if add_generation_prompt %}<from>assistant:{% endif %}"""
NAMES = {"bos_token": "<go>", "eos_token": "<stop>"}
HI = [{"role": "user", "content": "Hi"}]
HI_TEXT = "<go><from>system:Be kind.<stop><from>user:Hi<stop><from>assistant:"


def chat_tokenizer(**options):
    library = small_bpe(**options)
    library.add_special_tokens(["<go>", "<stop>", "<from>"])
    return library


def chat_files(template=TEMPLATE, library=None):
    config = json.dumps({**NAMES, "chat_template": template})
    return [
        File("tokenizer.json", (library or chat_tokenizer()).to_str().encode()),
        File("tokenizer_config.json", config.encode()),
    ]


def smollm2_files():
    names = ("tokenizer.json", "tokenizer_config.json", "special_tokens_map.json")
    return [File(name, model_file(SMOLLM2, name).read_bytes()) for name in names]
