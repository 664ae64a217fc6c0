from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from bpe_site.backups.saving import back_up


class Command(BaseCommand):
    help = "Write the whole site to one file. The site can go on running meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, nargs="?", default=Path(), help="a file, or a folder to put one in"
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.is_dir():
            file /= f"bpe-classroom-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
        if file.resolve() == Path(settings.DATABASES["default"]["NAME"]).resolve():
            raise CommandError(f"{file} is the site's own database. Choose another name.")
        try:
            rows = back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Saved {rows:,} rows to {file}")
