"""Base classes for the apps' admin pages."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.loader import render_to_string

from .deleting import Deletion, Rows


class BulkyAdmin(admin.ModelAdmin):
    """A ModelAdmin that deletes as the site does, and loads no related rows to say what goes."""

    show_full_result_count = False
    consequences_template = "consequences.html"

    def deletion_of(self, rows: Rows, request: HttpRequest) -> Deletion:
        return Deletion(rows, by=request.user)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The first of the four is the HTML that our delete templates show."""
        rows = self._only(objs[0]) if isinstance(objs, list) else objs
        consequences = self.deletion_of(rows, request).consequences()
        shown = render_to_string(self.consequences_template, {"it": consequences, "rows": rows})
        return shown, {}, set(), consequences.refusals

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, self._only(obj))

    def delete_queryset(self, request: HttpRequest, queryset: Rows) -> None:
        self.deletion_of(queryset, request).carry_out()

    def delete_view(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        return _refusal_shown(super().delete_view, request, *args, **options)

    def response_action(self, request: HttpRequest, queryset: Rows) -> Any:
        act = super().response_action
        # So that a refusal also undoes the lines that Django has put in its log.
        is_confirmed = "post" in request.POST
        return _refusal_shown(transaction.atomic(act) if is_confirmed else act, request, queryset)

    def _only(self, row: Any) -> Rows:
        return self.model._base_manager.filter(pk=row.pk)


def _refusal_shown(view: Callable[..., Any], request: HttpRequest, *args: Any, **named: Any) -> Any:
    """For something that came to depend on the rows just after Django had asked."""
    try:
        return view(request, *args, **named)
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
        return redirect(request.get_full_path())


class SiteMadeAdmin(BulkyAdmin):
    """A ModelAdmin with no "add" page, for rows that only the site's own operations create."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class ReadOnlyAdmin(SiteMadeAdmin):
    """A ModelAdmin for rows that record what happened, and so are never edited."""

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class PermanentAdmin(ReadOnlyAdmin):
    """A ReadOnlyAdmin that cannot delete either, for rows that others follow from."""

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
