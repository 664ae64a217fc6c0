"""What views share: a class's page, and an owner's editing and deleting."""

from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from bpe_common.forms import posted, render_form
from bpe_common.pages import delete_page

from .lookup import visible_or_404
from .models import Membership, Shareable
from .permissions import own_deletion, require_editable, require_may_publish


def delete_and_go(request: HttpRequest, model: type[Shareable], pk: str, to: str) -> HttpResponse:
    thing = visible_or_404(model, pk, request.user)
    return delete_page(request, thing, to=to, deletion=own_deletion(thing, by=request.user))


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


def edit_own(request: HttpRequest, form_class: Any, pk: str, template: str) -> HttpResponse:
    """The page on which its owner renames a `thing` or makes it public."""
    thing = visible_or_404(form_class.Meta.model, pk, request.user)
    require_editable(thing, request.user)
    form = form_class(posted(request), instance=thing)
    if form.is_valid():
        if thing.is_public:
            require_may_publish(request.user)
        # Only what changed, so that a worker's progress on the row is not overwritten.
        thing.save(update_fields=[name for name in form.changed_data if hasattr(thing, name)])
        return redirect(thing)
    return render_form(request, template, form, thing=thing)
