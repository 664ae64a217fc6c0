"""What has to happen before a site answers its first request. Doing it again is harmless."""

import threading
from collections.abc import Callable

from django.core.management import call_command

from classrooms.invitations import first_teacher_path
from lessons.course import load_lessons
from tokenizers_app.bpe import warm_up
from tokenizers_app.starters import load_starters

from .backups.upgrades import copy_before_migrating

Say = Callable[[str], object]


def prepare(say: Say) -> None:
    if copy := copy_before_migrating():
        say(f"Upgrading the database. A copy from before is in {copy}")
    call_command("migrate", interactive=False, verbosity=0)
    _compile(say)
    load_starters()
    load_lessons()


def invite_first_teacher(site_url: str, say: Say) -> None:
    if path := first_teacher_path():
        say(f"Create the first teacher's account (the link works once): {site_url}{path}")


def _compile(say: Say) -> None:
    notice = "Compiling the tokenizer engine. This happens once, and can take a minute."
    patience = threading.Timer(3, say, [notice])
    patience.start()
    try:
        warm_up()
    finally:
        patience.cancel()
