"""What the lessons say in fixed words. Each test first finds the words, so neither can drift."""

import re
from collections import Counter
from operator import itemgetter

import pytest

from comparisons.measures.experiments.design import Design
from comparisons.measures.experiments.trials import trial_bits, try_out
from lessons.course import course_files
from tests.fixtures import make_corpus
from tests.lessons.writing import starter_text
from tests.real_tokenizers import GPT2, imported
from tokenizers_app.bpe import reference, train
from tokenizers_app.bpe.rules import SPLIT_PATTERNS
from tokenizers_app.bpe.split import split
from tokenizers_app.predictors import NGram
from tokenizers_app.runs.settings import RunSettings

WORDS = ["low"] * 5 + ["lower"] * 2 + ["newest"] * 6


def says(slug, *phrases):
    [text] = [text for _, name, text in course_files() if name == slug]
    text = re.sub(r'\{\{chip "(.*?)"\}\}', r"\1", text)
    for phrase in phrases:
        assert phrase in text


def rounds(words, ties="greatest"):
    return list(reference.steps(reference.count_chunks(words, "whitespace"), ties=ties))


@pytest.fixture(scope="module")
def stories():
    return train([starter_text()], 5000)


def pieces(tokenizer, text):
    return [tokenizer.token_text(one) for one in tokenizer.encode(text)]


def test_the_two_quirks_show_on_the_starter(stories):
    says("tokens", r'"▁Puff\n▁puff"', r'"▁cat\n▁thundercat"')
    assert [len(stories.encode(text)) for text in (" Puff", " puff", " cat")] == [1, 2, 1]
    assert pieces(stories, " thundercat") == [" thunder", "c", "at"]


def test_the_worked_example():
    says("algorithm", "5 + 2 = 7", "which makes 8", "o + w counts 7", "it counts only 5")
    first, second, third = rounds(WORDS)[:3]
    assert (first.pair, first.pairs[first.pair]) == ((b"w", b"e"), 8)
    assert (first.pairs[b"l", b"o"], first.pairs[b"s", b"t"]) == (7, 6)
    assert (first.pairs[b"o", b"w"], second.pairs[b"o", b"w"]) == (7, 5)
    says("algorithm", "third round, four pairs count 6", "that is we + s", "that is n + e")
    assert Counter(third.pairs.values())[6] == 4
    assert (third.pair, rounds(WORDS, "first_seen")[2].pair) == ((b"we", b"s"), (b"n", b"e"))


def test_only_first_seen_notices_a_shuffle():
    says("algorithm", "ox ×2, up ×2", '- [x] Only under "first seen"')
    orders = (["ox", "up"] * 2, ["up", "ox"] * 2)
    assert len({rounds(words)[0].pair for words in orders}) == 1
    assert len({rounds(words, "first_seen")[0].pair for words in orders}) == 2


def test_the_small_print():
    says(
        "algorithm", "2 × 3 + 2 × 2 = 10", "*aaa* becomes aa a", "*abc* becomes a bc", "hahahaha ×2"
    )
    assert rounds(["banana"] * 3 + ["bandana"] * 2)[0].pairs[b"a", b"n"] == 10
    assert reference.tokenize("aaa", [(b"a", b"a")]) == [b"aa", b"a"]
    assert reference.tokenize("abc", [(b"b", b"c"), (b"a", b"b"), (b"ab", b"c")]) == [b"a", b"bc"]
    assert list(rounds(["hahahaha"] * 2)[2].chunks) == [(b"hahahaha",)]
    says("python", "key=overlap answer=12")
    assert rounds(["aaaa"] * 4)[0].pairs[b"a", b"a"] == 12


def test_code_glues_spaces_first():
    says("teachers", "quick to glue spaces together")
    assert train([starter_text("python")], 1).merges == [(b" ", b" ")]


def test_later_merges_save_less_and_the_word_lane_lacks_the_examples(stories):
    says("vocabulary", "later merges tend to save less", "Puff saw a volcano")
    counts = [step.occurrences for step in stories.steps]
    assert counts == sorted(counts, reverse=True)
    assert not re.search("giraffe|volcano", starter_text())
    says("vocabulary", "key=vocabulary-size answer=1256")
    assert stories.vocab_size == 256 + len(counts)


