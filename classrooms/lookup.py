"""Finding one row by id, among those that a visitor may see or the accounts in use."""

from typing import Any, TypeVar

from django.db.models import Model
from django.http import Http404

from .models import User, Visitor

_Row = TypeVar("_Row", bound=Model)


def visible_or_404(model: type[_Row], pk: str, user: Visitor) -> _Row:
    rows: Any = model._default_manager
    for found in rows.visible_to(user).filter(pk=pk).order_by():
        return found
    raise Http404(f"There is no {model._meta.verbose_name} {pk[:40]!r} that you may see.")


def active_user(pk: int) -> User | None:
    return User.objects.filter(pk=pk, is_active=True).first()
