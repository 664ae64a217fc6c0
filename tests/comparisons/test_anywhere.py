"""What the saved file and the embedded page hold, and for whom."""

import gzip
import json
import re
from base64 import b64decode

import pytest

from tests.comparisons.scenes import address, lane, publish
from tests.fixtures import api_as, make_tokenizer


def ask_for_file(api, *lanes, query="", **fields):
    return api.post(f"compare/file/{query}", {"text": "low", "tokenizers": lanes, **fields})


def encoders_in(response):
    assert response.status_code == 200, response.content
    state = re.search(r'<script id="comparison".*?>(.*?)</script>', response.text)[1]
    packed = json.loads(state)["encoders"]
    return {pk: json.loads(gzip.decompress(b64decode(one))) for pk, one in packed.items()}


def test_a_file_holds_no_whole_tokenizer_unless_asked(api, words):
    assert encoders_in(ask_for_file(api, lane(publish(words)), query="?confirm=true")) == {}


def test_a_stranger_gets_one_copy_of_each_chosen_tokenizer(teacher, words):
    other = publish(make_tokenizer(teacher))
    lanes = [lane(publish(words), merges=merges) for merges in range(5)]
    response = ask_for_file(api_as(), *lanes, lane(other), whole=[words.pk] * 5)
    assert encoders_in(response) == {
        words.pk: api_as().get(f"tokenizers/{words.pk}/encoder/").json()
    }


def test_a_private_tokenizer_goes_in_whole_only_after_a_warning(api, words):
    refusal = ask_for_file(api, lane(words), whole=[words.pk])
    assert refusal.status_code == 400
    assert re.search("“Words” is not public.*whole lines.*confirm=true", refusal.text)
    confirmed = {"whole": [words.pk], "query": "?confirm=true"}
    assert list(encoders_in(ask_for_file(api, lane(words), **confirmed))) == [words.pk]
    assert ask_for_file(api_as(), lane(words), **confirmed).status_code == 404


def test_what_cannot_go_in_whole_is_refused(api, words, word_piece):
    for one, whole, reason in [
        (lane(word_piece), [word_piece.pk], "Only the server can run “Pieces”"),
        (lane(word_piece), [words.pk], "that have a lane here"),
        (lane(words, baseline="words"), [words.pk], "other than a baseline"),
        (lane(words), [words.pk] * 7, "no more than 6"),
        (lane(words), True, "Expected a list"),
    ]:
        refusal = ask_for_file(api, one, whole=whole, query="?confirm=true")
        assert (refusal.status_code, reason in refusal.json()["whole"][0]) == (400, True)


def test_each_whole_tokenizer_is_charged_once_for_its_merges(api, words):
    def work(**fields):
        return ask_for_file(api, *[lane(publish(words))] * 2, **fields).wsgi_request.bill.work

    assert work(whole=[words.pk]) - work() == 9


@pytest.mark.parametrize("option", ["", ":words"])
def test_the_embedded_page_is_the_same_for_an_owner_as_for_a_stranger(
    client, teacher, words, option
):
    private = make_tokenizer(teacher, name="Kept back")
    path = "/embed" + address("low", publish(words).pk + option, private.pk)
    for_stranger = client.get(path)
    client.force_login(teacher)
    for_owner = client.get(path)
    assert for_owner.text == for_stranger.text
    assert "is not public" in for_owner.text
    assert "Kept back" not in for_owner.text
    assert not for_owner.wsgi_request.session.accessed
    assert not for_owner.cookies
    assert not for_stranger.cookies
