"""Predicting, writing and neighbours, through the API."""

import math

import pytest

from tests.fixtures import api_as, make_model, make_tokenizer
from tests.tokenizers_app.language_models.conftest import STORY
from tokenizers_app.bpe import TRAINABLE
from tokenizers_app.engines import engine_for
from tokenizers_app.language_models.operations import train_model
from tokenizers_app.models import LanguageModel


def ask(api, model, route="predict", status=200, **request):
    response = api.post(f"language-models/{model.pk}/{route}/", request)
    assert response.status_code == status, response.content
    return response.json()


def texts(tokens):
    return [token["text"] for token in tokens]


def test_it_predicts_what_came_next_in_the_corpus_likeliest_first(api, model):
    answer = ask(api, model, text="the dog sat", top=3)
    assert answer["next"][0]["text"] == " on"
    chances = [token["probability"] for token in answer["next"]]
    assert chances == sorted(chances, reverse=True)
    assert len(chances) == 3


def test_ids_give_what_their_text_gives(api, model):
    ids = engine_for(model.tokenizer).encode("the cat")
    assert ask(api, model, ids=ids) == ask(api, model, text="the cat")


def test_bits_per_byte_are_the_surprise_of_every_token_over_the_bytes(api, model):
    answer = ask(api, model, text="the café")
    bits = sum(-math.log2(token["probability"]) for token in answer["tokens"])
    assert answer["bits_per_byte"] == pytest.approx(bits / 9)
    assert answer["is_comparable"]


def test_an_empty_prompt_asks_how_a_document_begins(api, model):
    answer = ask(api, model, text="")
    assert (answer["next"][0]["text"], answer["bits_per_byte"]) == ("the", None)


def test_a_text_cut_by_hand_surprises_it_more(api, model):
    usual, apart = ask(api, model, text="the cat"), ask(api, model, pieces=["the", " c", "a", "t"])
    assert "".join(texts(apart["tokens"])) == "the cat"
    assert texts(apart["tokens"])[-2:] == ["a", "t"]
    assert apart["bits"] > usual["bits"]


def test_the_chance_of_an_unlikely_token_can_be_asked_for(api, model):
    [on] = ask(api, model, text="the cat sat", top=1)["next"]
    [spoiled] = ask(api, model, text="the cat sat ", top=1, also=[on["id"]])["also"]
    assert spoiled["text"] == " on"
    assert spoiled["probability"] < on["probability"] / 5


def test_another_tokenizers_ids_are_misread_and_those_it_lacks_are_left_out(api, teacher):
    small = make_model(teacher, make_tokenizer(teacher, "xy xy xy", merges=1))
    other = make_tokenizer(teacher, "ab ab ab cd cd", merges=5)  # ab is 256, as xy is above
    answer = ask(api, small, text="ab cd", tokenizer=other.pk)
    assert (answer["text"], answer["left_out"], answer["is_comparable"]) == ("xy", 1, False)


def test_a_tokenizer_that_is_not_shared_cannot_be_borrowed(api, model, other_teacher):
    ask(api, model, status=404, text="low", tokenizer=make_tokenizer(other_teacher).pk)


@pytest.mark.parametrize("text", ["the zebra", "the  cat"])
def test_text_that_the_tokens_lose_is_marked(api, teacher, text):
    model = make_model(teacher, make_tokenizer(teacher, STORY, algorithm="character_bpe"))
    assert ask(api, model, text="the cat")["is_comparable"]
    assert not ask(api, model, text=text)["is_comparable"]


def test_the_same_seed_writes_the_same_text(api, model):
    first, again, other = (
        ask(api, model, "generate", text="the", tokens=30, seed=seed) for seed in (1, 1, 2)
    )
    assert first == again != other
    assert len(first["ids"]) == 30
    assert engine_for(model.tokenizer).decode(first["ids"]) == first["text"]


@pytest.mark.parametrize("algorithm", TRAINABLE)
def test_a_model_of_any_algorithm_writes_on_with_its_spaces_right(api, teacher, algorithm):
    text = "one two three four five six seven eight " * 9
    model = make_model(teacher, make_tokenizer(teacher, text, algorithm=algorithm), order=6)
    written = ask(api, model, "generate", text="one two", tokens=20, seed=0, temperature=0.05)
    assert written["text"].startswith(" three four")


def test_a_space_that_the_tokenizer_drops_is_not_written_twice(api, teacher):
    model = make_model(teacher, make_tokenizer(teacher, STORY, algorithm="wordpiece"))
    written = ask(api, model, "generate", text="the dog sat ", tokens=5, seed=0, temperature=0.05)
    assert written["text"].startswith("on")


def test_neighbours_are_tokens_that_stood_in_the_same_places(api, model):
    [mat] = engine_for(model.tokenizer).encode(" mat")
    found = ask(api, model, "neighbours", id=mat)["neighbours"]
    assert (found[0]["text"], found[0]["similarity"]) == (" rug", pytest.approx(1))
    assert " mat" not in texts(found)


def test_a_token_that_it_never_read_has_no_neighbours(api, model):
    assert ask(api, model, "neighbours", id=ord("Z"))["neighbours"] == []


@pytest.mark.parametrize(
    ("route", "sent", "said"),
    [
        ("predict", {}, "exactly one"),
        ("predict", {"text": "a", "ids": [1]}, "exactly one"),
        ("predict", {"ids": [99_999]}, "99"),
        ("predict", {"ids": [-1]}, "greater than"),
        ("predict", {"ids": [1] * 4_001}, "4000"),
        ("predict", {"text": "a" * 4_001}, "4,000"),
        ("predict", {"text": "🦊" * 1_001}, "4,004 tokens"),
        ("predict", {"pieces": ["a" * 3_000] * 2}, "4,000"),
        ("predict", {"text": "a", "also": [99_999]}, "99"),
        ("predict", {"text": "a", "top": 0}, "top"),
        ("generate", {"text": "a", "tokens": 501}, "500"),
        ("generate", {"text": "a", "temperature": "nan"}, "temperature"),
        ("neighbours", {"id": 99_999}, "99"),
    ],
)
def test_bad_input_is_refused_with_its_cause(api, model, route, sent, said):
    assert said in str(ask(api, model, route, status=400, **sent))


def test_half_a_surrogate_pair_is_refused(api, model):
    address = f"language-models/{model.pk}/predict/"
    response = api.post(address, '{"pieces": ["\\ud83e"]}', content_type="application/json")
    assert response.status_code == 400


def test_a_model_that_is_not_built_yet_says_so(api, teacher, tokenizer):
    waiting = train_model(tokenizer, by=teacher)
    assert "not ready" in str(ask(api, waiting, status=400, text="low"))


def test_every_starter_has_a_model_that_a_stranger_may_ask(starters):
    models = LanguageModel.objects.filter(state="done")
    assert {model.tokenizer for model in models} == set(starters.values())
    english = models.get(tokenizer=starters["stories-en"])
    assert ask(api_as(), english, "generate", text="Puff", tokens=20, seed=1)["text"]
