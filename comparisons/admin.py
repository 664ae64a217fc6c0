from django.contrib import admin
from django.utils.text import Truncator

from bpe_common.admin import SiteMadeAdmin

from .measures import admin as measures_admin  # noqa: F401 - registers its pages
from .models import SavedComparison


@admin.register(SavedComparison)
class SavedComparisonAdmin(SiteMadeAdmin):
    list_display = ["id", "opening", "owner", "created_at"]
    list_select_related = ["owner"]
    search_fields = ["=id", "owner__username"]
    readonly_fields = ["owner", "text", "lanes", "allow_special", "created_at"]

    def opening(self, saved: SavedComparison) -> str:
        return Truncator(saved.text).chars(60)
