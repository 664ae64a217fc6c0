"""Giving what a teacher owns to a colleague, so that it outlives their account."""

from typing import Any

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ..classes.operations import add_co_teacher
from ..dependents import admin_refusals, taught_only_by
from ..models import User


def things_of(user: User) -> list[QuerySet[Any]]:
    """The user's rows of every model that has an `owner`."""
    return [
        model._base_manager.filter(owner=user)
        for model in apps.get_models()
        if any(field.name == "owner" for field in model._meta.get_fields())
    ]


def move_things(user: User, *, to: User) -> None:
    for rows in things_of(user):
        rows.update(owner=to)


@transaction.atomic
def hand_over(user: User, *, to: User, deactivate: bool = False) -> None:
    """Gives a teacher all that the user owns, and the classes that nobody else teaches."""
    if to == user or not (to.is_teacher and to.is_active):
        raise ValidationError({"to": _("Choose another teacher, whose account is active.")})
    move_things(user, to=to)
    for classroom in taught_only_by(user.memberships.all()):
        add_co_teacher(classroom, to.username)
    if deactivate:
        if refusals := list(admin_refusals(User.objects.filter(pk=user.pk))):
            raise ValidationError(refusals)
        user.is_active = False
        user.save(update_fields=["is_active"])
