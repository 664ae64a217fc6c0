"""The `bpe-classroom` command."""

import os
import sys
from importlib import import_module

WITHOUT_DJANGO = ("train", "encode")
# These may well be the first command that a new site is given.
NEED_TABLES = ("adduser", "fetch-model", "fetch-tokenizer")

USAGE = """\
Usage: bpe-classroom COMMAND [--help]

  serve            Run the whole site.
  adduser          Create an account and print its API token.
  fetch-tokenizer  Download a real model's tokenizer into the site.
  fetch-model      Install GPT-2, to predict tokens with.
  backup           Write the whole site to one file.
  restore          Load such a file.
  train            Train a tokenizer on files, with no site.
  encode           Split text with a tokenizer file, with no site.
  help             List every other command, Django's included.
"""


def main() -> int:
    name = sys.argv[1] if sys.argv[1:] else "--help"
    if name in ("--help", "-h"):
        sys.stdout.write(USAGE)
        return 0
    if name in WITHOUT_DJANGO:
        return import_module(f"bpe_site.commands.{name}").main(sys.argv[2:])
    _manage(name)
    return 0


def _manage(name: str) -> None:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bpe_site.settings")
    try:
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        if name in NEED_TABLES:
            _create_tables_if_new()
        execute_from_command_line(["bpe-classroom", *sys.argv[1:]])
    except (ImproperlyConfigured, OperationalError) as error:
        if "--traceback" in sys.argv:
            raise
        reason = " ".join(str(error).split())
        if isinstance(error, OperationalError):
            reason = f"Cannot use the database {settings.DATABASES['default']['NAME']}: {reason}"
        sys.exit(reason)


def _create_tables_if_new() -> None:
    import django
    from django.core.management import call_command

    from .backups.schema import applied_migrations

    django.setup()
    if not applied_migrations():
        call_command("migrate", interactive=False, verbosity=0)
