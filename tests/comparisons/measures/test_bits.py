"""Bits per byte in experiments. The readable trainer and the readable n-gram say what is right."""

from datetime import timedelta
from math import log2

import pytest
from django.utils import timezone

from comparisons.measures.experiments import kept_bits, trials
from comparisons.measures.experiments.design import Design
from comparisons.models import BitsScore, Experiment
from tests.fixtures import make_corpus, work
from tokenizers_app.bpe import reference
from tokenizers_app.corpora.documents import erase_documents
from tokenizers_app.jobs.states import fail, requeue
from tokenizers_app.models import Corpus
from tokenizers_app.predictors import reference as ngram
from tokenizers_app.runs.settings import RunSettings

from .test_experiments import design, kept, tried

# With 20% held out, each is cut between its two parts.
COWS, SHEEP = (" moo" * 8, " Moo zoo"), (" baa" * 8, " baa bé!")
both_ways = pytest.mark.parametrize("way", [kept, tried])


@pytest.fixture
def corpora(teacher):
    return [make_corpus(teacher, "".join(text), text[0][:4]).pk for text in (COWS, SHEEP)]


def surprise(trained, unseen, merges=9):
    """The bits and the tokens of `unseen`, for a model that looks back at two tokens."""
    learned = reference.train([trained], merges, "gpt2")
    vocabulary = [bytes([byte]) for byte in range(256)] + [a + b for a, b in learned]
    counts = ngram.count([reference.tokenize(trained, learned, "gpt2")], 3)
    tokens = reference.tokenize(unseen, learned, "gpt2")
    chances = [
        ngram.next_tokens(counts, 3, vocabulary, tokens[:at])[token]
        for at, token in enumerate(tokens)
    ]
    return -sum(map(log2, chances)), len(tokens)


def results(api):
    return api.get(f"experiments/{Experiment.objects.get().pk}/results/").data


def bits_of(family):
    return [member["bits"] for member in family["members"]]


@both_ways
def test_each_member_learns_its_own_text_and_is_tested_on_every_held_out_text(api, corpora, way):
    family = bits_of(way(api, design("corpus", corpora)))
    for found, (trained, own) in zip(family, (COWS, SHEEP), strict=True):
        assert (found["characters"], found["is_sample"]) == (32, False)
        assert [cell["corpus"] for cell in found["cells"]] == corpora
        for cell, (_, unseen), size in zip(found["cells"], (COWS, SHEEP), (8, 9), strict=True):
            bits, tokens = surprise(trained, unseen)
            assert cell["bits_per_byte"] == pytest.approx(bits / size)
            assert cell["bits_per_token"] == pytest.approx(bits / tokens)
        assert [(point["merges"], point["bits_per_byte"]) for point in found["curve"]] == [
            (merges, pytest.approx(surprise(trained, own, merges)[0] / len(own.encode())))
            for merges in range(4)
        ]


@both_ways
def test_the_curve_of_a_mix_is_on_both_held_out_texts(api, corpora, way):
    only_cows, _ = bits_of(way(api, design("mix", corpora, values=[0, 100])))
    bits = sum(surprise(COWS[0], unseen)[0] for _, unseen in (COWS, SHEEP))
    assert only_cows["curve"][-1]["bits_per_byte"] == pytest.approx(bits / 17)


def test_merges_make_tokens_rare(api, corpora):
    curve = api.get(f"held-out/?corpus={corpora[0]}&held_out=20").data["bits"]["curve"]
    # ▁|M|o|o|▁|z|o|o has two that it never met. In the end it has met nothing but ▁moo.
    assert [curve[0]["rare_share"], curve[-1]["rare_share"]] == [2 / 8, 1]
    assert curve[-1]["bits_per_byte"] == pytest.approx(surprise(*COWS)[0] / 8)


