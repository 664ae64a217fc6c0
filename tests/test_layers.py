"""No app leans on a higher one in the ways that import-linter cannot see."""

import re
import tomllib
from functools import cache
from typing import get_args

import pytest
from django.urls import Resolver404, URLResolver, get_resolver, resolve

from bpe_common.links import RouteAbove
from tests.harness.site import CHECKOUT

CONTRACTS = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["tool"]["importlinter"]
LAYERS = CONTRACTS["contracts"][0]["layers"][::-1]  # the lowest first

ROUTE = re.compile(r"""(?:\{% (?:url|class_tab) |reverse(?:_lazy)?\(|redirect\(|to=)["']([\w-]+)""")
ADDRESS = re.compile(r"""["'`](/[a-z][\w/-]*)""")
FILE = re.compile(r"""["'](?:\.\./)?([\w/-]+\.(?:html|js|css|svg))["']""")
MODULE = re.compile(r"""["'](\w+)\.\w[\w.]*["']""")
TAGS = re.compile(r"\{% load ([\w ]+) %\}")
ROUTE_ABOVE = re.compile(r"""url_above[ (]["']([\w-]+)""")


def files_of(app):
    """Without the table of old paths and the released migration, which say where things were."""
    folders = [CHECKOUT / app, CHECKOUT / "templates" / app]
    paths = [path for folder in folders for path in folder.rglob("*")]
    history = [CHECKOUT / "bpe_common/moved.py", CHECKOUT / "lessons/migrations/0001_initial.py"]
    return [p for p in paths if p.suffix in (".py", ".html", ".js", ".css") and p not in history]


def served_by(patterns, app="bpe_site"):
    for each in patterns:
        if not isinstance(each, URLResolver):
            yield each.name, app
        elif not each.namespace:  # the admin's are Django's own
            inner = each.urlconf_name.__name__ if hasattr(each.urlconf_name, "__name__") else app
            yield from served_by(each.url_patterns, inner.partition(".")[0])


@cache
def route_owners():
    return dict(served_by(get_resolver().url_patterns))


def address_owner(address):
    try:
        return route_owners().get(resolve(address).view_name)
    except Resolver404:
        return None


def file_owner(name):
    """`site/` holds the frame of every page, as `base.html` does, and so is open to all."""
    if (CHECKOUT / "templates" / name).exists():
        return name.partition("/")[0]
    holders = (app for app in LAYERS if (CHECKOUT / app / "static" / name).exists())
    return None if name.startswith("site/") else next(holders, None)


def tags_owner(name):
    return next((a for a in LAYERS if (CHECKOUT / a / f"templatetags/{name}.py").exists()), None)


def leanings(text, app):
    """What the text names that belongs to an app above `app`."""
    named = [(name, route_owners().get(name)) for name in ROUTE.findall(text)]
    named += [(address, address_owner(address)) for address in ADDRESS.findall(text)]
    named += [(name, file_owner(name)) for name in FILE.findall(text)]
    named += [(name, name) for name in MODULE.findall(text)]
    named += [(name, tags_owner(name)) for names in TAGS.findall(text) for name in names.split()]
    return [name for name, owner in named if owner in LAYERS[LAYERS.index(app) + 1 :]]


@pytest.mark.parametrize("app", LAYERS[:-1])
def test_an_app_names_no_route_template_file_or_module_of_a_higher_one(app):
    found = {path: leanings(path.read_text(encoding="utf-8"), app) for path in files_of(app)}
    assert found
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "text",
    [
        'reverse("gradebook", args=[pk])',
        "{% url 'class-roster' classroom.pk %}",
        '<a href="/classes/">',
        'get("/api/v1/due/")',
        '{% include "coursework/banner.html" %}',
        "{% static 'coursework/coursework.css' %}",
        'import_module("coursework.hooks")',
    ],
)
def test_each_way_of_leaning_is_seen(text):
    assert leanings(text, "lessons")
    assert not leanings(text, "coursework")


def test_the_links_that_lead_upward_are_exactly_those_declared():
    used = {
        (route, app)
        for app in LAYERS
        for path in files_of(app)
        for route in ROUTE_ABOVE.findall(path.read_text(encoding="utf-8"))
    }
    assert {route for route, _ in used} == set(get_args(RouteAbove))
    assert all(LAYERS.index(route_owners()[route]) > LAYERS.index(app) for route, app in used)
