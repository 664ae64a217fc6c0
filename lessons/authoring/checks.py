"""What is wrong with a lesson's text, beyond its spelling: things only this site can tell."""

from collections.abc import Iterator

from classrooms.models import Visitor

from ..answers.open_lesson import OpenLesson
from ..display.documents import document_of
from ..markup.mistakes import Mistake
from ..models import Lesson


def mistakes_in(source: str, author: Visitor) -> list[Mistake]:
    """The mistakes in a lesson's text. It is rendered as for its author, and what fails is one."""
    if spelling := document_of(source).mistakes:
        return spelling
    opened = OpenLesson(Lesson(draft=source), None, author, for_teacher=True)
    if lost := list(_lost_tokenizers(opened)):
        return sorted(lost)
    opened.html()
    return sorted(Mistake(*failure) for failure in opened.scene.failures.items())


def _lost_tokenizers(opened: OpenLesson) -> Iterator[Mistake]:
    for name, pointer in opened.document.header.tokenizers.items():
        if pointer.line and name not in opened.scene.tokenizers and pointer.targets != ("gpt2",):
            target = " or ".join(pointer.targets)
            message = f"There is no tokenizer “{target}” that you may see. Choose one for “{name}”."
            yield Mistake(pointer.line, message)
