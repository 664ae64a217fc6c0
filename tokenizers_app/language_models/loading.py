"""Stored models, loaded as predictors that each process caches, and what it costs to ask one."""

import threading
from collections.abc import Sequence

from cachetools import TTLCache, cached
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from bpe_common.costs import spend

from ..models import JobState, LanguageModel, ModelKind
from ..predictors import GPT2, Forecast, NGram, Predictor
from .batches import batches
from .gpt2 import load_gpt2

_CACHED_SECONDS = 3600  # so that an erased model also leaves the memory
_LOADED_FOR_A_BYTE = 10  # loading a model of so many tokens is the work of encoding one byte

_ngrams: TTLCache[str, NGram] = TTLCache(
    settings.BPE_CACHE_BYTES,
    _CACHED_SECONDS,
    getsizeof=lambda ngram: min(ngram.memory_bytes, settings.BPE_CACHE_BYTES // 2),
)
_loading = threading.Condition()  # a class that asks at once loads it once


def predictor_for(model: LanguageModel) -> Predictor:
    if model.state != JobState.DONE:
        message = _("This model is not ready yet.")
        raise ValidationError(model.error or message)
    return load_gpt2() if model.kind == ModelKind.GPT2 else _load_ngram(model)


def open_predictor(request: HttpRequest, model: LanguageModel) -> Predictor:
    """`predictor_for`, with the loading counted as the request's work."""
    with _loading:
        is_loaded = model.pk in _ngrams
    spend(request, 0 if is_loaded else model.tokens // _LOADED_FOR_A_BYTE)
    return predictor_for(model)


def forecast(request: HttpRequest, predictor: Predictor, ids: Sequence[int]) -> Forecast:
    if isinstance(predictor, GPT2):
        return batches.forecast(request, predictor, ids)
    spend(request, len(ids))
    return predictor.forecast(ids)


@cached(_ngrams, key=lambda model: model.pk, condition=_loading)
def _load_ngram(model: LanguageModel) -> NGram:
    data = b"".join(model.segments.order_by("start").values_list("data", flat=True))
    if not data:
        raise Http404(_("The model has been deleted."))
    return NGram.from_bytes(data)
