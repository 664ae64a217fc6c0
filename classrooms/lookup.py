"""Finding one row by id, with the prepared queries that nearly every request needs."""

from functools import cache
from typing import Any, TypeVar

from django.db.models import Model
from django.http import Http404

from .models import User, Visitor
from .prepared import Prepared, PreparedForVisitor

_Row = TypeVar("_Row", bound=Model)
_active = Prepared(lambda pk: User.objects.filter(pk=pk, is_active=True).order_by(), int)


def visible_or_404(model: type[_Row], pk: str, user: Visitor) -> _Row:
    for found in _visible_by_id(model)(user, pk):
        return found
    raise Http404(f"There is no {model._meta.verbose_name} {pk[:40]!r} that you may see.")


@cache
def _visible_by_id(model: Any) -> PreparedForVisitor[Any]:
    rows = model._default_manager
    return PreparedForVisitor(lambda user, pk: rows.visible_to(user).filter(pk=pk).order_by(), str)


def active_user(pk: int) -> User | None:
    return next(iter(_active(pk)), None)
