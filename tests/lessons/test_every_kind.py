"""A lesson pointed at any kind of tokenizer either works or says what kind it needs."""

import re
from itertools import accumulate

import pytest
from django.core.files.base import ContentFile

from lessons.authoring.checks import mistakes_in
from lessons.display.scene import plain
from lessons.markup.elements import BLOCKS, FIGURES, Role
from lessons.widgets.tools import TOOLS
from tests.fixtures import api_as, make_preset_tokenizer, make_tokenizer
from tests.lessons.writing import (
    answer,
    published,
    questions,
    send,
    source,
    starter,
    starter_text,
    words_of,
)
from tokenizers_app.bpe import formats, reference
from tokenizers_app.engines import engine_for
from tokenizers_app.exchange.operations import import_tokenizer
from tokenizers_app.models import Tokenizer

CHARACTERS = {"algorithm": "character_bpe", "merges": 200}
WORDPIECE = {"algorithm": "wordpiece", "merges": 200}
UNIGRAM = {"algorithm": "unigram", "vocab_size": 250}
BY_MERGES = {"cuts", "how-many"}
OF_MERGES = {"rare-tokens", "merge", "latest-merge", "possible-merges"}
# Each with the elements that it cannot do.
KINDS = {
    "bytes-words": ({"merges": 200, "split": "words"}, set()),
    "bytes-bert": ({"merges": 200, "split": "bert", "ties": "first_seen"}, set()),
    "bytes-spaces": ({"merges": 200, "split": "spaces"}, set()),
    "bytes-document": ({"merges": 200, "split": "document"}, set()),
    "separate": (CHARACTERS, {"method"}),
    "attached": (CHARACTERS | {"end_of_word": "attached"}, {"method"}),
    "unmarked": (CHARACTERS | {"end_of_word": "none", "split": "spaces"}, {"method"}),
    "wordpiece": (WORDPIECE, {"method"} | BY_MERGES),
    "wordpiece-gpt2": (WORDPIECE | {"split": "gpt2"}, {"method"} | BY_MERGES),
    "unigram": (UNIGRAM, {"method"} | BY_MERGES | OF_MERGES),
    "unigram-words": (UNIGRAM | {"split": "words"}, {"method"} | BY_MERGES | OF_MERGES),
}
ELEMENTS = [
    one
    for one in (*BLOCKS.values(), *FIGURES.values())
    if "using" in one.parameters and one.role != Role.BOX
]


def trained(teacher, kind):
    tokenizer = make_tokenizer(teacher, starter_text(), name=kind, **KINDS[kind][0])
    Tokenizer.objects.filter(pk=tokenizer.pk).update(is_public=True)
    return tokenizer


def reimported(teacher, tokenizer, export="huggingface"):
    file = formats.export(engine_for(tokenizer), export)
    imported = import_tokenizer("Imported", [ContentFile(file.data, file.suffix)], by=teacher)
    Tokenizer.objects.filter(pk=imported.pk).update(is_public=True)
    return imported


def example_of(element):
    example = element.example.replace("gpt2,main", "main,other").replace(",gpt2", ",other")
    if element.role == Role.FIGURE:
        return f"{{{{{example}}}}}"
    return f":: {example}" if element.role == Role.WIDGET else f"::: {example}\n:::"


@pytest.mark.parametrize("kind", KINDS)
def test_each_element_is_drawn_or_the_editor_says_what_it_needs(teacher, kind):
    starter()  # its model stands in
    named = {"main": trained(teacher, kind), "other": starter("python")}
    refused = {}
    for element in ELEMENTS:
        for mistake in mistakes_in(source(example_of(element), **named), teacher):
            refused[element.name] = mistake.message
    assert set(refused) == KINDS[kind][1], refused
    assert all(re.match(f"This needs .*“{kind}”", message) for message in refused.values())


@pytest.mark.parametrize(
    ("preset", "export"),
    [
        ("subword-nmt", "subword-nmt"),
        ("hf-wordpiece", "huggingface"),
        ("hf-unigram", "huggingface"),
    ],
)
def test_an_import_of_each_kind_is_drawn_or_refused_in_words(teacher, preset, export):
    imported = reimported(teacher, make_preset_tokenizer(teacher, preset), export)
    named, drawn = {"main": imported, "other": starter()}, set()
    for element in ELEMENTS:
        mistakes = mistakes_in(source(example_of(element), **named), teacher)
        assert all(re.search("“Imported”|It needs a corpus", one.message) for one in mistakes)
        drawn |= set() if mistakes else {element.name}
    assert {"playground", "letters", "swap", "tokens", "window", "next-merge"} <= drawn


