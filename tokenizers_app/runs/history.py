"""The text that a run used, which outlives its place in the corpus, and who may read it."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import F, Q, QuerySet, Sum

from classrooms.models import Visitor

from ..models import Corpus, Document, RunDocument, Tokenizer, TrainingRun
from .selection import Span, Spans

_CHARACTERS = Sum(F("stop") - F("start"))


def spans_used(uses: QuerySet[RunDocument]) -> Spans:
    return tuple(Span(use.document, use.start, use.stop) for use in uses.select_related("document"))


def training_uses(tokenizer_id: str) -> QuerySet[RunDocument]:
    return RunDocument.objects.filter(run__tokenizer=tokenizer_id, held_out=False)


def may_read_training_text(user: Visitor, tokenizer: Tokenizer) -> bool:
    """Whether all of the text still exists, and the user may read it.

    Sharing a corpus shares what it holds now. Text that was taken out of it is left only to the
    owner of the run.
    """
    uses = training_uses(tokenizer.pk)
    grouped = uses.values_list(
        "document__corpus", "document__corpus__is_public", "document__listed"
    )
    parts = list(grouped.annotate(characters=_CHARACTERS))
    if not parts or sum(characters for *_, characters in parts) != tokenizer.trained_characters:
        return False
    # Most questions and lessons ask this, so the dearer queries are made only where they decide.
    private = {corpus for corpus, is_public, *_ in parts if not is_public}
    if private and Corpus.objects.visible_to(user).filter(pk__in=private).count() < len(private):
        return False
    if all(listed for _, _, listed, _ in parts):
        return True
    allowed = _still_in(Corpus.objects.visible_to(user))
    if user.is_authenticated:
        allowed |= Q(run__owner=user)
    return not uses.exclude(allowed).exists()


def training_text_is_public(tokenizer: Tokenizer) -> bool:
    return may_read_training_text(AnonymousUser(), tokenizer)


def _still_in(corpora: QuerySet[Corpus]) -> Q:
    """Reading a file again makes a new document, which may have the same text as the old one."""
    listed = Document.objects.filter(corpus__in=corpora, listed=True)
    return Q(document__listed=True) | Q(document__digest__in=listed.values("digest"))


def with_text_taken_out(tokenizers: QuerySet[Tokenizer]) -> QuerySet[Tokenizer]:
    """Those that learned from text which has since left its corpus."""
    uses = RunDocument.objects.filter(run__tokenizer__in=tokenizers, held_out=False)
    corpora = Corpus.objects.filter(pk__in=uses.values("document__corpus"))
    return tokenizers.filter(run__in=uses.exclude(_still_in(corpora)).values("run"))


def corpus_has_changed(run: TrainingRun) -> bool:
    """Whether text that the run chose has left its corpus, or one that it took whole has grown."""
    if run.waiting or not run.has_its_corpora:
        return False
    corpora = Corpus.objects.filter(pk__in=[run.corpus_id, run.mix_with_id])
    trained = run.documents.filter(held_out=False).aggregate(total=_CHARACTERS)["total"] or 0
    if trained != run.characters or run.documents.exclude(_still_in(corpora)).exists():
        return True
    if run.max_characters or run.mix_percent is not None:
        return False
    return not corpora.filter(characters=run.documents.aggregate(all=_CHARACTERS)["all"]).exists()
