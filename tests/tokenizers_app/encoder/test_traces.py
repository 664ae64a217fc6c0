"""The browser's encoder against Python, which is the authority."""

import re
import sys
import unicodedata

import pytest

from tests.real_tokenizers import BERT, BYTE_LEVEL, benchmark_slices, imported
from tests.tokenizers_app.bpe.formats.samples import TEXTS
from tests.tokenizers_app.encoder.cases import assert_same_traces, browser_traces, random_cases
from tokenizers_app.bpe import SPLIT_PATTERNS, TRAINABLE, encoder_json, train


@pytest.fixture
def chromium(page):
    page.goto("/lessons/")
    return page.evaluate


def selenium(driver, site):
    driver.get(f"{site.url}/lessons/")
    driver.set_script_timeout(120)
    return lambda script, value: driver.execute_script(f"return ({script})(arguments[0])", value)


def long_chunks():
    """Patterns that backtrack can give up on these, and a slow join would never end."""
    texts = [(letter * 20_000 + "x", False) for letter in ("A", " ", "𐐀")]
    return [(train(["AAAA    𐐀𐐀"], 5, split), texts) for split in ("gpt2", "cl100k", "o200k")]


@pytest.mark.parametrize("seed", range(6))
def test_random_tokenizers_give_pythons_traces(chromium, seed):
    assert_same_traces(chromium, random_cases(seed))


def test_long_chunks_give_pythons_traces(chromium):
    assert_same_traces(chromium, long_chunks())


def test_so_does_webkit(site, webkit):
    """It leaves to Python the pairs of characters that its patterns misread."""
    run, cases = selenium(webkit, site), random_cases(0) + long_chunks()
    assert_same_traces(run, cases, may_decline=re.compile("[\uf800-\ufbff][\ufc00-\uffff]").search)


def test_so_does_firefox(site, old_firefox):
    assert_same_traces(selenium(old_firefox, site), random_cases(0) + long_chunks())


@pytest.mark.parametrize("algorithm", TRAINABLE)
def test_english_russian_and_chinese_give_pythons_traces(chromium, algorithm):
    texts = benchmark_slices()
    size = {"vocab_size": 5000} if algorithm == "unigram" else {"merges": 2000}
    tokenizer = train([text[:50_000] for text in texts], algorithm=algorithm, **size)
    assert_same_traces(chromium, [(tokenizer, [(text[40_000:], False) for text in texts])])


@pytest.mark.parametrize("model", BYTE_LEVEL)
def test_published_tokenizers_give_pythons_traces(chromium, model):
    texts = [(text, allow) for text in TEXTS for allow in (False, True)]
    texts += [(text, False) for text in benchmark_slices(20_000)]
    assert_same_traces(chromium, [(imported(model), texts)])


def test_every_character_is_split_as_in_python_whatever_unicode_the_browser_has(chromium):
    """Each end of each run of one category, and newer ones, beside a letter, a digit and a sign."""
    kinds = [unicodedata.category(chr(code)) for code in range(sys.maxunicode)]
    edges = [at for at in range(1, len(kinds) - 1) if len(set(kinds[at - 1 : at + 2])) > 1]
    text = "".join(f"a{chr(at)}1{chr(at)}.{chr(at)}A" for at in edges if kinds[at] != "Cs")
    merges = [(train([text], 300, split, min_count=1), [(text, False)]) for split in SPLIT_PATTERNS]
    assert_same_traces(chromium, merges)


def test_every_character_that_normalising_changes_is_aligned_as_in_python(chromium):
    letters = map(chr, range(sys.maxunicode))
    changed = [one for one in letters if unicodedata.decomposition(one) or one != one.lower()]
    tokenizer = train(["a"], 0, normalize="NFKC", lowercase=True)
    assert_same_traces(chromium, [(tokenizer, [("\u0301e".join(changed), False)])])


def test_a_character_too_new_to_normalise_is_left_to_python(chromium):
    text = "a \U000d0000"
    plain, lowered = train(["a"], 0), train(["a"], 0, lowercase=True)
    assert_same_traces(chromium, [(plain, [(text, False)])])
    assert browser_traces(chromium, [(lowered, [(text, False)])]) == [None]


def test_what_a_library_runs_has_no_encoder():
    assert encoder_json(imported(BERT)) is None
