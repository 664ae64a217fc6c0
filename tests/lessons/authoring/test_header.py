"""The header keeps what its author typed."""

import re

import pytest

from lessons.authoring.operations import create_lesson
from lessons.authoring.rewriting import pointed_at, with_title
from lessons.markup.header import read_header
from tests.lessons.writing import starter, words_of

WORDS = "title: Quiz\ngoal: Try.\nminutes: 5"


def text(header):
    return f"---\n{header}\n---\nBody # and more\n"


@pytest.mark.parametrize(
    ("typed", "title", "left_out"),
    [
        ("Lesson #1 for 7B", "Lesson #1 for 7B", None),
        ("#1: bytes, #2: pairs", "#1: bytes, #2: pairs", None),
        ("C# and F#", "C# and F#", None),
        ('"The # sign" # quoted', "The # sign", None),
        ("Clouds  # rename this", "Clouds", "# rename this"),
        ("Clouds #draft", "Clouds", "#draft"),
        ("Lesson #1 # of 9", "Lesson #1", "# of 9"),
    ],
)
def test_a_title_is_kept_whole_or_its_author_is_told(typed, title, left_out):
    header = read_header(text(WORDS.replace("Quiz", typed) + " #1st try").split("\n"), found := [])
    assert (header.title, header.minutes, found) == (title, 5, [])
    told = [(one.line, re.search("“(.*)”", one.message)[1]) for one in header.remarks]
    assert told == ([(2, left_out)] if left_out else [])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "# For 7B\ntitle:  Lesson #1\ngoal: 'Try.'\ntokenizers:\n  main: old #1 ours",
            "# For 7B\ntitle:  Lesson #1\ngoal: 'Try.'\ntokenizers:\n  main: new #1 ours",
        ),
        (WORDS, WORDS + "\ntokenizers:\n  main: new"),
        ("tokenizers:\n    code: python", "tokenizers:\n    main: new\n    code: python"),
        ("tokenizers: {code: python}", "tokenizers: {main: new, code: python}"),
        ("{title: Quiz}", "{tokenizers: {main: new}, title: Quiz}"),
        ("tokenizers:\nminutes: soon", "tokenizers:\n  main: new\nminutes: soon"),
        ("tokenizers:\n  main:", "tokenizers:\n  main: new"),
        ("tokenizers:\r\n  main: a or b\r", "tokenizers:\r\n  main: new\r"),
        (
            "title: A: b\ntokenizers:\n  main: old\ngoal: [",
            "title: A: b\ntokenizers:\n  main: new\ngoal: [",
        ),
        ("title: A: b", "title: A: b\ntokenizers:\n  main: new"),
        ("tokenizers:\n  main: &a old\n  code: *a", "tokenizers:\n  main: &a old\n  code: *a"),
    ],
)
def test_choosing_a_tokenizer_changes_its_line_and_nothing_else(before, after):
    assert pointed_at(text(before), {"main": "new"}) == text(after)


@pytest.mark.parametrize(
    ("before", "title", "after"),
    [
        ("Lesson #1 # of 9", "Lesson #1 (copy)", "Lesson #1 (copy) # of 9"),
        ("'A: b' # mine", "A: b (copy)", '"A: b (copy)" # mine'),
        (">\n  Long", "Long (copy)", "Long (copy)"),
    ],
)
def test_a_copy_gets_a_new_title_and_keeps_its_comments(before, title, after):
    assert with_title(text(WORDS.replace("Quiz", before)), title) == text(
        WORDS.replace("Quiz", after)
    )


def save(client, lesson, **fields):
    client.force_login(lesson.owner)
    address = f"/lessons/{lesson.pk}/edit/"
    page = client.post(address, {"source": lesson.draft, **fields}, follow=True)
    lesson.refresh_from_db()
    return page


def test_publishing_names_what_a_comment_hides(client, teacher):
    lesson = create_lesson(text("title: Lesson #1\ngoal: Count # signs.\nminutes: 5"), by=teacher)
    page = save(client, lesson, publish="")
    assert (lesson.name, lesson.goal) == ("Lesson #1", "Count")
    assert "Line 3: Readers will not see “# signs.”" in words_of(page)


@pytest.mark.parametrize(
    ("header", "more"),
    [("tokenizers:\n  code: [python", {}), ("tokenizers:\n  code: python", {"revision": "older"})],
)
def test_a_choice_that_cannot_be_saved_stays_in_its_menu(client, teacher, header, more):
    starter("stories-de")
    lesson = create_lesson(text(f"{WORDS}\n{header}"), by=teacher)
    page = save(client, lesson, **{"point-code": "stories-de", "was-code": "python"}, **more)
    menu = re.search(r'name="point-code">(.*?)</select>', page.text, re.DOTALL)[1]
    assert page.status_code == 400
    assert re.findall(r'value="([^"]*)" selected', menu) == ["stories-de"]
    assert 'name="was-code" value="stories-de"' not in page.text
