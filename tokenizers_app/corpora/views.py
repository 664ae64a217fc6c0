from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from bpe_common.downloads import attachment
from bpe_common.forms import errors_on, posted, render_form
from bpe_common.pages import named_like, page_of
from classrooms.lookup import visible_or_404
from classrooms.pages import delete_and_go
from classrooms.permissions import (
    require_may_publish,
    require_may_train,
    signed_in_user,
)

from ..models import Corpus
from .file_views import editable_corpus
from .forms import CorpusForm, NewCorpusForm
from .operations import add_corpus
from .overview import overview, unfinished_job
from .text import joined_text


def corpora(request: HttpRequest) -> HttpResponse:
    rows = named_like(request, Corpus.objects.visible_to(request.user).defer("summary"))
    return render(request, "tokenizers_app/corpora/list.html", {"page": page_of(request, rows)})


@login_required
def new_corpus(request: HttpRequest) -> HttpResponse:
    require_may_train(request.user)
    form = NewCorpusForm(posted(request), request.FILES or None)
    if form.is_valid():
        new, user = form.cleaned_data, signed_in_user(request)
        with errors_on(form):
            return redirect(add_corpus(new["name"], text=new["text"], files=new["file"], by=user))
    return render_form(request, "tokenizers_app/corpora/new.html", form)


def corpus(request: HttpRequest, pk: str) -> HttpResponse:
    return render(request, "tokenizers_app/corpora/detail.html", overview(request, pk))


def status(request: HttpRequest, pk: str) -> HttpResponse:
    """What the page asks while a worker is busy with the corpus."""
    corpus = visible_or_404(Corpus, pk, request.user)
    job = unfinished_job(corpus.pk)
    activity = getattr(job, "activity", "") if corpus.is_editable_by(request.user) else ""
    return JsonResponse({"job": job and job.pk, "progress": job and job.progress, "file": activity})


def download(request: HttpRequest, pk: str) -> StreamingHttpResponse:
    corpus = visible_or_404(Corpus, pk, request.user)
    return StreamingHttpResponse(
        joined_text(corpus.listed_documents()),
        content_type="text/plain; charset=utf-8",
        headers=attachment(corpus.name, ".txt"),
    )


@login_required
def edit_corpus(request: HttpRequest, pk: str) -> HttpResponse:
    corpus = editable_corpus(request, pk)
    form = CorpusForm(posted(request), instance=corpus)
    if form.is_valid():
        if corpus.is_public:
            require_may_publish(request.user)
        corpus.save(update_fields=form.changed_data)
        return redirect(corpus)
    return render_form(request, "tokenizers_app/corpora/edit.html", form, corpus=corpus)


@require_POST
@login_required
def delete_corpus(request: HttpRequest, pk: str) -> HttpResponse:
    return delete_and_go(request, Corpus, pk, to="corpora")
