from django.apps import AppConfig


class CourseworkConfig(AppConfig):
    name = "coursework"

    def ready(self) -> None:
        from . import hooks  # noqa: F401 - connects its signal receivers
