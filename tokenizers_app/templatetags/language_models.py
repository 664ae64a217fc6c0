from typing import Any

from django import template
from django.template import RequestContext

from classrooms.permissions import may_train

from ..language_models.access import model_to_use
from ..models import Corpus, Tokenizer

register = template.Library()


@register.inclusion_tag("tokenizers_app/tokenizers/model_button.html", takes_context=True)
def model_button(context: RequestContext, tokenizer: Tokenizer, size: str = "") -> dict[str, Any]:
    """Leads to a model of the tokenizer that the visitor may use, or else trains one."""
    user = context.request.user
    found = {"tokenizer": tokenizer, "size": size, "model": model_to_use(tokenizer, user)}
    if found["model"] or not may_train(user):
        return found
    corpus = Corpus.objects.visible_to(user).filter(pk=tokenizer.corpus_id)
    return found | {"may_train": True, "has_corpus": corpus.exists()}
