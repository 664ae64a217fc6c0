"""Base classes for the apps' admin pages."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest


class BulkyAdmin(admin.ModelAdmin):
    """A ModelAdmin whose delete page loads no related rows, of which there may be millions."""

    show_full_result_count = False
    # Said on the delete page, in place of a list of every row that goes.
    also_deletes = ""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        names = [f"{row} {self.also_deletes}".strip() for row in objs]
        return names, {self.opts.verbose_name_plural: len(names)}, set(), []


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
