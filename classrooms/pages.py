"""What views share that depends on who is asking: a class's page, and an owner's delete button."""

from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from bpe_common.forms import render_form
from bpe_common.pages import refusals_shown

from .deleting import delete_own
from .lookup import visible_or_404
from .models import Membership, Shareable


def delete_and_go(request: HttpRequest, model: type[Shareable], pk: str, to: str) -> HttpResponse:
    thing = visible_or_404(model, pk, request.user)
    with refusals_shown(request):
        delete_own(thing, by=request.user)
        messages.success(request, f"“{thing.name}” is deleted.")
        return redirect(to)
    return redirect(thing)


def class_page(
    request: HttpRequest,
    template: str,
    member: Membership,
    form: BaseForm | None = None,
    **context: Any,
) -> HttpResponse:
    """A page of the member's class, with its times in the class's time zone."""
    context |= {"member": member, "classroom": member.classroom}
    with timezone.override(member.classroom.zone):
        if form is None:
            return render(request, template, context)
        return render_form(request, template, form, **context)
