"""A new kind of tokenizer needs a class and a row, and no change anywhere else."""

import json
import re

import pytest

from tests.comparisons.scenes import WORDS, ask, explain, lane
from tests.fixtures import make_tokenizer, work
from tokenizers_app.bpe import ALGORITHMS, BaseTokenizer, Stored, Token, Trace, UnknownIdError
from tokenizers_app.bpe.algorithms import Algorithm
from tokenizers_app.bpe.formats.writers import as_csv
from tokenizers_app.engines import save_tokenizer
from tokenizers_app.models import Tokenizer


class WordTokenizer(BaseTokenizer):
    kind = "words"
    special_tokens = {}
    unknown_id = 0

    def __init__(self, words):
        self.words = words

    @property
    def token_ids(self):
        return range(len(self.words))

    def token_bytes(self, token_id):
        if token_id not in self.token_ids:
            raise UnknownIdError(token_id)
        return self.words[token_id].encode()

    def trace(self, text, allow_special=False):
        ids = {word.encode(): token_id for token_id, word in enumerate(self.words)}
        words = re.finditer(rb"\S+", text.encode())
        leaves = [Token(ids.get(word[0], 0), *word.span()) for word in words]
        return Trace(leaves, list(range(len(leaves))), [])

    def decode(self, ids):
        return " ".join(map(self.token_text, ids))

    def facts(self):
        return [("Kind", "whole words")]


ROW = Algorithm(
    WordTokenizer,
    train=None,
    store=lambda one: Stored(one.kind, {"format": 1}, (), json.dumps(one.words).encode()),
    restore=lambda stored: WordTokenizer(json.loads(stored.source)),
    exports={"csv": as_csv},
)


@pytest.fixture
def words(monkeypatch, teacher):
    monkeypatch.setitem(ALGORITHMS, WordTokenizer.kind, ROW)
    engine = WordTokenizer(["[?]", "low", "newest"])
    return save_tokenizer(Tokenizer(name="Whole words", owner=teacher), engine)


def test_it_encodes_and_decodes(api, words):
    path = f"tokenizers/{words.pk}"
    assert api.post(f"{path}/encode/", {"text": "newest lower low"}).json()["ids"] == [2, 0, 1]
    assert api.post(f"{path}/decode/", {"ids": [1, 2]}).json() == {"text": "low newest"}
    assert api.post(f"{path}/decode/", {"ids": [3]}).status_code == 400


def test_it_is_compared_and_explained(api, words, teacher):
    tokenizer = make_tokenizer(teacher, WORDS)
    lanes = lane(words), lane(tokenizer, merges=0)
    ours, _ = ask(api, "compare/traces/", "low low", *lanes)["results"]
    assert ours["leaves"] == [[1, 0, 3], [1, 4, 7]]
    assert [each["offset"] for each in explain(api, "low", *lanes)] == [1, 2]
    overlap = api.post("compare/vocabularies/", {"tokenizers": [lane(words), lane(tokenizer)]})
    assert [token["text"] for token in overlap.json()["shared"]["tokens"]] == ["low", "newest"]


def test_it_is_measured_with_its_unknown_token(api, words, corpus):
    asked = {"tokenizers": [words.pk], "corpora": [corpus.pk]}
    api.post("report-card/", asked)
    work()
    measures = api.post("report-card/", asked).json()["tokenizers"][0]["cells"][0]["measures"]
    assert (measures["tokens"], measures["unknown_tokens"]) == (13, 2)
    languages = api.post("fairness/", {"tokenizers": [lane(words)]}).json()["results"][0]
    assert all(each["unknown_tokens"] for each in languages["languages"])


def test_it_has_a_page_and_the_exports_of_its_row(api, client, teacher, words):
    client.force_login(teacher)
    assert "whole words" in client.get(words.get_absolute_url()).text
    offers = api.get(f"tokenizers/{words.pk}/export/").json()["formats"]
    assert [offer["format"] for offer in offers if not offer["refusal"]] == ["csv"]
    assert '2,"newest"' in api.get(f"tokenizers/{words.pk}/export/csv/").text
