from django.apps import AppConfig


class ComparisonsConfig(AppConfig):
    name = "comparisons"

    def ready(self) -> None:
        from .measures.experiments import kept_bits, scores  # noqa: F401 - each registers a job
        from .measures.report_card import measuring  # noqa: F401 - registers its job
