from django.apps import AppConfig


class TokenizersConfig(AppConfig):
    name = "tokenizers_app"
    verbose_name = "Corpora and tokenizers"

    def ready(self) -> None:
        # Importing these registers their job handlers and signal receivers.
        from .corpora import reading, summary  # noqa: F401
        from .language_models import building  # noqa: F401
        from .runs import training, waiting  # noqa: F401
