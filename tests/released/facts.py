"""Describes the running code: the release when recording, and today's code in the tests."""

import argparse
import hashlib
import inspect
import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

from django.contrib.staticfiles import finders
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import resolve
from drf_spectacular.generators import SchemaGenerator

from bpe_site import cli

SAMPLE = "987654"  # stands for every argument of an address, and is no row's id


def api():
    """Fields are spelled out for each route, so the schema's components may be renamed."""
    schema = SchemaGenerator().get_schema(public=True)
    components = schema["components"]["schemas"]
    routes = {"any route": []}
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            routes[f"{path} {method.upper()}"] = facts = list(_request(operation, components))
            for status, response in operation["responses"].items():
                # Every route refuses in the same form, which is listed once.
                answers = facts if status.startswith("2") else routes["any route"]
                answers.append(f"status {status}")
                verb = "gives" if status.startswith("2") else "refuses with"
                for content in response.get("content", {}).values():
                    answers += _fields(verb, "", content["schema"], components)
    return routes


def _request(operation, components):
    for parameter in operation.get("parameters", []):
        if parameter["in"] != "path":
            name = f"?{parameter['name']}"
            yield from _fields("takes", name, parameter["schema"], components)
            if parameter.get("required"):
                yield f"requires {name}"
    for media_type, content in operation.get("requestBody", {}).get("content", {}).items():
        yield f"reads {media_type}"
        yield from _fields("takes", "", content["schema"], components)


def _fields(verb, name, schema, components, within=()):
    def inner(name, schema, *reference):
        return _fields(verb, name, schema, components, (*within, *reference))

    if (reference := schema.get("$ref")) and reference not in within:
        yield from inner(name, components[reference.rpartition("/")[2]], reference)
    for choice in [*schema.get("allOf", []), *schema.get("oneOf", [])]:
        yield from inner(name, choice)
    if name and not {"$ref", "allOf", "oneOf"} & set(schema):
        yield f"{verb} {name}: {schema.get('type', 'any')}"
    if verb == "takes":
        yield from (f"takes {name} = {value!r}" for value in schema.get("enum", []))
        if schema.get("nullable"):
            yield f"takes {name} = null"
    if "items" in schema:
        yield from inner(f"{name}[]", schema["items"])
    if isinstance(schema.get("additionalProperties"), dict):
        yield from inner(f"{name}.*", schema["additionalProperties"])
    for key, field in schema.get("properties", {}).items():
        path = f"{name}.{key}".removeprefix(".")
        yield from inner(path, field)
        if verb == "takes" and key in schema.get("required", []):
            yield f"requires {path}"


def filled(address):
    return re.sub(r"<.*?>", SAMPLE, address)


def admin_page(client, address):
    """The status in which a visit ends, and the models' pages that it reaches on the way."""
    response = client.get(filled(address), follow=True)
    facts = [f"status {response.status_code}"]
    for url in [filled(address), *(url for url, _ in response.redirect_chain)]:
        match = resolve(urlsplit(url).path)
        if match.url_name and (admin := getattr(match.func, "model_admin", None)):
            facts.append(f"reaches {match.url_name.split('_')[-1]} of {admin.opts.db_table}")
    return facts


def command(name):
    """The arguments of a `bpe-classroom` command, without those that Django gives to each."""
    common = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    actions = [action for action in _parser(name)._actions if action.dest not in common]
    positional = [action for action in actions if not action.option_strings]
    facts = []
    for action in actions:
        for flag in action.option_strings or [f"argument {positional.index(action) + 1}"]:
            facts.append(f"takes {flag}" + (" alone" if action.nargs == 0 else ""))
            facts += [f"takes {flag} = {choice}" for choice in action.choices or []]
            if action.nargs in ("*", "+") or isinstance(action, argparse._AppendAction):
                facts.append(f"takes {flag} many times")
            if action.required and action.nargs != "*":
                facts.append(f"requires {flag}")
    return facts


def _parser(name):
    if app := get_commands().get(name):
        return load_command_class(app, name).create_parser("bpe-classroom", name)
    with (
        mock.patch("sys.argv", ["bpe-classroom", name, "--help"]),
        mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as print_help,
        suppress(SystemExit),
    ):
        cli.main()
    return print_help.call_args.args[0]


def exports(static_path):
    source = Path(finders.find(static_path)).read_text("utf-8")
    listed = " ".join(re.findall(r"^export \{(.*?)\}", source, re.M | re.S))
    declared = re.findall(r"^export (?:async )?(?:function\*?|class|const|let) (\w+)", source, re.M)
    return declared + re.findall(r"\w+", listed)


def checksum(path):
    package, _, rest = path.partition("/")
    data = files(package).joinpath(rest).read_bytes()
    return [f"sha256 {hashlib.sha256(data).hexdigest()}"]


def model(cls):
    fields = [*cls._meta.concrete_fields, *cls._meta.many_to_many]
    return [f"table {cls._meta.db_table}", *(f"field {field.name}" for field in fields)]


def own_attributes(cls):
    """What a class itself defines, including what its methods set on `self`."""
    names = {*vars(cls), *inspect.get_annotations(cls)}
    for member in vars(cls).values():
        if inspect.isfunction(member):
            with suppress(OSError):  # a dataclass's methods have no source
                source = inspect.getsource(member)
                names.update(re.findall(r"\bself\.(\w+)(?=[\w., ]*(?::.+)? = )", source))
    return names
