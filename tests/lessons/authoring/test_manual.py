import re
from pathlib import Path

from lessons.authoring.checks import mistakes_in
from lessons.authoring.reference import reference
from lessons.course import course_files
from lessons.display.documents import document_of
from tests.lessons.writing import starter

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "lesson-authoring.md").read_text(encoding="utf-8")


def test_the_manual_s_example_can_be_published(teacher):
    starter()
    starter("python")
    assert mistakes_in(re.search("```\n(---.*?)```", MANUAL, re.DOTALL)[1], teacher) == []


def test_the_manual_lists_every_element():
    for title, entries in reference().items():
        table = MANUAL.split(f"### {title}\n")[1].split("\n#")[0]
        assert re.findall(r"(?m)^\| `(.*?)`", table) == [entry.name for entry in entries]


def test_the_guide_lists_the_course():
    guide = (DOCS / "lessons.md").read_text(encoding="utf-8")
    for number, _, text in course_files():
        header = document_of(text).header
        assert f"| {number} | {header.title} | {header.minutes} |" in guide