@pytest.mark.parametrize("name", ["stories-en", "python"])
def test_late_merges_bring_rare_tokens_and_more_text_affords_more_merges(name, teacher):
    says("vocabulary", "Late merges usually bring rare tokens", "moves the best size up")
    corpus = make_corpus(teacher, starter_text(name))
    rare = [point["rare_share"] for point in trial_bits(corpus, 20, int).curve]
    assert rare[-1] > rare[-3] > rare[0]
    family = try_out(Design("size", [corpus], RunSettings(500, held_out=10))).outcomes
    best = [min(one.bits.curve, key=itemgetter("bits_per_byte"))["merges"] for one in family]
    assert best == sorted(set(best))
    assert best[-1] < family[-1].merges


def test_bytes_and_shouting(stories):
    says(
        "bytes",
        "h is 104 and H is 72",
        "- [x] Four.",
        "F0 means 240",
        "SHOUTING usually takes more",
    )
    assert (list(b"hH"), list("🦊".encode())[:1], len("🦊".encode())) == ([104, 72], [240], 4)
    assert len(stories.encode("HELLO")) > len(stories.encode("hello"))


@pytest.fixture(scope="module")
def guess(stories):
    model = NGram.train([stories.encode(starter_text())], stories.token_ids)
    return lambda ids: model.forecast([one for one in ids if one in stories.token_ids]).next


def test_each_other_way_of_cutting_throws_the_small_model(stories, guess):
    text, [mouth] = "The cat opened her", stories.encode(" mouth")
    says("teachers", f'wrong-ids "{text}"')
    says("bytes", f'two-ways "{text}" way=capitals')
    says("spelling", f'two-ways "{text}" way=letters', f'two-ways "{text}" way=space')
    assert guess(stories.encode(text))[mouth] > 0.5
    for ids in (
        train([starter_text("python")], 5000).encode(text),
        stories.encode(text.upper()),
        list(text.encode()),
        stories.encode(text + " "),
    ):
        assert guess(ids)[mouth] < 0.01


def test_the_small_model_sees_no_further_back_and_no_difference_in_what_it_never_read(
    stories, guess
):
    says("model", "The starter stories have no ~ and no %")
    assert not re.search("[~%]", starter_text())
    for first, second in (
        ("The cat opened her", "Nobody knows why the cat opened her"),
        ("Puff saw~", "Puff saw%"),
    ):
        says("model", f'"{first}" way=text second="{second}"')
        assert (guess(stories.encode(first)) == guess(stories.encode(second))).all()


def test_the_hindi_models_favourite_is_part_of_a_character():
    says("bytes", 'predict "चूल्हे की"')
    hindi = train([text := starter_text("stories-hi")], 5000, "o200k")
    model = NGram.train([hindi.encode(text)], hindi.token_ids)
    assert hindi.decode([model.forecast(hindi.encode("चूल्हे की")).next.argmax()]) == " \ufffd"


def test_the_split_rules():
    says("fairness", "never below five tokens", "`o200k` rule leaves the word whole")
    assert (len(split("किताब", "gpt2")), split("किताब", "o200k")) == (5, ["किताब"])
    says("spelling", "makes it 123, 456, 7", "- [x] 204 810 24", "a number is one chunk")
    assert split("1234567", "cl100k") == ["123", "456", "7"]
    assert split("20481024", "cl100k") == ["204", "810", "24"]
    assert split("1234567", "gpt2") == ["1234567"]
    says("python", SPLIT_PATTERNS["gpt2"])


@pytest.mark.parametrize("real", [False, True])
def test_a_stray_space_stands_alone_and_spelled_out_letters_share_an_id(stories, real):
    tokenizer = imported(GPT2) if real else stories
    says("spelling", "made a token by itself", "The same letter has the same id each time")
    assert pieces(tokenizer, "Puff saw the ")[-1] == " "
    assert pieces(tokenizer, " thunder") == [" thunder"]
    assert pieces(tokenizer, " s t r a w b e r r y").count(" r") == 3


def test_gpt2():
    gpt2 = imported(GPT2)
    says("tokens", "**50,257** tokens: 256 bytes, 50,000 merges, and one special token")
    assert (gpt2.vocab_size, len(gpt2.steps), list(gpt2.special_tokens)) == (
        50_257,
        50_000,
        ["<|endoftext|>"],
    )
    says("spelling", "all of *strawberry*, with its space, as one token")
    assert len(gpt2.encode(" strawberry")) == 1
    says("model", f"holds {50_257 * 768:,} numbers")
