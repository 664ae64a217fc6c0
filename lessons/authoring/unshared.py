"""What a published lesson needs and some of its readers may not see."""

from collections.abc import Iterator

from classrooms.models import Shareable
from comparisons.models import ParallelText
from tokenizers_app.models import Corpus

from ..answers.open_lesson import OpenLesson


def unshared_parts(opened: OpenLesson) -> list[Shareable]:
    """The tokenizers, corpora and parallel texts that some of the lesson's readers cannot see."""
    lesson = opened.lesson
    classes = set(lesson.classes.values_list("pk", flat=True))
    return [
        thing
        for thing in dict.fromkeys(_needed(opened) if lesson.published else ())
        if not thing.is_public
        and (lesson.is_public or classes - set(thing.classes.values_list("pk", flat=True)))
    ]


def _needed(opened: OpenLesson) -> Iterator[Shareable]:
    document, tokenizers = opened.document, opened.scene.tokenizers
    yield from (one for name, one in tokenizers.items() if document.header.tokenizers[name].line)
    readers = (call for call in document.calls if "reads-corpus" in call.element.traits)
    names = {name for call in readers for name in call.tokenizer_names}
    corpora = {tokenizers[name].corpus_id for name in names & tokenizers.keys()}
    yield from Corpus.objects.visible_to(opened.user).filter(pk__in=corpora)
    passages = {call.values.get("passage") for call in document.calls}
    yield from ParallelText.objects.visible_to(opened.user).filter(pk__in=passages)
