import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from tokenizers import pre_tokenizers

from lessons.display.scene import plain
from tests.chat_models import HI, HI_TEXT, TEMPLATE, chat_files, chat_tokenizer, smollm2_files
from tests.fixtures import api_as
from tests.mock_hub import serving, use_hub
from tests.real_tokenizers import SMOLLM2
from tests.tokenizers_app.bpe.formats.samples import library_ids
from tokenizers_app.bpe.formats import sites
from tokenizers_app.exchange.operations import fetch_tokenizer
from tokenizers_app.models import Tokenizer


def upload(api, files):
    sent = {"name": "Talker", "file": [SimpleUploadedFile(*file) for file in files]}
    return api.post("tokenizers/import/", sent, format="multipart").json()


def chat(api, pk, messages=HI):
    return api.post(f"tokenizers/{pk}/chat/", {"messages": messages})


def test_smollm2_fetched_by_name_makes_31_tokens_of_hi(db):
    smollm2_files()
    answer = chat(api_as(), fetch_tokenizer(SMOLLM2, by=None).pk).json()
    assert len(answer["ids"]) == 31
    assert answer["ids"][-10:] == [1, 4093, 198, 26843, 2, 198, 1, 520, 9531, 198]
    assert answer["text"].endswith("\nHi<|im_end|>\n<|im_start|>assistant\n")


@pytest.mark.parametrize(
    ("kind", "options"), [("bpe", {}), ("library", {"pre_tokenizer": pre_tokenizers.Whitespace()})]
)
def test_an_upload_keeps_its_template(api, kind, options):
    library = chat_tokenizer(**options)
    made = upload(api, chat_files(TEMPLATE + "{# \0 #}", library))
    assert (made["kind"], made["has_chat_template"]) == (kind, True)
    assert chat(api, made["id"]).json() == {"text": HI_TEXT, "ids": library_ids(library, HI_TEXT)}


def test_a_template_counts_in_the_quota(api):
    sizes = [
        Tokenizer.objects.get(pk=upload(api, chat_files("a" * length))["id"]).source_bytes
        for length in (1, 5001)
    ]
    assert sizes[1] - sizes[0] == 5000


def test_from_site_gets_the_template(api, monkeypatch):
    sent = b"".join(api.get(f"tokenizers/{upload(api, chat_files())['id']}/definition/"))
    monkeypatch.setattr(sites, "_download", lambda *_: sent)
    assert sites.from_site("http://school/tokenizers/a/").chat_template.render(HI) == HI_TEXT


def test_fetching_again_adds_the_template_to_all_that_is_cached(
    api, client, teacher, monkeypatch, tmp_path
):
    tokenizer, config = chat_files()
    files = dict([tokenizer])

    def zipped():
        exported = api.get(f"tokenizers/{old.pk}/export/vocab-merges/").content
        return zipfile.ZipFile(io.BytesIO(exported)).namelist()

    client.force_login(teacher)
    with serving({SMOLLM2: files}) as address:
        use_hub(monkeypatch, address, tmp_path)
        old = fetch_tokenizer(SMOLLM2, by=teacher)
        assert "has no chat template" in str(chat(api, old.pk).json())
        assert config.name not in zipped()
        assert "for its chat template" in client.get("/tokenizers/import/").text
        files |= {
            config.name: json.dumps(json.loads(config.data) | {"chat_template": "x"}).encode()
        }
        files["chat_template.jinja"] = TEMPLATE.encode()
        for _ in range(2):
            assert api.post("tokenizers/fetch/", {"model": SMOLLM2}).json()["id"] == old.pk
    assert chat(api, old.pk).json()["text"] == HI_TEXT
    assert config.name in zipped()
    assert "for its chat template" not in client.get("/tokenizers/import/").text
    assert (
        len(TEMPLATE) < Tokenizer.objects.get().source_bytes - old.source_bytes < 2 * len(TEMPLATE)
    )


@pytest.mark.parametrize(
    ("template", "messages", "cause"),
    [
        (None, HI, "has no chat template"),
        (TEMPLATE, [], "may not be empty"),
        (TEMPLATE, [{"role": "user"}], "required"),
        (TEMPLATE, HI * 201, "no more than 200"),
        (TEMPLATE, [{"role": "user", "content": "a" * 60_000}] * 2, "100,000 characters together"),
        (TEMPLATE, [{"role": "user", "content": "\ud800"}], "urrogate"),
        ('{{ "\\ud800" }}', HI, "lone surrogate"),
        ('{{ raise_exception("\\ud800 No.") }}', HI, "No."),
        ('{{ "a" * 10**10 }}', HI, "too much memory"),
    ],
    ids=range(9),
)
def test_a_chat_that_cannot_be_written_says_why(api, template, messages, cause):
    path = f"tokenizers/{upload(api, chat_files(template))['id']}/chat/"
    answer = api.post(path, json.dumps({"messages": messages}), content_type="application/json")
    assert answer.status_code == 400
    assert cause in str(answer.json())


def test_the_page_shows_a_chat_and_the_template_as_text(api, client, teacher):
    pk = upload(api, chat_files(TEMPLATE + "<script>"))["id"]
    client.force_login(teacher)
    assert f"/tokenizers/{pk}/chat/" in client.get(f"/tokenizers/{pk}/").text
    page = client.get(f"/tokenizers/{pk}/chat/", {"text": "<stop>", "careless": "on"}).text
    assert "The typed marker became a real one" in plain(page)
    assert "&lt;script&gt;</code>" in page


@pytest.mark.parametrize(
    ("template", "cause"), [(None, "no chat template"), ("{% if", "cannot write")]
)
def test_the_page_says_why_it_has_no_chat(api, client, teacher, template, cause):
    client.force_login(teacher)
    assert cause in client.get(f"/tokenizers/{upload(api, chat_files(template))['id']}/chat/").text
