from django.contrib import admin
from django.template.loader import render_to_string

from bpe_common.admin import SiteMadeAdmin

from ..models import Tokenizer
from .forms import TokenizerForm

_FIRST_MERGES = 20


@admin.register(Tokenizer)
class TokenizerAdmin(SiteMadeAdmin):
    also_deletes = "and its merges"
    form = TokenizerForm
    list_display = ["name", "owner", "kind", "merge_count", "is_public", "created_at"]
    list_filter = ["kind", "is_public"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username", "=id"]
    raw_id_fields = ["owner"]
    readonly_fields = ["kind", "origin", "corpus", "vocab_size", "merge_count", "first_merges"]
    fields = ["name", "owner", "is_public", "confirm", *readonly_fields]
    view_on_site = False

    def first_merges(self, tokenizer: Tokenizer) -> str:
        merges = tokenizer.merges.order_by("rank")[:_FIRST_MERGES]
        return render_to_string("tokenizers_app/tokenizers/admin_merges.html", {"merges": merges})
