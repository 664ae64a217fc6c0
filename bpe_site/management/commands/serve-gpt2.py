import math
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from bpe_common.processes import exit_on_signals
from bpe_site.serving import web


class Command(BaseCommand):
    help = (
        "Answer GPT-2's requests behind nginx, so that a class that waits for it holds none of "
        "gunicorn's processes. `serve` does not need this."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="where nginx looks (127.0.0.1)")
        parser.add_argument("--port", type=int, default=8001, help="where nginx looks (8001)")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        exit_on_signals()
        # GPT-2's own line refuses whoever asks too much, where an overload refuses anyone.
        settings.BPE_RUSH_SECONDS = math.inf
        with web.listen(host, port) as listener:
            web.run_web_server(listener)
