"""Python names, by the paths that they had. Where they are defined today does not matter."""

import inspect
from importlib import import_module
from operator import attrgetter

import pytest

from . import facts
from .snapshots import lost, read

# Modules that held nothing public, and are gone with all that was in them.
REMOVED = {"bpe_site.connections", "classrooms.prepared"}
# Functions and classes that were never public and have been given up, as "module:name".
DROPPED = {
    "bpe_site.connections:trust_quiet_connections",
    "classrooms.prepared:Prepared",
    "classrooms.prepared:PreparedForVisitor",
    "comparisons.measures.experiments.families:corpora_of",
    "lessons.answers.terms:sets_terms",
    "comparisons.measures.fairness.layouts:from_lines",
    "comparisons.measures.fairness.layouts:from_table",
    "lessons.coursework.rosters.columns:Columns",
    "lessons.coursework.rosters.columns:cell",
    "lessons.coursework.rosters.columns:columns_of",
    "lessons.coursework.rosters.files:tables_in",
    "tokenizers_app.bpe.kernels.merging:count_byte_pairs",
    "tokenizers_app.bpe.kernels.merging:list_byte_pairs",
    "tokenizers_app.readers.archives:open_tar",
    "tokenizers_app.readers.archives:spooled",
    "tokenizers_app.readers.columns:choose_column",
    "tokenizers_app.readers.columns:previews",
    "tokenizers_app.readers.delimited:Dialect",
    "tokenizers_app.readers.docx:main_part",
    "tokenizers_app.readers.docx:read_docx",
    "tokenizers_app.readers.encodings:Encoding",
    "tokenizers_app.readers.encodings:NotText",
    "tokenizers_app.readers.epub:read_epub",
    "tokenizers_app.readers.html:read_html",
    "tokenizers_app.readers.markup:Event",
    "tokenizers_app.readers.markup:html_events",
    "tokenizers_app.readers.markup:outside",
    "tokenizers_app.readers.markup:without_entities",
    "tokenizers_app.readers.markup:xml_events",
    "tokenizers_app.readers.odt:read_odt",
    "tokenizers_app.readers.package:Package",
    "tokenizers_app.readers.package:resolve",
    "tokenizers_app.readers.streams:first_rows",
    "tokenizers_app.readers.table:header_index",
    "tokenizers_app.readers.table:read_table",
    "tokenizers_app.readers.unwanted:about_old_office",
    "tokenizers_app.readers.xlsx:read_xlsx",
    "tokenizers_app.readers.zipped:read_package",
}


def find(name):
    module, _, attribute = name.partition(":")
    try:
        return attrgetter(attribute)(import_module(module))
    except (ImportError, AttributeError):
        return None


def imports_both_ways(path):
    package, _, name = path.rpartition(".")
    try:
        taken = getattr(__import__(package, fromlist=[name]), name) if package else __import__(name)
        return inspect.ismodule(taken) and inspect.ismodule(import_module(path))
    except (ImportError, AttributeError):
        return False


def takes_the_same_calls(function, released):
    """Whether every call that fits the `released` parameters, such as "(a, b=...)", still fits."""
    old = inspect.signature(eval(f"lambda {released[1:-1]}: None")).parameters.values()
    new = inspect.signature(function)
    by_name = [each for each in old if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)]
    by_place = [each.name for each in old if each.kind <= each.POSITIONAL_OR_KEYWORD]
    open_ended = {each.kind for each in old} & {
        inspect.Parameter.VAR_POSITIONAL,
        inspect.Parameter.VAR_KEYWORD,
    }
    try:
        new.bind_partial(*by_place)
        new.bind(**{each.name: None for each in by_name})
        new.bind(**{each.name: None for each in by_name if each.default is each.empty})
    except TypeError:
        return False
    in_order = list(new.parameters)[: len(by_place)] == by_place
    return in_order and open_ended <= {each.kind for each in new.parameters.values()}


def still_has(thing, fact):
    """A fact is "(parameters)", ".attribute" or ".method(parameters)"."""
    name, bracket, rest = fact.removeprefix(".").partition("(")
    if not bracket:
        return hasattr(thing, name) or any(name in facts.own_attributes(c) for c in thing.__mro__)
    function = getattr(thing, name, None) if name else thing
    return callable(function) and takes_the_same_calls(function, bracket + rest)


def test_every_module_imports_by_its_old_path():
    assert {path for path in read("modules") if not imports_both_ways(path)} == REMOVED


def test_public_names_keep_their_parameters_methods_and_attributes():
    released = read("names")
    today = {
        name: [fact for fact in released[name] if still_has(thing, fact)]
        for name in released
        if (thing := find(name)) is not None
    }
    assert lost(released, today) == []


def test_models_keep_their_paths_tables_and_fields():
    released = read("models")
    today = {name: facts.model(model) for name in released if (model := find(name))}
    assert lost(released, today) == []


def test_no_function_or_class_leaves_its_old_module_unnoticed():
    names = [f"{module}:{name}" for module, defined in read("modules").items() for name in defined]
    assert {name for name in names if find(name) is None} == DROPPED


@pytest.mark.parametrize(
    ("function", "fits"),
    [
        (lambda a, b=1, more=2, *, c=3: None, True),
        (lambda a, renamed=1, *, c=3: None, False),
        (lambda a, between=2, b=1, *, c=3: None, False),
        (lambda a, b, *, c=3: None, False),
        (lambda a, *, b=1, c=3: None, False),
        (lambda a, b=1, *, c=3, needed: None, False),
        (lambda a, b=1: None, False),
    ],
)
def test_a_function_may_gain_only_optional_parameters_at_its_end(function, fits):
    assert takes_the_same_calls(function, "(a, b=..., *, c=...)") is fits
