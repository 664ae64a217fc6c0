from django.apps import AppConfig


class ComparisonsConfig(AppConfig):
    name = "comparisons"

    def ready(self) -> None:
        from .measures.experiments import scores  # noqa: F401 - registers its job
        from .measures.report_card import measuring  # noqa: F401 - registers its job
