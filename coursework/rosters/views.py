import csv
import io
from dataclasses import astuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from bpe_common.forms import errors_on, posted
from classrooms.classes.access import teacher_or_404
from classrooms.pages import class_page

from .forms import RosterForm
from .operations import Step, import_roster, plan_import


@login_required
def roster(request: HttpRequest, pk: str) -> HttpResponse:
    """Shows what was read, and imports it once the teacher has seen that."""
    teacher = teacher_or_404(request, pk)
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
            return redirect("class-slips" if has_slips else "class-people", pk)
    return class_page(request, "coursework/rosters/upload.html", teacher, form)


def _as_text(steps: list[Step]) -> str:
    """The roster again, for the form that confirms it; the file itself is not kept."""
    out = io.StringIO()
    header = ["Student", "SIS User ID", "ID", "Section"]
    csv.writer(out).writerows([header, *((*astuple(step.listed), "-") for step in steps)])
    return out.getvalue()