@pytest.mark.parametrize("kind", ["bytes-words", "separate", "wordpiece", "unigram"])
def test_tools_take_any_text(api, teacher, kind):
    ids = {"main": trained(teacher, kind).pk, "other": starter("python").pk}
    swaps = ["swap x using=main,other", "swap x using=other,main"]
    tools = [f"{name} x" for name in TOOLS if name != "swap" and "text" in TOOLS[name].parameters]
    for widget in tools + swaps:
        for text in ("", " ", "\0\r\n", "👩‍🚀" * 40, "[UNK] ##s a</w>"):
            sent = {"widget": widget, "values": {"text": text}, "tokenizers": ids}
            assert api.post("lessons/widget/", sent).status_code == 200, sent


def by_hand(prompt):
    """The listed merges, applied to the listed tokens or else to the letters of the word."""
    words = plain(prompt)
    tokens = re.search("the tokens are: (.*?) Of the", words)[1].split()
    for left, right in re.findall(r"\d\. (\S+) \+ (\S+) →", words):
        tokens = list(reference.merge(tokens, (left, right)))
    return tokens


@pytest.mark.parametrize("kind", ["separate", "attached", "unmarked", "bytes-words"])
def test_what_a_question_shows_is_enough_to_find_the_cuts(teacher, kind):
    lesson = published(teacher, "::: cuts key=q\n:::", main=trained(teacher, kind))
    for _ in range(15):
        question = questions(api_as(), lesson)["q"]
        tokens = [one.removesuffix("</w>") for one in by_hand(question["question"]["prompt"])]
        cuts = list(accumulate(map(len, filter(None, tokens))))[:-1]
        assert send(api_as(), lesson, question, cuts).json()["answer"]["score"] == 1
        wrong = sorted({1} ^ set(cuts))
        assert send(api_as(), lesson, question, wrong).json()["answer"]["score"] == 0


@pytest.mark.parametrize("kind", ["separate", "attached", "unmarked"])
def test_what_a_question_shows_is_enough_to_count_the_tokens(teacher, kind):
    lesson = published(teacher, "::: how-many key=q\n:::", main=trained(teacher, kind))
    for _ in range(15):
        question = questions(api_as(), lesson)["q"]
        prompt = question["question"]["prompt"]
        assert ("marks the end of a word" in prompt) == (kind != "unmarked")
        count = len(by_hand(prompt))
        marks = [send(api_as(), lesson, question, it).json()["answer"] for it in (count, count + 1)]
        assert [one["score"] for one in marks] == [1, 0]


def test_worksheets_and_the_paper_activity_take_character_bpe(client, teacher):
    body = "::: cuts key=a\n:::\n::: how-many key=b\n:::\n::: next-merge key=c\n:::"
    lesson = published(teacher, body, main=trained(teacher, "separate"))
    client.force_login(teacher)
    sheets = words_of(client.get(f"/lessons/{lesson.pk}/worksheets/"))
    assert sheets.count("Before any merge, the tokens are") == 4
    assert client.get(f"/lessons/{lesson.pk}/paper/").status_code == 200


@pytest.fixture
def hugs(teacher):
    """The course's WordPiece: b h p ##g ##n ##s ##u, then ##gs, hu and hugs."""
    return make_preset_tokenizer(teacher, "hf-wordpiece")


@pytest.mark.parametrize(
    ("cuts", "score"),
    [([5, 8], 1), ([4, 8], 1), ([1, 4, 5, 8], 1), ([8], 0), ([5], 0), ([2, 5, 8], 0)],
)
def test_either_side_of_a_dropped_space_is_the_cut_between_two_words(teacher, cuts, score):
    tokenizer = make_preset_tokenizer(teacher, "hf-bpe")
    lesson = published(teacher, '::: cuts "▁hug hugs" key=q\n:::', main=tokenizer)
    assert answer(api_as(teacher), lesson, "q", cuts)["score"] == score


def test_a_poll_takes_either_side_of_a_dropped_space_and_keeps_how_to_draw(room, ana, ben, hugs):
    path = f"polls/{room.create('polls/', text='hug mug', tokenizer=hugs.pk)['id']}/"
    for student, guess in ((ana, [2, 3]), (ben, [2, 4])):
        api_as(student.user).post(room.path(path + "vote/"), {"guess": guess})
    poll = room.api.post(room.path(path + "reveal/")).json()
    assert poll["tally"] == [{"label": "hu | g▁ | mug", "votes": 2, "is_right": True}]
    assert [one.get("unknown", False) for one in poll["tokens"]] == [False, False, True]
    assert poll["tokens"][1]["marks"]["inside"] == "##"


