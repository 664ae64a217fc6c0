"""The admins' page that installs GPT-2."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from classrooms.permissions import signed_in_user

from ..jobs.heartbeat import any_worker_is_alive
from ..models import Queue
from . import weights
from .gpt2 import installation, is_installed, queue_gpt2


@never_cache
@login_required
def install(request: HttpRequest) -> HttpResponse:
    if not signed_in_user(request).is_admin:
        raise PermissionDenied(_("Only an admin can install GPT-2."))
    refusal = ""
    if request.method == "POST":
        try:
            queue_gpt2()
            return redirect("install-gpt2")
        except ValidationError as error:  # its tokenizer could not be fetched
            refusal = " ".join(error.messages)
    context = {
        "model": installation().first(),
        "is_installed": is_installed(),
        "refusal": refusal,
        "has_worker": any_worker_is_alive(Queue.LONG),
        "megabytes": weights.megabytes(),
        "name": weights.NAME,
    }
    template = "tokenizers_app/language_models/install.html"
    return render(request, template, context, status=400 if refusal else 200)
