import io
import json
import zipfile

import pytest

from tests.chat_models import HI, HI_TEXT, NAMES, TEMPLATE, chat_files
from tests.tokenizers_app.bpe.formats.samples import SAVINGS
from tokenizers_app.bpe import TokenizerError
from tokenizers_app.bpe.formats import File, export, import_files

TOKENIZER = chat_files()[0]
OBJECTS = {name: {"__type": "AddedToken", "content": text} for name, text in NAMES.items()}


def config(name="tokenizer_config.json", **fields):
    return File(name, json.dumps(fields).encode())


def jinja(name="chat_template.jinja", source=TEMPLATE):
    return File(name, source.encode())


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files:
            archive.writestr(f"model/{name}", data)
    return [File("model.zip", out.getvalue())]


NAMED = [{"name": "tool_use", "template": "other"}, {"name": "default", "template": TEMPLATE}]
LAYOUTS = {
    "a string": [config(chat_template=TEMPLATE, **NAMES)],
    "tokens as objects": [config(chat_template=TEMPLATE, **OBJECTS, pad_token=None)],
    "a named list": [config(chat_template=NAMED, **NAMES)],
    "a list with no default": [config(chat_template=[NAMED[1] | {"name": "a"}], **NAMES)],
    "a renamed config": [config("settings.json", chat_template=TEMPLATE, **NAMES)],
    "a file, which wins": [jinja(), config(chat_template="other", **NAMES)],
    "a second download": [jinja("chat_template (1).jinja"), config(**NAMES)],
    "pasted into a text file": [jinja("New document.txt"), config(**NAMES)],
    "among others": [jinja("a.jinja", "a"), jinja(), jinja("x/z.jinja", "z"), config(**NAMES)],
    "a processor's": [config("chat_template.json", chat_template=TEMPLATE), config(**NAMES)],
    "older names": [jinja(), config(eos_token="x"), config("special_tokens_map.json", **OBJECTS)],
}


@pytest.mark.parametrize("pack", [list, zipped])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_template_is_found_wherever_it_is_kept(layout, pack):
    template = import_files(pack([TOKENIZER, *LAYOUTS[layout]])).chat_template
    assert (template.source, template.tokens) == (TEMPLATE, NAMES)


@pytest.mark.parametrize("saving", ["Notepad", "PowerShell", "classic Mac"])
def test_a_template_reads_the_same_however_it_was_saved(saving):
    file = File("chat_template.jinja.txt", SAVINGS[saving](TEMPLATE + "\n"))
    assert import_files([TOKENIZER, file, config(**NAMES)]).chat_template.render(HI) == HI_TEXT


@pytest.mark.parametrize("fields", [{}, {"chat_template": None}, {"chat_template": []}])
def test_a_config_may_have_no_template(fields):
    assert import_files([TOKENIZER, config(**fields)]).chat_template is None


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([jinja()], "No tokenizer was given"),
        ([TOKENIZER, config(chat_template=[7])], "neither a text nor a list"),
        ([TOKENIZER, jinja(source="a" * 100_001)], "over 100,000 characters"),
        ([TOKENIZER, jinja(source="<!DOCTYPE html><p>")], "is a web page"),
    ],
)
def test_a_wrong_template_file_is_named(files, message):
    with pytest.raises(TokenizerError, match=message):
        import_files(files)


def test_the_zip_of_vocab_and_merges_carries_the_template():
    exported = export(import_files(chat_files()), "vocab-merges")
    assert import_files([File("a.zip", exported.data)]).chat_template.render(HI) == HI_TEXT
