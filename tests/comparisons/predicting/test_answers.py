"""What the API gives the widgets besides its plain answers."""

import pytest

from tests.fixtures import make_model, make_tokenizer

STORY = "the café sat on the mat. the dog sat on the rug. the café ran to the dog.\n" * 5


@pytest.fixture
def ask(api, teacher):
    model = make_model(teacher, make_tokenizer(teacher, STORY, merges=8), order=6)
    return lambda route, **sent: api.post(f"language-models/{model.pk}/{route}/", sent).json()


def test_each_step_of_writing_is_what_predicting_gives_at_that_point(ask):
    text = "the dog sat on the rug. the"
    written = ask("generate", text=text, tokens=12, bars=3, seed=1)
    ids = [token["id"] for token in ask("predict", text=text)["tokens"]]
    for step, drawn in zip(written["steps"], written["ids"], strict=True):
        before = ask("predict", ids=ids, top=3, also=[drawn])
        assert (step["next"], [step["token"]]) == (before["next"], before["also"])
        ids.append(drawn)
        assert text + step["text"] == ask("predict", ids=ids)["text"]


def test_too_many_steps_are_refused(ask):
    assert "Ask for fewer" in ask("generate", text="", tokens=500, bars=100)["bars"][0]


def test_borrowed_ids_come_with_what_they_meant(ask, teacher):
    other = make_tokenizer(teacher, "zz zz zz", merges=1)
    answer = ask("predict", text="zz", tokenizer=other.pk)
    assert [(each["id"], each["text"]) for each in answer["given"]["tokens"]] == [(256, "zz")]
    assert answer["text"] != "zz"


def test_a_word_stands_for_its_longest_token_among_the_ids_beside_it(ask):
    assert ask("neighbours", text="Z the")["token"]["text"] == " the"
    assert [each["text"] for each in ask("neighbours", text="e")["by_id"]] == list("abcdefghi")
    assert [each["id"] for each in ask("neighbours", id=1)["by_id"]] == [0, 1, 2, 3, 4, 5]
    assert "no tokens" in ask("neighbours", text="")["text"][0]
    assert "Send an id" in ask("neighbours")["id"][0]
