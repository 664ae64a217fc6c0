from collections.abc import Callable

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest

from bpe_common.admin import SiteMadeAdmin

from ..models import TrainingRun
from .operations import cancel_run, retry_run


@admin.register(TrainingRun)
class RunAdmin(SiteMadeAdmin):
    actions = ["cancel", "retry"]
    list_display = [
        "name",
        "owner",
        "state",
        "merges_done",
        "created_at",
        "took",
        "worker",
        "error",
    ]
    list_filter = ["state", "split", "queue", "created_at"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username", "corpus__name", "worker", "error", "=id"]
    view_on_site = False
    fieldsets = [
        (None, {"fields": ["name", "owner", "corpus", "characters", "tokenizer"]}),
        ("Outcome", {"fields": ["state", "merges_done", "stop_reason", "error"]}),
        ("Timings", {"fields": ["created_at", "started_at", "finished_at", "took"]}),
        ("Worker", {"fields": ["queue", "worker", "attempts"]}),
        (
            "Settings",
            {
                "fields": [
                    "merges",
                    "split",
                    "min_count",
                    "lowercase",
                    "normalize",
                    "special_tokens",
                ]
            },
        ),
        ("Text", {"fields": ["held_out", "max_characters", "mix_with", "mix_percent"]}),
    ]

    def has_change_permission(self, request: HttpRequest, obj: TrainingRun | None = None) -> bool:
        return False

    def took(self, run: TrainingRun) -> str:
        return "-" if run.duration is None else f"{run.duration.total_seconds():,.2f} s"

    @admin.action(description="Cancel selected runs")
    def cancel(self, request: HttpRequest, runs: QuerySet[TrainingRun]) -> None:
        self._apply(cancel_run, "Cancelled", request, runs)

    @admin.action(description="Retry selected runs")
    def retry(self, request: HttpRequest, runs: QuerySet[TrainingRun]) -> None:
        self._apply(retry_run, "Queued", request, runs)

    def _apply(
        self,
        operation: Callable[[TrainingRun], None],
        verb: str,
        request: HttpRequest,
        runs: QuerySet[TrainingRun],
    ) -> None:
        done = 0
        for run in runs:
            try:
                operation(run)
                done += 1
            except ValidationError as error:
                self.message_user(request, f"{run}: {' '.join(error.messages)}", messages.WARNING)
        self.message_user(request, f"{verb} {done} of {len(runs)}.")
