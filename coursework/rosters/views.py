import csv
import io
from dataclasses import astuple
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from bpe_common.forms import errors_on, posted
from classrooms.classes.access import for_teachers
from classrooms.models import Membership
from classrooms.pages import class_page

from .files import MOST_BYTES
from .operations import Step, import_roster, plan_import


class RosterForm(forms.Form):
    file = forms.FileField(
        label="A CSV or xlsx file",
        required=False,
        help_text="As your school's system exports it. Only names and student ids are kept.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    text = forms.CharField(
        label="Or paste the names, one on each line",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )

    def clean(self) -> dict[str, Any]:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if not self.errors and bool(file) == bool(text.strip()):
            raise forms.ValidationError("Either choose a file or paste the names.")
        return {"data": file.read(MOST_BYTES + 1) if file else text.encode()}


@for_teachers
def roster(request: HttpRequest, teacher: Membership) -> HttpResponse:
    """Shows what was read, and imports it once the teacher has seen that."""
    form = RosterForm(posted(request), request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            if "confirm" not in request.POST:
                steps = plan_import(form.cleaned_data["data"], by=teacher)
                template = "coursework/rosters/preview.html"
                return class_page(request, template, teacher, steps=steps, text=_as_text(steps))
            steps = import_roster(form.cleaned_data["data"], by=teacher)
            added = sum(step.member is None for step in steps)
            messages.success(
                request, f"The roster is imported: {added} of {len(steps)} were added."
            )
            has_slips = any(step.outcome == "new" for step in steps)
            return redirect("class-slips" if has_slips else "class-people", teacher.classroom_id)
    return class_page(request, "coursework/rosters/upload.html", teacher, form)


def _as_text(steps: list[Step]) -> str:
    """The roster again, for the form that confirms it; the file itself is not kept."""
    out = io.StringIO()
    header = ["Student", "SIS User ID", "ID", "Section"]
    csv.writer(out).writerows([header, *((*astuple(step.listed), "-") for step in steps)])
    return out.getvalue()
