"""From the names in a lesson's header to tokenizers that the reader may see."""

from collections.abc import Mapping

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet

from classrooms.models import Role, Visitor
from tokenizers_app.models import Merge, Tokenizer

from ..markup.header import Pointer, read_header
from ..models import LessonVersion

# GPT-2 is known by its size and its last merge, "▁g" + "azed", however it came to this site.
_GPT2_SIZE = {"vocab_size": 50_257, "merge_count": 50_000}
_GPT2_LAST_MERGE = {"rank": 49_999, "left": 308, "right": 13_865, "result": 50_255}


def _matches(target: str, user: Visitor) -> QuerySet[Tokenizer]:
    visible = Tokenizer.objects.visible_to(user)
    if target == "gpt2":
        has_last_merge = Exists(Merge.objects.filter(tokenizer=OuterRef("pk"), **_GPT2_LAST_MERGE))
        return visible.filter(has_last_merge, **_GPT2_SIZE).order_by("created_at")
    if target.startswith("corpus:"):
        # Not a student's, or training one would change the questions that they are marked on.
        of_corpus = visible.filter(corpus=target.removeprefix("corpus:"))
        return of_corpus.exclude(owner__role=Role.STUDENT)
    return visible.filter(Q(starter=target) | Q(pk=target))


def _follow(pointer: Pointer, user: Visitor) -> Tokenizer | None:
    return next((found for target in pointer.targets for found in _matches(target, user)[:1]), None)


def resolve(pointers: Mapping[str, Pointer], user: Visitor) -> dict[str, Tokenizer]:
    found = {name: _follow(pointer, user) for name, pointer in pointers.items()}
    return {name: tokenizer for name, tokenizer in found.items() if tokenizer}


def tokenizers_named(version: LessonVersion) -> list[Tokenizer]:
    """The tokenizers that the lesson's owner sees in it."""
    header = read_header(version.source.split("\n"), [])
    return list(set(resolve(header.tokenizers, version.lesson.owner or AnonymousUser()).values()))
