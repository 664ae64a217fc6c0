"""The limits of a model's job."""

import numpy as np

from tests.fixtures import make_corpus, make_model, make_tokenizer, work
from tokenizers_app.language_models import building
from tokenizers_app.language_models.operations import train_model
from tokenizers_app.predictors import NGram, ngram


def test_the_limit_on_text_counts_bytes_and_spares_a_character(teacher, monkeypatch):
    monkeypatch.setattr(building, "MOST_TEXT_BYTES", 10)
    tokenizer = make_tokenizer(teacher, "moo moo")
    cut, whole = (
        make_model(teacher, tokenizer, make_corpus(teacher, text))
        for text in ("一二三四", "一二三!")
    )
    assert [(cut.tokens, cut.is_whole), (whole.tokens, whole.is_whole)] == [(9, False), (10, True)]


def test_a_model_that_would_fill_the_memory_is_not_kept(teacher, tokenizer, monkeypatch):
    monkeypatch.setattr(building, "MOST_MODEL_BYTES", 100)
    model = train_model(tokenizer, by=teacher)
    work()
    model.refresh_from_db()
    assert (model.state, "too large" in model.error) == ("failed", True)
    assert not model.segments.exists()


def test_counting_in_blocks_changes_nothing(monkeypatch):
    ids = np.random.default_rng(0).integers(5, size=200)
    whole = NGram.train([ids], range(5)).bits([ids])
    monkeypatch.setattr(ngram, "_TOKENS_AT_ONCE", 7)
    assert NGram.train([ids], range(5)).bits([ids]) == whole
