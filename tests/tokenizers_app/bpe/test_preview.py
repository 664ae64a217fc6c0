"""What a notebook shows for a tokenizer."""

import pytest
import tokenizers
from lxml import html

from tests.comparisons.scenes import HUGS, WORDS, word_piece_file
from tokenizers_app.bpe import train
from tokenizers_app.bpe.formats import File, export, import_files


def rows_of(tokenizer):
    shown = html.fromstring(tokenizer._repr_html_())
    return [[cell.text_content() for cell in row] for row in shown.iter("tr")]


def imported(data):
    return import_files([File("tokenizer.json", data)])


@pytest.mark.parametrize(
    ("algorithm", "text", "pair", "token", "count"),
    [
        ("bpe", WORDS, "w + e", "we", "8"),
        ("character_bpe", HUGS, "u + g", "ug", "20"),
        ("wordpiece", HUGS, "##g + ##s", "##gs", "5"),
    ],
)
def test_a_trained_tokenizer_shows_its_first_merges(algorithm, text, pair, token, count):
    heading, first, *_ = rows_of(train([text], 5, algorithm=algorithm))
    assert heading == ["Rank", "Pair", "New token", "Id", "Count"]
    assert first[:3] + first[4:] == ["0", pair, token, count]


def test_an_import_shows_its_merges_with_no_counts():
    data = export(train([WORDS], 9), "huggingface").data
    assert rows_of(imported(data))[1:3] == [
        ["0", "w + e", "we", "256"],
        ["1", "l + o", "lo", "257"],
    ]


def test_unigram_shows_its_likeliest_pieces():
    model = tokenizers.models.Unigram([("<unk>", 0), ("a", -2), ("▁b", -1)], 0)
    assert rows_of(imported(tokenizers.Tokenizer(model).to_str().encode()))[1:] == [
        ["▁b", "2", "36.79%"],
        ["a", "1", "13.53%"],
    ]
    assert rows_of(train(["ab " * 50], algorithm="unigram", vocab_size=5))[1][0] == "▁ab"


def test_a_tokenizer_with_neither_shows_its_first_words():
    assert [row[0] for row in rows_of(imported(word_piece_file()))[1:4]] == ["low", "##est", "new"]


def test_tokens_stay_text_and_can_be_seen():
    rows = rows_of(train(["<b> \0\n"], 20, split="document", min_count=1))
    assert rows[-1][2] == "<b>▁<U+0000>↵"
