import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from bpe_site.backups.restoring import has_accounts, restore


class Command(BaseCommand):
    help = "Load a backup into the database, SQLite or PostgreSQL. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="go ahead even if this site has accounts"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if has_accounts() and not replace:
            raise CommandError(
                "This site has accounts, and restoring would erase them and their work. "
                "Pass --replace if that is what you want."
            )
        try:
            rows = restore(file)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        self.stdout.write(f"Restored {rows:,} rows from {file}")
        key_file = settings.BPE_SECRET_KEY_FILE
        if os.environ.get("BPE_SECRET_KEY", "") not in ("", key_file.read_text()):
            self.stdout.write(
                f"The backup's secret key is now in {key_file}. Set BPE_SECRET_KEY to it, or "
                "everyone will have to sign in again and unused sign-in slips will not work."
            )