def test_a_mark_is_no_letter_of_a_word(teacher, hugs):
    lesson = published(teacher, "::: pieces bun key=q\n:::", main=hugs)
    assert answer(api_as(teacher), lesson, "q", 2)["solution_text"] == "Letter by letter"


@pytest.fixture(params=["trained", "imported"])
def trained_or_imported(request, teacher):
    return lambda one: one if request.param == "trained" else reimported(teacher, one)


def test_no_question_takes_an_unknown_token_for_a_whole_word(teacher, hugs, trained_or_imported):
    lesson = published(teacher, "::: pieces mug key=q\n:::", main=trained_or_imported(hugs))
    marked = answer(api_as(teacher), lesson, "q", 0)
    assert (marked["score"], marked["solution_text"]) == (0, "It cannot spell all of it.")


def test_fewest_charges_for_lost_text(teacher, hugs, trained_or_imported):
    # Python's tokenizer needs two to four tokens for each, and WordPiece fewer.
    texts = {"kept": "hugs", "unknown": "return_self", "padded": "b▁▁▁▁▁▁▁▁b"}
    body = "".join(f'::: fewest "{texts[key]}" key={key} using=main,other\n:::\n' for key in texts)
    lesson = published(teacher, body, main=trained_or_imported(hugs), other=starter("python"))
    api = api_as(teacher)
    assert "Losing text saves nothing" in questions(api, lesson)["kept"]["question"]["prompt"]
    marked = {key: answer(api, lesson, key, 0) for key in texts}
    assert [one["score"] for one in marked.values()] == [1, 0, 0]
    assert "2 tokens +7 for lost text" in plain(marked["padded"]["solution"])


def test_no_race_is_won_by_losing_text(teacher, trained_or_imported):
    main = trained_or_imported(trained(teacher, "wordpiece"))
    body = "::: shorter key=q using=main,other\n:::"
    lesson = published(teacher, body, main=main, other=starter("python"))
    api = api_as(teacher)
    for padding in ("ж" * 20, " " * 50):
        question = questions(api, lesson)["q"]
        letter = re.search("letter (.),", plain(question["question"]["prompt"]))[1]
        marked = send(api, lesson, question, f"{letter}{padding}a").json()["answer"]
        assert marked["score"] == 0
        assert "for lost text" in marked["feedback"]


def shown(client, teacher, body, tokenizer):
    client.force_login(teacher)
    return words_of(client.get(published(teacher, body, main=tokenizer).get_absolute_url()))


def test_figures_spell_and_count_as_wordpiece_does(client, teacher, hugs):
    body = (
        '{{merge 1}}; {{occurs "▁hug"}}; {{used "▁hugs"}}; {{used "##u"}}; {{vocabulary merges=1}}.'
    )
    expected = "##g + ##s → ##gs, seen 5 times; 10 times; 5 times; 21 times; 9."
    assert expected in shown(client, teacher, body, hugs)


def test_figures_follow_unigram_s_rounds(client, teacher):
    text = " ".join(["hug"] * 10 + ["pug", "hugs"] * 5 + ["pun"] * 12 + ["bun"] * 4)
    pruned = make_tokenizer(
        teacher, text, algorithm="unigram", vocab_size=9, fit="counts", split="words"
    )
    body = "{{merges}}; {{vocabulary merges=0}}; {{vocabulary}}; {{corpus-tokens merges=0}}."
    page = shown(client, teacher, f"{body}\n\n:: growth", pruned)
    assert "2 rounds of pruning; 16; 9; 62." in page
    assert "Rounds of pruning Vocabulary The corpus, in tokens Added 0 16 62" in page


def test_an_unknown_word_is_not_a_whole_one(client, teacher, hugs):
    body = "::: if whole=mug\nMug is whole.\n:::\n::: if whole=hugs capitals\nHugs is whole.\n:::"
    page = shown(client, teacher, body, hugs)
    assert "Hugs is whole." in page
    assert "Mug is whole." not in page


def test_tools_count_letters_and_not_marks(api, teacher, hugs):
    ids = {"main": make_preset_tokenizer(teacher, "sennrich").pk, "hugs": hugs.pk}

    def draw(widget):
        sent = {"widget": widget, "values": {}, "tokenizers": ids}
        return plain(api.post("lessons/widget/", sent).json()["html"])

    assert "low1 west</w>0 w" in draw("letters lowest letter=w")
    assert "1 of the letters is lost in an unknown token" in draw("letters mug letter=u using=hugs")
    assert "cannot see: low newest" in draw('window "low newest low" size=1')
    assert "## marks a token that continues a word" in draw("rows bun using=hugs")
    assert "1 unknown" in draw("price mug using=hugs")
