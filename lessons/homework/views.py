from typing import get_args

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from bpe_common.downloads import attachment
from comparisons.lanes import LaneChoice, open_lanes

from ..display.scene import UnavailableError
from ..toy import Rule
from .kit import MOST_MERGES, homework_text, starter_kit


class KitForm(forms.Form):
    merges = forms.IntegerField(min_value=1, max_value=MOST_MERGES)
    rule = forms.ChoiceField(choices=[(rule, rule) for rule in get_args(Rule)])


@require_safe
def kit(request: HttpRequest, pk: str) -> HttpResponse:
    form = KitForm({"merges": 100, "rule": "whitespace"} | request.GET.dict())
    if not form.is_valid():
        raise Http404("There is no such starter kit. Use the link in the lesson.")
    [lane] = open_lanes([LaneChoice(pk)], request.user)
    try:
        text = homework_text(lane, request.user)
    except UnavailableError as error:
        raise Http404(str(error)) from None
    headers = attachment("bpe-trainer", ".zip")
    kit = starter_kit(text, **form.cleaned_data)
    return HttpResponse(kit, content_type="application/zip", headers=headers)
