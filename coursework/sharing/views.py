from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from bpe_common.pages import refusals_shown
from classrooms.classes.access import for_teachers
from classrooms.lookup import visible_or_404
from classrooms.models import Membership

from ..assignments.views import warn_of_obstacles
from . import operations


@require_POST
@for_teachers
def share(request: HttpRequest, teacher: Membership) -> HttpResponse:
    kind, _, thing_id = request.POST.get("thing", "").partition(":")
    with refusals_shown(request):
        if kind not in operations.KINDS:
            raise ValidationError("Choose something to share.")
        thing = visible_or_404(operations.KINDS[kind], thing_id, request.user)
        if "stop" in request.POST:
            operations.stop_sharing(thing, teacher.classroom)
            messages.success(request, f"“{thing}” is no longer shared with {teacher.classroom}.")
            warn_of_obstacles(request, teacher.classroom.assignments.all(), by=teacher)
        else:
            operations.share(thing, by=teacher)
            messages.success(request, f"“{thing}” is shared with {teacher.classroom}.")
    back = request.POST.get("next", "")
    is_here = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_here and back.isprintable() else teacher.classroom)
