"""Parallel texts: the one that ships, and teachers' own."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from django.core.exceptions import PermissionDenied
from django.db import transaction

from classrooms.lookup import visible_or_404
from classrooms.models import User, Visitor

from ...models import ParallelText, Translation
from .layouts import Parallel

BUILT_IN = "built-in"


@dataclass(frozen=True)
class Passage:
    id: str
    name: str
    source: str
    translations: Mapping[str, str]  # by language


@cache
def built_in_passage() -> Passage:
    text = files(__package__).joinpath("passage.json").read_text(encoding="utf-8")
    source = "Model-written and model-translated; no native speaker has checked it"
    return Passage(BUILT_IN, "The cloud at school", source, json.loads(text))


def open_passage(pk: str, user: Visitor) -> Passage:
    if pk == BUILT_IN:
        return built_in_passage()
    found = visible_or_404(ParallelText, pk, user)
    translations = {one.language: one.text for one in found.translations.all()}
    return Passage(found.pk, found.name, found.source, translations)


def require_may_add(user: User) -> None:
    if not user.is_teacher:
        raise PermissionDenied("Only teachers can add parallel texts.")


@transaction.atomic
def add_parallel_text(name: str, parallel: Parallel, *, by: User, source: str = "") -> ParallelText:
    require_may_add(by)
    added = ParallelText.objects.create(name=name, owner=by, source=source, notes=parallel.notes)
    Translation.objects.bulk_create(
        Translation(parallel_text=added, language=language, data=text.encode())
        for language, text in parallel.translations.items()
    )
    return added
