"""All that a program can be written against, a line for each thing. A later release may only add lines."""

import argparse
import ast
import inspect
import re
from pkgutil import resolve_name

import lxml.html
from django.core.management import get_commands, load_command_class
from django.template import engines
from django.test import Client
from pydantic import BaseModel

from tests.support.installation import ROOT
from tests.support.routes import routes

OUR_PACKAGES = ("harvestview", "runs", "schedules")


def of_pages(user):
    """Every route, and the fields of the forms on those pages whose address names no row."""
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    for name, pattern, _ in routes():
        yield f"route /{pattern}"
        if not (name.startswith(("admin:", "api:")) or "<" in pattern):
            reply = client.get(f"/{pattern}")
            if reply.status_code == 200 and reply["Content-Type"].startswith("text/html"):
                fields = lxml.html.fromstring(reply.content).cssselect("main input, main select, main textarea")
                yield from (f"page /{pattern} takes {field.name}" for field in fields if field.name)


def of_the_api():
    document = Client(SERVER_NAME="localhost").get("/openapi.json").json()

    def fields(schema, path, seen=()):
        if reference := schema.get("$ref"):
            if reference not in seen:
                found = document["components"]["schemas"][reference.rpartition("/")[2]]
                yield from fields(found, path, (*seen, reference))
            return
        yield from (f"{path} = {choice}" for choice in schema.get("enum", ()))
        for name, inner in schema.get("properties", {}).items():
            yield f"{path}.{name}"
            yield from fields(inner, f"{path}.{name}", seen)
        for inner in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *filter(None, [schema.get("items")])):
            yield from fields(inner, path, seen)

    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"api {method.upper()} {path}"
            yield route
            for parameter in operation.get("parameters", ()):
                yield f"{route} ?{parameter['name']}"
                yield from fields(parameter["schema"], f"{route} ?{parameter['name']}")
            for part, body in {"body": operation.get("requestBody", {}), **operation["responses"]}.items():
                for content in body.get("content", {}).values():
                    yield from fields(content.get("schema", {}), f"{route} {part}")


def of_commands():
    def flags(parser, command):
        yield command
        for action in parser._actions:
            if isinstance(action, argparse._SubParsersAction):
                for name, inner in action.choices.items():
                    yield from flags(inner, f"{command} {name}")
                continue
            for flag in action.option_strings or [f"<{action.dest}>"]:
                yield f"{command} {flag}"
                yield from (f"{command} {flag} {choice}" for choice in action.choices or ())

    for name, app in get_commands().items():
        if app.partition(".")[0] in OUR_PACKAGES:
            yield from flags(load_command_class(app, name).create_parser("harvestview", name), f"command {name}")


def of_settings():
    """The manual's list is checked against the code by a test of its own."""
    names = re.findall(r"`((?:HARVESTVIEW|THEHARVESTER)_[A-Z_<>]+)`", (ROOT / "docs/settings.md").read_text())
    yield from (f"variable {name}" for name in names)


def of_templates():
    for library in engines["django"].engine.template_builtins:
        for name, function in (*library.tags.items(), *library.filters.items()):
            if function.__module__.partition(".")[0] in OUR_PACKAGES:
                yield from _with_parameters(f"template {name}", function)


def of_python(names):
    """`names` are dotted paths of modules, or of single things in them."""
    for path in names:
        thing = resolve_name(path)
        for member in _declared(thing) if inspect.ismodule(thing) else [""]:
            yield from _described(f"python {path}.{member}".rstrip("."), getattr(thing, member, thing))


def _declared(module):
    """What a module defines or offers again, without what it merely imports."""
    names = list(getattr(module, "__all__", ()))
    for node in ast.parse(inspect.getsource(module)).body:
        targets = getattr(node, "targets", [getattr(node, "target", None)])
        names += [getattr(node, "name", ""), *(getattr(target, "id", "") for target in targets)]
    return [name for name in names if name and not name.startswith("_") and name != "logger"]


def _described(line, thing):
    yield from _with_parameters(line, thing)
    if inspect.isclass(thing):
        ours = [base for base in thing.__mro__ if base.__module__.partition(".")[0] in OUR_PACKAGES]
        names = {name for base in ours for name in (*vars(base), *vars(base).get("__annotations__", ()))}
        names |= set(thing.model_fields) if issubclass(thing, BaseModel) else set()
        for name in names:
            if not name.startswith("_"):
                yield from _with_parameters(f"{line}.{name}", inspect.getattr_static(thing, name, None))


def _with_parameters(line, thing):
    yield line
    if inspect.isfunction(thing):
        for position, parameter in enumerate(inspect.signature(thing).parameters.values()):
            place = f" at {position}" if parameter.kind == parameter.POSITIONAL_OR_KEYWORD else ""
            yield f"{line}({parameter.name}{place}{'' if parameter.default is parameter.empty else ', optional'})"


def released_names():
    """The first column of the manual's table."""
    section = (ROOT / "docs/architecture.md").read_text().partition("## Released names")[2].partition("\n## ")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    return [name for cell in cells for name in re.findall(r"`((?:harvestview|runs|schedules)\.[\w.]+)`", cell)]


def describe(user):
    parts = (of_pages(user), of_the_api(), of_commands(), of_settings(), of_templates(), of_python(released_names()))
    return sorted({line for part in parts for line in part})
