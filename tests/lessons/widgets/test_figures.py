"""On low ×5, lower ×2, newest ×6 with spaces between: 73 characters, worked out by hand."""

import pytest

from lessons.display.scene import plain
from tests.fixtures import api_as, make_tokenizer
from tests.lessons.writing import published, words_of


def figures(api, tokenizer, calls, merges=None, text="low"):
    sent = {"tokenizer": tokenizer.pk, "merges": merges, "text": text, "figures": calls}
    return list(map(plain, api.post("lessons/figures/", sent).json()["figures"]))


@pytest.mark.parametrize(
    ("merges", "expected"),
    [
        (
            0,
            {
                "corpus-tokens": "73",
                "latest-merge": "none yet",
                'used "w"': "13 times",
                "length": "3 tokens",
            },
        ),
        (
            1,
            {
                "corpus-tokens": "65",
                "latest-merge": "w + e → we, seen 8 times",
                'used "w"': "5 times",
            },
        ),
        (
            2,
            {
                "corpus-characters-per-token": "1.26",
                "characters-per-token": "1.50",
                "vocabulary": "258",
            },
        ),
        (
            2,
            {
                "ids": "257, 119",
                "tokens": "lo w",
                'tokens "lower"': "lo we r",
                'occurs "▁low"': "4 times",
            },
        ),
    ],
)
def test_live_figures_follow_the_slider_and_the_text(api, tokenizer, merges, expected):
    assert figures(api, tokenizer, list(expected), merges) == list(expected.values())


def test_possible_merges_go_on_past_where_the_run_stopped(api, teacher, settings):
    settings.BPE_MAX_MERGES = 2
    short = make_tokenizer(teacher, "abcd abcd xy", merges=1, split="whitespace")
    assert figures(api, short, ["merges", "possible-merges"]) == ["1 merge", "3 merges"]


def test_an_empty_text_has_no_ratio(api, tokenizer):
    assert figures(api, tokenizer, ["characters-per-token", "length"], text="") == ["–", "0 tokens"]


def test_counts_in_a_corpus_are_for_its_readers(tokenizer):
    sent = {"tokenizer": tokenizer.pk, "text": "", "figures": []}
    assert api_as().post("lessons/figures/", sent).status_code == 404
    type(tokenizer).objects.update(is_public=True)
    assert "is private" in figures(api_as(), tokenizer, ['occurs "▁low"'])[0]


def test_a_lesson_outlives_its_corpus_and_its_tokenizer(client, teacher, tokenizer):
    body = 'Split: {{tokens "newest"}}.\n\n:: method\n::: cuts "lowest" key=q\n:::\nThe end.'
    lesson = published(teacher, body, main=tokenizer)
    client.force_login(teacher)
    tokenizer.corpus.delete()
    page = words_of(client.get(lesson.get_absolute_url()))
    assert "Split: newest. This part cannot be shown." in page
    tokenizer.delete()
    page = words_of(client.get(lesson.get_absolute_url()))
    assert ("is deleted" in page, "The end." in page) == (True, True)


def test_if_and_unless_follow_the_tokenizer(client, teacher, tokenizer):
    body = "".join(
        f"::: {box} {condition}\n{box}-{number}\n:::\n"
        for number, condition in enumerate(["whole=newest", "whole=lowest", "installed=gpt2"])
        for box in ("if", "unless")
    )
    client.force_login(teacher)
    page = client.get(published(teacher, body, main=tokenizer).get_absolute_url())
    assert "if-0 unless-1 unless-2 " in words_of(page)


def test_a_cookie_is_read_only_for_what_is_not_public(
    client, starters, tokenizer, teacher, student, django_assert_num_queries
):
    def ask(tokenizer, **headers):
        sent = {"tokenizer": tokenizer.pk, "text": "low", "figures": ["length"]}
        return client.post("/api/v1/lessons/figures/", sent, "application/json", headers=headers)

    client.force_login(teacher)
    assert (ask(tokenizer).status_code, ask(starters["python"]).status_code) == (200, 200)
    with django_assert_num_queries(1):
        ask(starters["python"])
    assert ask(starters["python"], Authorization="Token revoked").status_code == 401
    client.force_login(student)
    assert ask(tokenizer).status_code == 404
