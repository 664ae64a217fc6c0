"""The model that a tokenizer leads a visitor to, and who may delete one."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from bpe_common.deleting import Deletion
from classrooms.models import Visitor

from ..models import JobState, LanguageModel, Tokenizer


def model_to_use(tokenizer: Tokenizer, user: Visitor) -> LanguageModel | None:
    """The newest of the tokenizer's own corpus, if there is one. An import takes any."""
    models = LanguageModel.objects.visible_to(user).filter(tokenizer=tokenizer)
    models = models.filter(state__in=[JobState.DONE, *LanguageModel.UNFINISHED])
    own = models.filter(corpus=tokenizer.corpus_id).first()
    return own if own or tokenizer.corpus_id else models.first()


def own_model_deletion(model: LanguageModel, *, by: Visitor) -> Deletion:
    if not by.is_authenticated or model.owner_id != by.pk:
        raise PermissionDenied(_("Only its owner can delete a model."))
    return Deletion(model, by=by)
