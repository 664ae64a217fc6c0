import gc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from tokenizers import Regex, normalizers
from tokenizers import pre_tokenizers as pre

from tests.tokenizers_app.bpe.formats.samples import ONLY_BYTES, import_json, small_bpe
from tokenizers_app.bpe import TokenizerError
from tokenizers_app.bpe.library import process


def children():
    """Those that are running. One that an earlier test left idle may have ended by itself."""
    running = set()
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            if any(word.endswith("child.py") for word in child.cmdline()):
                running.add(child.pid)
    return running


def slow_on(letter, *after):
    split = pre.Split(Regex(rf"({letter}|{letter}{letter})+(?=\1\d)"), "isolated")
    return small_bpe(pre.Sequence([split, *after])).to_str()


@pytest.fixture
def lane():
    return import_json(small_bpe(pre.Whitespace()).to_str())


@pytest.mark.parametrize("after", [[], [ONLY_BYTES]], ids=["library lane", "our engine"])
def test_a_backtracking_pattern_is_stopped_and_the_next_text_works(after, monkeypatch):
    tokenizer = import_json(slow_on("z", *after))
    with monkeypatch.context() as patch:
        patch.setattr(process, "BASE_SECONDS", 0.2)
        # Each run stays under the library's own limit on backtracking; together they take minutes.
        with pytest.raises(TokenizerError, match="took too long"):
            tokenizer.encode(("z" * 27 + "!") * 1000)
    assert tokenizer.encode("a") == [64]


def test_a_pattern_that_backtracks_on_everyday_text_is_refused_on_import():
    with pytest.raises(TokenizerError, match=r"gave up|took too long"):
        import_json(slow_on("a", ONLY_BYTES))


def test_a_normaliser_that_multiplies_the_text_is_refused():
    doubling = normalizers.Sequence([normalizers.Replace("a", "aa")] * 10)
    with pytest.raises(TokenizerError, match="many times its size"):
        import_json(small_bpe(normalizer=doubling).to_str())


def test_threads_each_get_their_own_answer(lane):
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda n: lane.encode("a " * n), range(60)))
    assert answers == [[64] * n for n in range(60)]


def test_bad_input_is_refused_as_on_our_engine(lane):
    with pytest.raises(TokenizerError, match="lone surrogate"):
        lane.encode("\ud800")
    with pytest.raises(TokenizerError, match="id 9999"):
        lane.decode([9999])


def test_the_child_ends_with_its_tokenizer():
    before = children()
    tokenizer = import_json(small_bpe(None).to_str())
    assert len(children() - before) == 1
    del tokenizer
    gc.collect()
    assert not children() - before


def test_only_the_most_recent_tokenizers_keep_a_child(monkeypatch):
    monkeypatch.setattr("tokenizers_app.bpe.children.MAX_CHILDREN", 2)
    lanes = [import_json(small_bpe(None).to_str()) for _ in range(4)]
    assert len(children()) == 2
    assert lanes[0].encode("a") == [64]
