import json

import pytest
import regex

from comparisons.models import ParallelText
from tests.fixtures import api_as, make_tokenizer
from tokenizers_app.bpe import reference
from tokenizers_app.engines import engine_for
from tokenizers_app.models import Tokenizer

TEXTS = {"German": "zoo", "English": "moo moo", "Hindi": "किताब"}
SCRIPTS = "Latin Cyrillic Greek Arabic Hebrew Devanagari Bengali Thai Han Hiragana Hangul"


def add(api, texts=TEXTS):
    return api.post("parallel-texts/", {"name": "Small", "text": json.dumps(texts)})


def measure(api, tokenizer, passage="built-in", merges=None, **fields):
    lanes = [{"id": tokenizer.pk, "merges": merges}]
    return api.post("fairness/", {"tokenizers": lanes, "parallel_text": passage, **fields})


def figures(response, *names):
    languages = response.data["results"][0]["languages"]
    return [(one["language"], *(one[name] for name in names)) for one in languages]


def test_the_premium_and_its_two_shares_worked_by_hand(api, moo):
    # moo|▁|moo in two chunks; z|oo in one; five chunks of three bytes each.
    response = measure(api, moo, add(api).data["id"])
    assert response.data["reference"] == "English"
    assert figures(response, "tokens", "chunks", "premium", "split_share", "corpus_share") == [
        ("Hindi", 15, 5, 5, 5 / 3, 10 / 3),
        ("English", 3, 2, 1, 2 / 3, 1 / 3),
        ("German", 2, 1, 2 / 3, 1 / 3, 1 / 3),
    ]


@pytest.mark.parametrize(("rule", "tokens"), [("gpt2", 5), ("o200k", 1)])
def test_a_perfect_corpus_leaves_only_the_split_rules_share(api, teacher, rule, tokens):
    perfect = make_tokenizer(teacher, "\n".join(TEXTS.values()), split=rule, min_count=1)
    found = figures(measure(api, perfect, add(api).data["id"]), "split_share", "corpus_share")
    assert ("Hindi", tokens / 2, 0) in found


def test_the_reference_language_and_the_merges_can_be_chosen(api, moo):
    response = measure(api, moo, add(api).data["id"], merges=0, reference="german")
    assert figures(response, "premium") == [("Hindi", 5), ("English", 7 / 3), ("German", 1)]


def test_a_language_that_the_passage_lacks_is_refused_with_those_it_has(api, moo):
    response = measure(api, moo, add(api).data["id"], reference="Welsh")
    assert response.status_code == 400
    assert "German, English, Hindi" in response.data["reference"][0]


def test_a_library_tokenizer_owns_up_to_unknown_tokens(api, word_pieces):
    response = measure(api, word_pieces, add(api).data["id"])
    assert figures(response, "tokens", "chunks", "unknown_tokens") == [
        ("English", 2, 2, 0),
        ("German", 2, 1, 0),
        ("Hindi", 1, 1, 1),
    ]


def test_the_shipped_passage_is_marked_as_model_written_and_has_eleven_scripts(db):
    passage = api_as().get("parallel-texts/built-in/text/").data
    assert passage["source"].startswith("Model-written")
    assert len(set(passage["translations"].values())) == 17
    text = "".join(passage["translations"].values())
    assert all(len(regex.findall(rf"\p{{{script}}}", text)) > 50 for script in SCRIPTS.split())


def test_visitors_get_the_reference_encoders_counts_for_a_starter(starters):
    tokenizer, visitor = starters["stories-en"], api_as()
    texts = visitor.get("parallel-texts/built-in/text/").data["translations"]
    merges = engine_for(tokenizer).merges
    expected = {name: len(reference.tokenize(text, merges)) for name, text in texts.items()}
    assert dict(figures(measure(visitor, tokenizer), "tokens")) == expected


def test_a_parallel_text_is_private_until_published(api, client, other_teacher, moo):
    pk = add(api).data["id"]
    assert measure(api_as(), moo).status_code == 404
    Tokenizer.objects.update(is_public=True)
    client.force_login(other_teacher)
    assert client.get(f"/compare/fairness/texts/{pk}/").status_code == 404
    for visitor in (api_as(), api_as(other_teacher)):
        assert visitor.get("parallel-texts/").data["count"] == 0
        assert visitor.get(f"parallel-texts/{pk}/text/").status_code == 404
        assert measure(visitor, moo, pk).status_code == 404
    api.patch(f"parallel-texts/{pk}/", {"is_public": True})
    assert api_as().get(f"parallel-texts/{pk}/text/").data["translations"] == TEXTS
    assert api_as(other_teacher).delete(f"parallel-texts/{pk}/").status_code == 403
    assert client.post(f"/compare/fairness/texts/{pk}/delete/").status_code == 403


def test_only_teachers_add_parallel_texts(client, student):
    assert add(api_as()).status_code == 401
    assert add(api_as(student)).status_code == 403
    client.force_login(student)
    assert client.get("/compare/fairness/texts/new/").status_code == 403


def test_nul_is_stored_in_a_text_and_dropped_from_a_name(api):
    pk = add(api, {"Eng\0lish": "a\0b", "German": "c"}).data["id"]
    translations = api.get(f"parallel-texts/{pk}/text/").data["translations"]
    assert translations == {"Eng lish": "a\0b", "German": "c"}


def test_the_form_keeps_what_was_typed_and_then_shows_what_was_read(client, teacher):
    client.force_login(teacher)
    refused = client.post("/compare/fairness/texts/new/", {"name": "Cats", "text": "Only <me>"})
    assert refused.status_code == 400
    assert "two languages or more" in refused.text
    assert "Only &lt;me&gt;" in refused.text
    table = "English\tGerman\r\nA cat.\tEine Katze.\r\nA dog.\t\r\nAn owl.\tEine Eule."
    sent = {"name": "Cats", "text": table, "confirm": ""}
    page = client.post("/compare/fairness/texts/new/", sent, follow=True)
    assert "1 of 3 rows" in page.text
    assert "Eine Eule." in page.text
    client.post(f"{page.redirect_chain[0][0]}delete/")
    assert not ParallelText.objects.exists()
