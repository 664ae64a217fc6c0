"""What an admin's scripts and service files rely on."""

import subprocess
import sys
import tomllib
from pathlib import Path
from pkgutil import resolve_name

from bpe_site import cli
from tests.harness.site import outside_environment

from . import facts
from .snapshots import lost, newly_required, read

CHECKOUT = Path(__file__).parents[2]


def printed_by(code, **variables):
    """In a process of its own, as the settings are read once and `bpe_site.wsgi` tunes Python."""
    environment = outside_environment() | variables
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=environment, cwd=CHECKOUT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_commands_keep_their_flags_and_require_no_more():
    released = read("commands")
    today = {name: facts.command(name) for name in released}
    assert lost(released, today) == []
    assert newly_required(released, today) == []


def test_the_command_keeps_its_name():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    assert resolve_name(project["scripts"]["bpe-classroom"]) is cli.main


def test_every_environment_variable_reaches_a_setting(tmp_path):
    numbers = {name: str(7_654_000 + index) for index, name in enumerate(read("environment"))}
    forms = {
        "BPE_DATA_DIR": str(tmp_path / "{}"),
        "BPE_SITE_URL": "https://{}.example",
        "DATABASE_URL": "postgresql:///{}",
    }
    code = """if True:
        from bpe_site import gunicorn, settings
        print([getattr(settings, name) for name in dir(settings) if name.isupper()])
        print(gunicorn.workers, f"DEBUG={settings.DEBUG}")
    """
    variables = {name: forms.get(name, "{}").format(number) for name, number in numbers.items()}
    printed = printed_by(code, **variables)
    signs = numbers | {"BPE_DEBUG": "DEBUG=True"}
    assert [name for name, sign in signs.items() if sign not in printed] == []


def test_service_files_find_the_application_the_queues_and_the_task(tmp_path):
    code = """if True:
        import inspect
        from celery.app.utils import find_app
        from gunicorn.util import import_app
        from bpe_site import gunicorn

        print(gunicorn.wsgi_app, gunicorn.bind, callable(import_app(gunicorn.wsgi_app)))
        app = find_app("bpe_site.celery")
        app.autodiscover_tasks(force=True)
        inspect.signature(app.tasks["tokenizers_app.work"].run).bind("short")  # as messages do

        from tokenizers_app.models import Queue
        print(app.conf.task_default_queue, Queue.SHORT, Queue.LONG)
    """
    assert printed_by(code, BPE_DATA_DIR=str(tmp_path)).splitlines() == [
        "bpe_site.wsgi 127.0.0.1:8000 True",
        "short short long",
    ]


def test_released_migrations_never_change():
    released = read("migrations")
    assert {path: facts.checksum(path) for path in released} == released
