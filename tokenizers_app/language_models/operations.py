"""Asking for an n-gram model."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from classrooms.models import User
from classrooms.permissions import require_may_train

from ..corpora.documents import lock
from ..jobs.announce import announce, queue_for
from ..models import Corpus, CorpusState, JobState, LanguageModel, Tokenizer
from ..predictors import USUAL_ORDER
from ..quotas import require_model_allowed

_WORK_PER_BYTE = 5  # against training a tokenizer


@transaction.atomic
def train_model(
    tokenizer: Tokenizer, corpus: Corpus | None = None, order: int = USUAL_ORDER, *, by: User
) -> LanguageModel:
    """Queues a model of the corpus as it is now, or else of the tokenizer's own.

    Asking again gives the same model, unless that failed or the corpus has grown. The new one then
    takes its place.
    """
    require_may_train(by)
    corpus = corpus or Corpus.objects.visible_to(by).filter(pk=tokenizer.corpus_id).first()
    if corpus is None:
        message = _("“%(name)s” has no corpus that you may read. Choose one for the model.")
        raise ValidationError({"corpus": message % {"name": tokenizer.name}})
    lock(corpus)
    corpus.refresh_from_db()
    if corpus.state != CorpusState.READY:
        message = _("“%(name)s” has no text yet, or is still being read.")
        raise ValidationError({"corpus": message % {"name": corpus.name}})
    earlier = corpus.language_models.filter(owner=by, tokenizer=tokenizer, order=order)
    usable = earlier.exclude(state__in=[JobState.FAILED, JobState.CANCELLED])
    if same := usable.filter(text_bytes=corpus.bytes).first():
        return same
    earlier.delete()
    require_model_allowed(by, corpus.bytes)
    model = new_model(tokenizer, corpus, order, by)
    announce(model)
    return model


def new_model(
    tokenizer: Tokenizer, corpus: Corpus, order: int = USUAL_ORDER, owner: User | None = None
) -> LanguageModel:
    model = corpus.language_models.create(
        owner=owner,
        tokenizer=tokenizer,
        order=order,
        text_bytes=corpus.bytes,
        queue=queue_for(_WORK_PER_BYTE * corpus.bytes),
    )
    model.documents.set(corpus.listed_documents())
    return model