@both_ways
@pytest.mark.parametrize(
    ("unseen", "settings", "reasons"),
    [
        (" Moo zoo", {}, []),
        (" Moo zoo", {"lowercase": True}, ["lowercased"]),
        (" moo zoo", {"lowercase": True, "normalize": "NFKC"}, []),
        (" moo² oo", {"normalize": "NFKC"}, ["normalized"]),
        (" moo moo", {"split": "words"}, ["dropped"]),
        (" moo zoo", {"algorithm": "wordpiece", "split": "gpt2"}, ["unknown"]),
        (" moo moo", {"algorithm": "wordpiece", "split": "gpt2"}, []),
    ],
)
def test_what_leaves_text_out_is_marked_with_its_reason(
    api, teacher, way, unseen, settings, reasons
):
    corpus = make_corpus(teacher, COWS[0] + unseen).pk
    found = bits_of(way(api, design("size", [corpus], values=[50, 100], **settings)))[1]
    assert found["not_comparable"] == found["cells"][0]["not_comparable"] == reasons


def test_every_algorithm_has_a_curve_that_ends_at_its_cell(api, teacher):
    corpus = make_corpus(teacher, "the cat sat on the mat and the rat ran " * 20).pk
    for found in bits_of(tried(api, {"vary": "algorithm", "corpora": [corpus], "vocab_size": 260})):
        assert found["curve"][-1]["bits_per_byte"] == found["cells"][0]["bits_per_byte"] > 0


def test_a_corpus_too_short_to_hold_text_out_has_no_figure(api, teacher):
    found = bits_of(tried(api, design("lowercase", [make_corpus(teacher, "moo").pk])))[0]
    assert (found["cells"][0]["bits_per_byte"], found["curve"]) == (None, [])


def test_no_member_reads_more_than_the_limit(api, teacher, monkeypatch):
    monkeypatch.setattr(kept_bits, "TRAINED_CHARACTERS", 400)
    corpus = make_corpus(teacher, " moo" * 500).pk
    family = bits_of(kept(api, design("size", [corpus], values=[10, 50, 100])))
    read = [(found["characters"], found["is_sample"]) for found in family]
    assert read == [(160, False), (400, True), (400, True)]


def test_an_older_experiment_gets_them_when_it_is_opened(api, corpora):
    expected = kept(api, design("corpus", corpora))
    BitsScore.objects.all().delete()
    opened = results(api)
    assert (opened["finished"], opened["bits_finished"]) == (True, False)
    results(api)
    assert BitsScore.objects.count() == 2
    work()
    assert results(api) == expected


def test_an_older_experiment_gets_what_its_remaining_text_allows(api, corpora):
    before = kept(api, design("corpus", corpora))
    BitsScore.objects.all().delete()
    api.delete(f"corpora/{corpora[1]}/")
    results(api)
    work()
    after = results(api)
    cows, sheep = bits_of(after)
    assert after["bits_finished"]
    assert cows["cells"] == bits_of(before)[0]["cells"][:1]
    assert (sheep["cells"], "was deleted" in sheep["error"]) == ([], True)
    assert after["members"][1]["cells"] == before["members"][1]["cells"]


def test_text_that_is_erased_while_the_job_waits_is_not_measured(api, corpora):
    kept(api, design("lowercase", corpora))
    requeue(BitsScore.objects.all(), result=None)
    corpus = Corpus.objects.get(pk=corpora[0])
    erase_documents(corpus, corpus.documents.all())
    work()
    BitsScore.objects.update(finished_at=timezone.now() - timedelta(hours=1))
    assert [found["state"] for found in bits_of(results(api))] == ["failed"] * 2
    assert not BitsScore.objects.filter(state="queued").exists()


def test_a_job_that_failed_is_repeated_later_with_the_same_result(api, corpora):
    expected = kept(api, design("lowercase", corpora))
    requeue(BitsScore.objects.all(), result=None)
    fail(BitsScore.objects.all(), "The disk is full.")
    assert bits_of(results(api))[0]["error"] == "The disk is full."
    BitsScore.objects.update(finished_at=timezone.now() - timedelta(hours=1))
    assert not results(api)["bits_finished"]
    work()
    assert results(api) == expected


def test_a_quick_try_pays_for_its_models_only_once(teacher):
    corpus, first, again = make_corpus(teacher, " baa bé" * 100), [], []
    for bill in (first, again):
        trials.try_out(Design("lowercase", [corpus], RunSettings(9, held_out=20)), bill.append)
    assert (len(first), again) == (2, [])
