from django.urls import include, path

from .corpora import file_views
from .corpora import views as corpora
from .exchange import views as exchange
from .language_models import install_page
from .runs import views as runs
from .tokenizers import views as tokenizers

corpora_routes = [
    path("", corpora.corpora, name="corpora"),
    path("new/", corpora.new_corpus, name="new-corpus"),
    path("<pk>/", corpora.corpus, name="corpus"),
    path("<pk>/status/", corpora.status, name="corpus-status"),
    path("<pk>/download/", corpora.download, name="download-corpus"),
    path("<pk>/edit/", corpora.edit_corpus, name="edit-corpus"),
    path("<pk>/delete/", corpora.delete_corpus, name="delete-corpus"),
    path("<pk>/add/", file_views.add_files, name="add-to-corpus"),
    path("<pk>/tidy/", file_views.tidy, name="tidy-corpus"),
    path("<pk>/documents/<document_id>/", file_views.document, name="document"),
    path("<pk>/files/<file_id>/", file_views.reading_options, name="corpus-file"),
    path("<pk>/files/<file_id>/remove/", file_views.remove_file, name="remove-corpus-file"),
]
runs_routes = [
    path("", runs.runs, name="runs"),
    path("new/", runs.new_run, name="new-run"),
    path("<pk>/", runs.run, name="run"),
    path("<pk>/status/", runs.run_status, name="run-status"),
    path("<pk>/cancel/", runs.cancel, name="cancel-run"),
    path("<pk>/retry/", runs.retry, name="retry-run"),
]
exchange_routes = [
    path("import/", exchange.import_page, name="import-tokenizer"),
    path("fetch/", exchange.fetch, name="fetch-tokenizer"),
]
tokenizers_routes = [
    path("", tokenizers.tokenizers, name="tokenizers"),
    path("<pk>/", tokenizers.tokenizer, name="tokenizer"),
    path("<pk>/chat/", tokenizers.chat, name="tokenizer-chat"),
    path("<pk>/edit/", tokenizers.edit_tokenizer, name="edit-tokenizer"),
    path("<pk>/delete/", tokenizers.delete_tokenizer, name="delete-tokenizer"),
]

urlpatterns = [
    path("corpora/", include(corpora_routes)),
    path("runs/", include(runs_routes)),
    path("tokenizers/", include(exchange_routes + tokenizers_routes)),
    path("gpt2/", install_page.install, name="install-gpt2"),
]
