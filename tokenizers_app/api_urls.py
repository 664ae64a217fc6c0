from django.urls import path
from rest_framework.routers import SimpleRouter

from .corpora.api import CorpusViewSet
from .exchange import api as exchange
from .language_models.api import LanguageModelViewSet
from .runs.api import RunViewSet
from .tokenizers.api import TokenizerViewSet

router = SimpleRouter()
router.register("corpora", CorpusViewSet, basename="api-corpus")
router.register("language-models", LanguageModelViewSet, basename="api-language-model")
router.register("runs", RunViewSet, basename="api-run")
router.register("tokenizers", TokenizerViewSet, basename="api-tokenizer")

urlpatterns = [
    path("tokenizers/import/", exchange.ImportView.as_view(), name="api-import"),
    path("tokenizers/fetch/", exchange.FetchView.as_view(), name="api-fetch"),
    path("tokenizers/<pk>/export/", exchange.OffersView.as_view(), name="api-exports"),
    path("tokenizers/<pk>/export/<kind>/", exchange.ExportView.as_view(), name="api-export"),
    path("tokenizers/<pk>/definition/", exchange.DefinitionView.as_view(), name="api-definition"),
    *router.urls,
]
