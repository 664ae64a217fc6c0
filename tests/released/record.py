"""Records `snapshot/` from a checkout of a release, once the tests here pass on that release:

    python -m tests.released.record PATH_TO_THE_CHECKOUT

First add the Python names that its docs give to `DOCUMENTED`. Never record to make a test pass.
"""

import inspect
import os
import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import django
from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management import call_command, get_commands
from django.db.models import Model
from django.test import Client
from django.urls import URLResolver, get_resolver

from . import snapshots

DOCUMENTED = [
    "classrooms.models:Shareable",
    "comparisons.lanes:Lane",
    "comparisons.models:ParallelText.objects.visible_to",
    "comparisons.state:comparison_state",
    "lessons.markup.elements:FIGURES.add",
    "lessons.markup.elements:Role",
    "lessons.models:Lesson.objects.visible_to",
    "lessons.questions.question:Asking",
    "lessons.reading.chips:tokens_of",
    "lessons.reading.scene:Scene",
    "lessons.widgets.tools:tool",
    "tokenizers_app.bpe.merges:Training",
    "tokenizers_app.bpe.reference:Step",
    "tokenizers_app.bpe.reference:best_pair",
    "tokenizers_app.bpe.reference:count_chunks",
    "tokenizers_app.bpe.reference:count_pairs",
    "tokenizers_app.bpe.reference:encode",
    "tokenizers_app.bpe.reference:merge",
    "tokenizers_app.bpe.reference:steps",
    "tokenizers_app.bpe.reference:to_chunks",
    "tokenizers_app.bpe.warm:warm_up",
    "tokenizers_app.jobs.handlers:handles",
    "tokenizers_app.jobs.leases:Lease.finishing",
    "tokenizers_app.models:Corpus.objects.visible_to",
    "tokenizers_app.models:Tokenizer.objects.visible_to",
]
# Where the modules are that a page of the docs names without their folder.
STATIC_FOLDERS = {"front-end.md": "comparisons", "measures.md": "measures"}


def record(checkout):
    from . import facts  # it imports the release

    packages = [path.parent for path in checkout.glob("*/apps.py")]
    ours = {package.name for package in packages}
    paths = [path.relative_to(checkout) for each in packages for path in each.rglob("*.py")]
    names = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in paths]
    modules = [import_module(name) for name in names if name != "bpe_site.wsgi"]
    public = [f"{m.__name__}:{name}" for m in modules for name in getattr(m, "__all__", [])]
    models = [model for model in apps.get_models() if package_of(model) in ours]
    commands = [name for name, app in get_commands().items() if app in ours]
    commands += import_module("bpe_site.cli").WITHOUT_DJANGO
    pages = [page for page in addresses(get_resolver()) if not page.startswith("/api/v1/")]
    admin_pages = [page for page in pages if page.startswith("/admin/") and "^" not in page]
    admin_pages += {f"/admin/{model._meta.app_label}/" for model in models}
    client = Client(SERVER_NAME="localhost")
    client.force_login(get_user_model().objects.create_user("admin", role="admin"))
    everything = {
        "api": facts.api(),
        "pages": {page: [] for page in pages if not page.startswith("/admin/")},
        "admin": {page: facts.admin_page(client, page) for page in admin_pages if "(" not in page},
        "commands": {name: facts.command(name) for name in commands},
        "environment": {name: [] for name in variables(checkout)},
        "static": dict(static_files(checkout, facts.exports)),
        "migrations": {
            path.as_posix(): facts.checksum(path.as_posix())
            for path in paths
            if path.match("migrations/0*.py")
        },
        "models": {f"{m.__module__}:{m.__name__}": facts.model(m) for m in models},
        "names": {
            name: interface(resolve_name(name), ours, facts.own_attributes)
            for name in [*public, *DOCUMENTED]
        },
        "modules": {
            m.__name__: definitions(m) for m in modules if ".migrations." not in m.__name__
        },
    }
    for name, subjects in everything.items():
        snapshots.write(name, subjects)


def package_of(thing):
    return thing.__module__.partition(".")[0]


def addresses(resolver, prefix="/"):
    for each in resolver.url_patterns:
        address = prefix + str(each.pattern)
        yield from addresses(each, address) if isinstance(each, URLResolver) else [address]


def variables(checkout):
    for path in [*checkout.glob("bpe_site/settings/*.py"), checkout / "bpe_site/gunicorn.py"]:
        yield from re.findall(r'(?:env\.\w+|environ\.get)\(\s*"(\w+)"', path.read_text("utf-8"))


def static_files(checkout, exports):
    for page, folder in STATIC_FOLDERS.items():
        text = (checkout / "docs" / page).read_text("utf-8")
        for name in re.findall(r"`([\w/-]+\.(?:js|css))`", text):
            path = name if "/" in name else f"{folder}/{name}"
            yield path, [each for each in exports(path) if re.search(rf"\b{each}[(`]", text)]


def definitions(module):
    return [
        name
        for name, thing in vars(module).items()
        if not name.startswith("_") and callable(thing)
        if getattr(thing, "__module__", "") == module.__name__
        and getattr(thing, "__name__", "") == name
    ]


def interface(thing, ours, own_attributes):
    """How a function is called; for a class, also its attributes and how its methods are."""
    if not inspect.isclass(thing):
        return [parameters(thing)] if inspect.isroutine(thing) else []
    classes = [cls for cls in thing.__mro__ if package_of(cls) in ours]
    names = {name for cls in classes for name in own_attributes(cls)}
    facts = [parameters(thing)] if "__init__" in names else []
    if issubclass(thing, Model):  # its fields have their own list, and the rest is Django's
        names -= {name for field in thing._meta.fields for name in (field.name, field.attname)}
        names -= {"Meta", "DoesNotExist", "MultipleObjectsReturned"}
    for name in names:
        if not re.match(r"_|get_(next|previous)_by_|get_\w+_display", name):
            member = getattr(thing, name, None)
            is_method = inspect.isfunction(member) or inspect.ismethod(member)
            facts.append(f".{name}{parameters(member) if is_method else ''}")
    return facts


def parameters(function):
    """As in `(text, merges=...)`. A default may change as long as the result does not."""
    plain = [
        each.replace(
            annotation=each.empty, default=each.empty if each.default is each.empty else ...
        )
        for each in inspect.signature(function).parameters.values()
        if not each.name.startswith("_")
    ]
    return str(inspect.Signature(plain)).replace("Ellipsis", "...")


if __name__ == "__main__":
    release = Path(sys.argv[1]).resolve()
    sys.path[0] = str(release)
    with tempfile.TemporaryDirectory() as data_dir:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="bpe_site.settings", BPE_DATA_DIR=data_dir, DATABASE_URL=""
        )
        django.setup()
        call_command("migrate", verbosity=0)
        record(release)
