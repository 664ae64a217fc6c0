import random
from itertools import product

import pytest
import regex
from tiktoken_ext import openai_public
from tokenizers.pre_tokenizers import BertPreTokenizer, WhitespaceSplit

from tests.tokenizers_app.bpe.tricky_text import FRAGMENTS
from tokenizers_app.bpe.kernels import splitting
from tokenizers_app.bpe.rules import SPLIT_PATTERNS

every_rule = pytest.mark.parametrize("rule", SPLIT_PATTERNS)
# One character of each kind, and each that a pattern names.
KINDS = "Al中\u0301٣\n \u3000'/s"


def fast_split(pieces, rule):
    chunks = []
    for data, starts, ends in splitting.split_stream(pieces, rule):
        text = data.tobytes()
        chunks += map(text.__getitem__, map(slice, starts.tolist(), ends.tolist()))
    return chunks


def slow_split(text, rule):
    return list(map(str.encode, regex.findall(SPLIT_PATTERNS[rule], text)))


def assert_splits_like_regex(documents, rule):
    documents, pattern = list(documents), regex.compile(SPLIT_PATTERNS[rule])
    expected = [chunk.encode() for document in documents for chunk in pattern.findall(document)]
    assert fast_split([b"\xff".join(map(str.encode, documents))], rule) == expected


def random_texts(count, longest):
    rng = random.Random(1)
    return ["".join(rng.choices(FRAGMENTS, k=rng.randrange(longest))) for _ in range(count)]


@every_rule
def test_every_short_sequence_of_kinds_splits_like_regex(rule):
    assert_splits_like_regex(["".join(kinds) for kinds in product(KINDS, repeat=5)], rule)


@every_rule
def test_random_texts_split_like_regex(rule):
    assert_splits_like_regex(random_texts(3000, 40), rule)


@every_rule
def test_all_of_unicode_splits_like_regex(rule):
    characters = [chr(code) for code in range(0x110000) if not 0xD800 <= code < 0xE000]
    assert_splits_like_regex(["".join(characters)], rule)
    # Unassigned and private characters lie in long runs, which the line above has checked.
    assigned = regex.findall(r"[^\p{Cn}\p{Co}]", "".join(characters))
    assert_splits_like_regex(["".join(f"a{c}Aa'{c}" for c in assigned)], rule)


@every_rule
def test_contractions_split_like_regex(rule):
    letters = "sdmtlvreSDMTLVREſx\x13"
    assert_splits_like_regex([f"a'{x}{y}b" for x, y in product(letters, repeat=2)], rule)


@every_rule
def test_spaces_of_every_width_split_like_regex(rule):
    assert_splits_like_regex(map("".join, product(" \n\xa0\u3000aя中😀", repeat=5)), rule)


@every_rule
def test_contractions_in_a_row_split_like_regex(rule):
    assert_splits_like_regex(
        map("".join, product(["'s", "'ll", "'", "l", " ", "1"], repeat=5)), rule
    )


@every_rule
def test_the_edge_of_a_block_never_changes_a_chunk(rule, monkeypatch):
    monkeypatch.setattr(splitting, "_BLOCK_BYTES", 1)
    texts = [
        "x\n\ny",
        "we'll go",
        "中AAAa",
        "a\n  \n b",
        "1234567",
        "!\n/\n",
        *random_texts(150, 8),
    ]
    for text in texts:
        for cut in range(len(text)):
            pieces = [text[:cut].encode(), text[cut:].encode()]
            assert fast_split(pieces, rule) == slow_split(text, rule), (text, cut)


@pytest.mark.parametrize(
    ("rule", "encoding"),
    [("gpt2", "r50k_base"), ("cl100k", "cl100k_base"), ("o200k", "o200k_base")],
)
def test_the_rules_split_like_the_patterns_in_tiktoken(rule, encoding, monkeypatch):
    monkeypatch.setattr(openai_public, "load_tiktoken_bpe", lambda *_, **__: {})
    published = regex.compile(getattr(openai_public, encoding)()["pat_str"])
    for text in random_texts(1000, 20):
        assert fast_split([text.encode()], rule) == list(map(str.encode, published.findall(text)))


@pytest.mark.parametrize(("rule", "chunks"), [("gpt2", 5), ("o200k", 1)])
def test_only_o200k_keeps_a_hindi_word_whole(rule, chunks):
    assert len(fast_split(["किताब".encode()], rule)) == chunks


@pytest.mark.parametrize(("rule", "peer"), [("bert", BertPreTokenizer), ("words", WhitespaceSplit)])
def test_the_rules_that_drop_space_split_like_the_tokenizers_library(rule, peer):
    for text in [*random_texts(1000, 20), "a".join(map(chr, range(0x250))), "«да» — 中。文"]:
        expected = [word.encode() for word, _ in peer().pre_tokenize_str(text)]
        assert fast_split([text.encode()], rule) == expected


@pytest.mark.parametrize(
    ("rule", "chunks"),
    [
        ("words", ["Hi,", "you", "two!"]),
        ("spaces", ["Hi,", " ", " you", "\n", "two!"]),
        ("bert", ["Hi", ",", "you", "two", "!"]),
        ("document", ["Hi,  you\ntwo!"]),
    ],
)
def test_what_the_textbooks_rules_keep_together(rule, chunks):
    assert fast_split([b"Hi,  you\ntwo!"], rule) == list(map(str.encode, chunks))
