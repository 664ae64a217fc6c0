import pytest

from comparisons.measures.experiments import api as views
from tests.comparisons.measures.test_experiments import kept, tried
from tests.fixtures import make_corpus, make_tokenizer
from tokenizers_app.models import TrainingRun

FOUR = ["bpe", "character_bpe", "wordpiece", "unigram"]
SYLLABLES = [consonant + vowel for consonant in "bdkmns" for vowel in "aio"]
STORY = " ".join(a + b for _ in range(4) for a in SYLLABLES for b in SYLLABLES)


@pytest.fixture
def story(teacher):
    return {"corpora": [make_corpus(teacher, STORY).pk], "held_out": 20}


def column(results, name):
    return [member[name] for member in results["members"]]


@pytest.mark.parametrize("way", [kept, tried])
def test_four_algorithms_reach_one_vocabulary_size(api, story, way):
    found = way(api, story | {"vary": "algorithm", "vocab_size": 280, "special_tokens": ["<s>"]})
    assert column(found, "algorithm") == FOUR
    assert column(found, "split") == ["gpt2", "words", "bert", "spaces"]
    assert column(found, "vocab_size") == [280] * 4
    # 256 bytes; [UNK], nine letters and </w>; [UNK], six first letters and nine later ones.
    assert column(found, "merges") == [280 - 257, 280 - 12, 280 - 17, 0]
    assert [curve[-1]["vocab_size"] for curve in column(found, "curve")] == [280] * 4
    for curve, [cell] in zip(column(found, "curve"), column(found, "cells"), strict=True):
        assert curve[-1]["unseen"] == pytest.approx(cell["measures"]["characters_per_token"])


def test_a_setting_goes_to_the_members_that_take_it(api, story):
    chosen = {"split": "spaces", "score": "count", "ties": "first_seen"}
    body = {"vary": "algorithm", "values": ["wordpiece", "unigram"], "vocab_size": 40}
    kept(api, story | body | chosen)
    assert set(TrainingRun.objects.values_list("algorithm", *chosen)) == {
        ("wordpiece", "spaces", "count", "first_seen"),
        ("unigram", "spaces", None, "first_seen"),
    }


@pytest.mark.parametrize("way", [kept, tried])
@pytest.mark.parametrize("algorithm", FOUR[1:])
def test_another_experiment_takes_any_algorithm(api, story, way, algorithm):
    size = {"vocab_size": 40} if algorithm == "unigram" else {"merges": 20}
    found = way(api, story | {"vary": "split", "algorithm": algorithm} | size)
    assert column(found, "label") == column(found, "split") == ["words", "bert", "spaces", "gpt2"]
    assert set(column(found, "algorithm")) == {algorithm}
    assert all(cell["measures"]["tokens"] for [cell] in column(found, "cells"))


def test_a_unigrams_curve_runs_from_its_largest_vocabulary_to_its_last(api, teacher):
    tokenizer = make_tokenizer(teacher, STORY, algorithm="unigram", vocab_size=30, held_out=20)
    answer = api.get(f"held-out/?tokenizer={tokenizer.pk}").data
    first, *_, last = answer["curve"]
    assert first["vocab_size"] > last["vocab_size"] == 30
    assert first["unseen"] > last["unseen"]
    assert answer["may_lose_text"]


def test_a_try_pays_for_its_training_once(api, story, monkeypatch):
    spent = []
    monkeypatch.setattr(views, "spend", lambda request, work: spent.append(work))
    body = story | {"vary": "lowercase", "algorithm": "wordpiece", "merges": 5}
    characters = column(tried(api, body), "characters")
    first = spent.copy()
    tried(api, body | {"text": "more typing"})
    assert spent[:2] == characters  # and then for its models
    assert spent == first


def test_a_try_says_what_each_member_loses_of_the_text(api, story):
    trial = tried(api, story | {"vary": "algorithm", "vocab_size": 260, "text": "baxx"})
    assert [(one["unknown_tokens"], one["unknown_characters"]) for one in trial["losses"]] == [
        (0, 0),
        (2, 2),
        (1, 4),
        (1, 2),
    ]
    assert [one["marks"]["inside"] for one in trial["notations"]] == ["", "", "##", ""]


@pytest.mark.parametrize("route", ["experiments/", "experiments/try/"])
@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"vary": "algorithm"}, "vocab_size"),
        ({"vary": "algorithm", "merges": 9}, "merges"),
        ({"vary": "algorithm", "vocab_size": 300, "merges": 9}, "merges"),
        ({"vary": "algorithm", "vocab_size": 300, "algorithm": "bpe"}, "algorithm"),
        ({"vary": "algorithm", "vocab_size": 255}, "vocab_size"),
        ({"vary": "algorithm", "vocab_size": 10**9}, "vocab_size"),
        ({"vary": "algorithm", "vocab_size": 14, "values": ["unigram", "wordpiece"]}, "vocab_size"),
        ({"vary": "algorithm", "vocab_size": 300, "values": ["bpe", "library"]}, "values"),
        ({"vary": "algorithm", "vocab_size": 300, "values": ["bpe"]}, "values"),
        ({"vary": "algorithm", "vocab_size": 300, "values": FOUR[:2], "fit": "em"}, "fit"),
        ({"vary": "size"}, "merges"),
        ({"vary": "size", "vocab_size": 300}, "vocab_size"),
        ({"vary": "size", "merges": 9, "score": "count"}, "score"),
        ({"vary": "size", "algorithm": "unigram", "vocab_size": 30, "merges": 9}, "merges"),
        ({"vary": "size", "algorithm": "unigram", "vocab_size": 5}, "vocab_size"),
    ],
)
def test_a_setting_that_does_not_apply_is_named(api, story, route, body, named):
    response = api.post(route, story | body)
    assert (response.status_code, list(response.data)) == (400, [named])
    assert not TrainingRun.objects.exists()
