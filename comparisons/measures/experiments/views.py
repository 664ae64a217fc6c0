from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from bpe_common.pages import delete_page, page_of
from classrooms.lookup import visible_or_404

from ...models import Experiment
from .families import experiment_deletion


@require_safe
def experiments(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Experiment.objects.visible_to(request.user))
    return render(request, "comparisons/measures/experiments.html", {"page": page})


@require_safe
@login_required
def experiment(request: HttpRequest, pk: str) -> HttpResponse:
    context = {"experiment": visible_or_404(Experiment, pk, request.user)}
    return render(request, "comparisons/measures/experiment.html", context)


@login_required
def delete(request: HttpRequest, pk: str) -> HttpResponse:
    found = visible_or_404(Experiment, pk, request.user)
    with_tokenizers = "tokenizers" in request.GET or "tokenizers" in request.POST
    deletion = experiment_deletion(found, with_tokenizers)
    return delete_page(request, found, to="experiments", deletion=deletion)
