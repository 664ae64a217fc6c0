import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons.display.documents import document_of
from tests.lessons.writing import CHOICE, NUMBER, source


def mistakes(text):
    return [(one.line, one.message) for one in document_of(text).mistakes]


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ('Text\n\n:: playgrond "x"', 8, "Did you mean “playground”?"),
        ('One\ntwo {{cuont "x"}}', 7, "Did you mean “count”?"),
        ("| a |\n|---|\n| b |\n| {{nothing}} |", 9, "no figure “nothing”"),
        ("- a\n- b\n  c {{count}}", 8, "count needs text="),
        ('a {{count "x"', 6, "on one line"),
        (':: playground "never closed', 6, "close every quote"),
        (":: playground two words", 6, "cannot use “words”"),
        (':: playground "x" merges=many', 6, "a whole number"),
        (':: playground "x" merges=1 merges=2', 6, "given twice"),
        (':: playground "x" usin=main', 6, "Did you mean “using”?"),
        (':: playground "x" using=mine', 6, "no tokenizer in the header called “mine”"),
        (':: playground "\\ud800"', 6, "cannot stand in a lesson"),
        (':: playground "x" after=later', 6, "no question above"),
        (':: trainer "low ×0"', 6, "×1 to ×9999"),
        ('::: playground "x"', 6, "Begin playground with ::"),
        ('\n::: deeper "Open"\nText', 7, "Close this"),
        ("::: if installed=gtp2\n:::", 6, "Did you mean “gpt2”?"),
        ("Text\n:::", 7, "closes nothing"),
        ("```\n:: not a widget", 6, "Close this code"),
        ("{{length live}}", 6, "follows a :: playground"),
        ("![x](https://example.com/x.png)", 6, "no picture from elsewhere"),
        ("::: explain\nWhy\n:::", 6, "inside a question"),
        (NUMBER + NUMBER, 9, "Another question has the key “bytes”"),
        ("::: number key=No_Good answer=1\n:::", 6, "A key is"),
        ("::: number answer=1\n:::", 6, "needs key="),
        ("::: choice key=a\n- [ ] x\n- [ ] y\n:::", 6, "Mark the right answer"),
        ("::: choice key=a\n- [x] x\n:::", 6, "at least two options"),
        ("::: choice key=a\n- [x] x\n  > a\n  > {{b}}\n- [ ] y\n:::", 9, "no figure “b”"),
        ("::: cuts key=a\n- [x] x\n:::", 6, "works its answer out itself"),
        (f"::: notes\n{NUMBER}:::", 7, "move this one out of ::: notes"),
        ("::: cuts key=a\n:: method\n:::", 7, "cannot stand inside a question"),
        (':: playground "x"\n::: cuts key=a\n{{length live}}\n:::', 8, "holds still"),
    ],
)
def test_a_mistake_in_the_body_names_its_line(body, line, words):
    [(found, message)] = mistakes(source(body))
    assert found == line
    assert words in message


@pytest.mark.parametrize(
    ("header", "line", "words"),
    [
        ("title: A\ngoal: B\nminutes: soon", 4, "whole number"),
        ("title: A: B\ngoal: B\nminutes: 5", 2, "quotes"),
        ("title: A\nminutes: 5", 1, "goal"),
        ("title: A\ngoal: B\nminutes: 5\ntokenisers: x", 5, "Did you mean “tokenizers”?"),
        ("title: A\ngoal: B\nminutes: 5\ntitle: C", 5, "given twice"),
        ("title: A\ngoal: B\nminutes: 5\ntokenizers:\n  main: ../x", 6, "Point “main”"),
        ("title: A\ngoal: B\nminutes: 5\ntokenizers: [a]", 5, "name: value"),
        ("title: " + "[" * 3000, 1, "cannot be read"),
    ],
)
def test_a_mistake_in_the_header_names_its_line(header, line, words):
    [(found, message)] = mistakes(f"---\n{header}\n---\n")
    assert words in message
    assert found == line or header.endswith("[")


def test_a_text_with_no_header_is_told_how_to_begin():
    assert "Begin with a line of ---" in mistakes("Hello")[0][1]


def test_every_mistake_is_reported_at_once():
    found = mistakes(source("{{a}}\n\n:: b\n\n" + CHOICE + "\n{{c}}"))
    assert [line for line, _ in found] == [6, 8, 23]


def test_markers_in_code_are_code():
    assert mistakes(source("```\n::: choice\n{{x}}\n```\n\n`{{y}}` and \\{{z}}")) == []


def test_boxes_without_end_do_not_exhaust_the_stack():
    assert "5 deep" in str(mistakes(source("::: aside\n" * 5000)))


PIECES = [
    *("\n", "\n", " ", ":::", "::", "{{", "}}", '"', "\\", "=", "```", "- [x] ", "> ", "---", "|"),
    *("choice key=a", "cuts", "count", "playground", "aside", "live", "after", "[a](", "#", "\x85"),
]


@settings(deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.booleans())
def test_any_text_is_read_and_its_mistakes_lie_inside_it(text, has_header):
    text = source(text) if has_header else f"---\n{text}\n---"
    assert all(1 <= line <= text.count("\n") + 1 for line, _ in mistakes(text))
