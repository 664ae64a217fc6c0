import json
import re
import unicodedata
from dataclasses import replace

import pytest
from tokenizers import normalizers, pre_tokenizers

from tests.tokenizers_app.bpe.formats.samples import BYTE_LEVEL, TEXTS, import_json, small_bpe
from tokenizers_app.bpe import Merge, TokenizerError, train
from tokenizers_app.bpe.algorithms import restore, store
from tokenizers_app.bpe.storage import Stored

DIGITS = pre_tokenizers.Sequence([pre_tokenizers.Digits(), BYTE_LEVEL])
KINDS = {
    "trained": lambda: train(
        TEXTS * 2, 50, "o200k", lowercase=True, normalize="NFC", special_tokens=["\0", "%00", "é"]
    ),
    "imported": lambda: import_json(small_bpe(DIGITS, ignore_merges=True).to_str()),
    "own normaliser": lambda: import_json(small_bpe(normalizer=normalizers.NFD()).to_str()),
    "library": lambda: import_json(small_bpe(pre_tokenizers.Whitespace()).to_str()),
}
VERSIONS = {"split": "15.0.0", "normalize": "13.0.0"}
FIRST_FORMAT = {
    "format": 1,
    "unicode": VERSIONS,
    "split": "gpt2",
    "normalize": "none",
    "lowercase": True,
    "digits": None,
    "special_tokens": ["<%00>"],
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_tokenizer_comes_back_the_same(kind):
    tokenizer = KINDS[kind]()
    stored = store(tokenizer)
    spec = json.dumps(stored.spec)
    assert "\\u0000" not in spec
    back = restore(replace(stored, spec=json.loads(spec)))
    assert (back.kind, back.vocab_size) == (tokenizer.kind, tokenizer.vocab_size)
    assert (back.facts(), back.special_tokens) == (tokenizer.facts(), tokenizer.special_tokens)
    for text in TEXTS:
        assert back.trace(text, allow_special=True) == tokenizer.trace(text, allow_special=True)


def test_a_trained_tokenizer_in_the_first_format_still_loads():
    tokenizer = restore(Stored("bpe", FIRST_FORMAT, [Merge(97, 98, 256)]))
    assert tokenizer.encode("AB<\0>", allow_special=True) == [256, 257]
    assert store(tokenizer).spec["unicode"] == VERSIONS


def test_an_import_in_the_first_format_still_loads():
    source = b"""{"ids": [1, 2, 5, 9], "tokens": ["61", "62", "6162", "3c3e"], "pipeline": null,
    "byte_ids": [[97, 1], [98, 2]], "added": [["<>", 9, true, true, false]], "whole_chunks": []}"""
    tokenizer = restore(Stored("bpe", FIRST_FORMAT, [Merge(1, 2, 5)], source))
    assert tokenizer.tokens("AB <>", allow_special=True) == [(5, 0, 2), (9, 2, 5)]


def test_the_unicode_versions_are_recorded():
    versions = store(train(["x"], 0)).spec["unicode"]
    assert versions["normalize"] == unicodedata.unidata_version
    assert re.fullmatch(r"\d+\.\d+\.\d+", versions["split"])


def test_a_later_format_is_refused():
    with pytest.raises(TokenizerError, match="newer"):
        restore(Stored("bpe", FIRST_FORMAT | {"format": 2}, []))
