from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from bpe_common.admin import SiteMadeAdmin

from ..models import Corpus, CorpusFile, Reading


@admin.register(Corpus)
class CorpusAdmin(SiteMadeAdmin):
    also_deletes = "and its text (tokenizers trained on it stay)"
    list_display = [
        "name",
        "owner",
        "state",
        "characters",
        "refused_files",
        "is_public",
        "created_at",
    ]
    list_filter = ["state", "is_public"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username", "=id"]
    raw_id_fields = ["owner"]
    readonly_fields = ["state", "error", "characters", "bytes", "refused_files", "created_at"]
    view_on_site = False

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        for corpus in queryset:
            corpus.delete()


class RecordAdmin(SiteMadeAdmin):
    """To look at only: a corpus's size and state follow from these rows."""

    list_select_related = ["corpus"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(CorpusFile)
class CorpusFileAdmin(RecordAdmin):
    list_display = ["name", "corpus", "outcome", "format", "encoding", "reason"]
    list_filter = ["outcome", "format", "encoding_guessed"]
    search_fields = ["name", "corpus__name", "=corpus__id"]


@admin.register(Reading)
class ReadingAdmin(RecordAdmin):
    list_display = ["corpus", "state", "progress", "worker", "created_at", "duration", "error"]
    list_filter = ["state", "queue"]
    search_fields = ["corpus__name", "owner__username", "=corpus__id"]
    ordering = ["-created_at"]
    exclude = ["lease"]
