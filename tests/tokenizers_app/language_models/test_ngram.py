"""The n-gram model and its readable twin."""

from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tokenizers_app.bpe import UnknownIdError
from tokenizers_app.predictors import MOST_ORDER, NGram, reference

A, B, C, D = range(4)


def by_twin(documents, vocabulary, order, before):
    counts = reference.count(documents, order)
    return list(reference.next_tokens(counts, order, vocabulary, before).values())


def by_arrays(documents, vocabulary, order, before):
    return NGram.train(documents, vocabulary, order).forecast(before).next


@pytest.mark.parametrize("next_tokens", [by_twin, by_arrays])
@pytest.mark.parametrize(
    ("before", "right"),
    [
        # a b a b a c: the pairs are ^a, ab ×2, ba ×2 and ac. So a has followed two different
        # tokens, b one and c one: 4 in all, of 3 kinds. Alone, a token gets
        # (its count − ¾ + ¾ × 3 × ¼) ÷ 4. Nothing has followed c, so this is the guess after it.
        ([C], [F(29, 64), F(13, 64), F(13, 64), F(9, 64)]),
        # After a came b twice and c once. ¾ × 2 ÷ 3 = ½ is shared out as above, and
        # b keeps (2 − ¾) ÷ 3 = 5/12 and c (1 − ¾) ÷ 3 = 1/12.
        ([A], [F(29, 128), F(5, 12) + F(13, 128), F(1, 12) + F(13, 128), F(9, 128)]),
        # A document has begun with a, once.
        ([], [F(1, 4) + F(87, 256), F(39, 256), F(39, 256), F(27, 256)]),
    ],
)
def test_the_case_worked_by_hand(next_tokens, before, right):
    assert sum(right) == 1
    found = next_tokens([[A, B, A, B, A, C]], range(4), 2, before)
    assert found == pytest.approx([float(each) for each in right])


def test_a_token_that_is_common_after_only_one_other_is_a_poor_guess_elsewhere():
    san, francisco, glasses, new = 0, 1, 2, 9
    text = [san, francisco] * 20 + [3, glasses, 4, glasses, 5, glasses]
    chances = NGram.train([text], range(10), 2).forecast([new]).next
    assert chances[glasses] > 2 * chances[francisco]


VOCABULARY = [0, 1, 2, 7, 100_000]  # with gaps, as an import's may have
ids = st.lists(st.sampled_from(VOCABULARY), max_size=25)


@given(st.lists(ids, max_size=4), st.integers(1, MOST_ORDER), ids)
def test_it_agrees_with_its_twin_and_sums_to_one_also_once_stored(documents, order, prompt):
    model = NGram.from_bytes(NGram.train(documents, VOCABULARY, order).to_bytes())
    chances, after = model.forecast(prompt)
    assert after == pytest.approx(by_twin(documents, VOCABULARY, order, prompt))
    assert after.sum() == pytest.approx(1)
    assert after.min() > 0
    counts = reference.count(documents, order)
    each = [
        reference.next_tokens(counts, order, VOCABULARY, prompt[:at])[token]
        for at, token in enumerate(prompt)
    ]
    assert chances == pytest.approx(each)
    assert model.bits([prompt, prompt]) == pytest.approx(-2 * np.log2(each).sum())


@given(st.lists(ids, max_size=3), st.integers(1, MOST_ORDER), ids, st.integers())
def test_writing_in_one_go_draws_what_a_first_token_would(documents, order, prompt, seed):
    model = NGram.train(documents, VOCABULARY, order)
    written = model.write(prompt, 8, seed, 1)
    assert len(written) == 8
    assert model.write(prompt, 1, seed, 1) == written[:1]


def test_it_draws_by_its_probabilities():
    model = NGram.train([[A, B, A, B, A, C]], range(4), 2)
    drawn = [model.write([D, A], 1, seed, 1)[0] for seed in range(2_000)]
    assert np.bincount(drawn) / 2_000 == pytest.approx([0.227, 0.518, 0.185, 0.070], abs=0.03)


def test_when_cold_it_recites_what_needs_its_whole_context():
    text = [A, A, B, A, A, C, B, B, C, C, A, B, C]
    assert NGram.train([text], range(4), 6).write([], len(text), 0, 0.05) == text


def test_no_run_crosses_from_one_document_to_the_next():
    chances = NGram.train([[A, B], [C, D]], range(4), 2).forecast([B]).next
    assert chances == pytest.approx([0.25] * 4)


def test_tokens_that_are_used_alike_have_rows_that_are_alike():
    the, cat, dog, sat, ran = range(5)
    model = NGram.train([[the, cat, sat], [the, dog, sat], [the, dog, ran]], range(6), 2)
    # cat has 1 for the, 1 for sat. dog has √2 for the, 1 for sat, 1 for ran.
    right = [0, 1, (2**0.5 + 1) / (2**0.5 * 2), 0, 0, 0]
    assert model.similarities(cat) == pytest.approx(right)


@pytest.mark.parametrize("missing", [3, 100_001, 2**70])
def test_an_id_that_it_does_not_have_is_refused(missing):
    with pytest.raises(UnknownIdError, match=f"{missing}|{missing:,}"):
        NGram.train([[0]], VOCABULARY).forecast([0, missing])
