from importlib import import_module

from django.apps import AppConfig, apps
from django.db.models import Model
from django.utils.module_loading import autodiscover_modules

from lessons.apps import LessonsConfig


class SiteConfig(AppConfig):
    name = "bpe_site"
    default = True

    def ready(self) -> None:
        # Not in __init__.py, so that the commands that need no Django load no Celery either.
        import_module("bpe_site.celery")
        autodiscover_modules("dependents")  # each app's rules for `bpe_common.deleting`


class LessonsWithOldLabelsConfig(LessonsConfig):
    """Keeps released labels such as `lessons.Assignment` working, in scripts and fixtures."""

    def get_model(self, model_name: str, require_ready: bool = True) -> type[Model]:
        try:
            return super().get_model(model_name, require_ready)
        except LookupError:
            return apps.get_model("coursework", model_name, require_ready)
