"""From the names in a lesson's header to tokenizers that the reader may see."""

from collections.abc import Mapping

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q

from classrooms.models import Role, Visitor
from classrooms.prepared import PreparedForVisitor
from tokenizers_app.models import Merge, Tokenizer

from ..markup.header import Pointer, read_header
from ..models import LessonVersion

# GPT-2 is known by its size and its last merge, "▁g" + "azed", however it came to this site.
_GPT2_SIZE = {"vocab_size": 50_257, "merge_count": 50_000}
_GPT2_LAST_MERGE = {"rank": 49_999, "left": 308, "right": 13_865, "result": 50_255}


_visible = Tokenizer.objects.visible_to
_has_last_merge = Exists(Merge.objects.filter(tokenizer=OuterRef("pk"), **_GPT2_LAST_MERGE))
_gpt2 = PreparedForVisitor(
    lambda user: _visible(user).filter(_has_last_merge, **_GPT2_SIZE).order_by("created_at")[:1]
)
# Not a student's, or training one would change the questions that they are marked on.
_newest_of_corpus = PreparedForVisitor(
    lambda user, pk: _visible(user).filter(corpus=pk).exclude(owner__role=Role.STUDENT)[:1], str
)
_named = PreparedForVisitor(
    lambda user, name: _visible(user).filter(Q(starter=name) | Q(pk=name))[:1], str
)


def _matches(target: str, user: Visitor) -> list[Tokenizer]:
    if target == "gpt2":
        return _gpt2(user)
    if target.startswith("corpus:"):
        return _newest_of_corpus(user, target.removeprefix("corpus:"))
    return _named(user, target)


def _follow(pointer: Pointer, user: Visitor) -> Tokenizer | None:
    return next((found for target in pointer.targets for found in _matches(target, user)), None)


def resolve(pointers: Mapping[str, Pointer], user: Visitor) -> dict[str, Tokenizer]:
    found = {name: _follow(pointer, user) for name, pointer in pointers.items()}
    return {name: tokenizer for name, tokenizer in found.items() if tokenizer}


def tokenizers_named(version: LessonVersion) -> list[Tokenizer]:
    """The tokenizers that the lesson's owner sees in it."""
    header = read_header(version.source.split("\n"), [])
    return list(set(resolve(header.tokenizers, version.lesson.owner or AnonymousUser()).values()))
