from typing import Any

from django.core.management import BaseCommand

from bpe_common.processes import exit_on_signals
from bpe_site.scheduler import run_scheduler


class Command(BaseCommand):
    help = "Put interrupted jobs back in the queue and tidy up, until stopped. `serve` does this."

    def handle(self, *args: Any, **options: Any) -> None:
        exit_on_signals()
        run_scheduler()
