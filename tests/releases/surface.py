"""Lists all that a program can rely on, as lines of the form ``name: fact | fact``.

An argument reads ``2:limit=5`` if it has a position, ``limit=5`` if it is given only by name, and
``2:limit/`` if only by position.
"""

import dataclasses
import dis
import enum
import inspect
import pkgutil
import re
from collections.abc import Mapping, Sequence

import click

import prunekit
from prunekit import tables
from prunekit.cli._main import _prunekit

REQUIRED = " required"
BASES = (Sequence, Mapping, enum.IntEnum, str, tuple)
PROTOCOLS = "array bool call contains enter eq getitem hash iter len lt mul repr_svg str"


def surface(checkout):
    """That of the imported package, and of the pyproject.toml and prunekit.h in ``checkout``."""
    entries = [
        *_project((checkout / "pyproject.toml").read_text(encoding="utf-8")),
        *_c((checkout / "cpp/include/prunekit.h").read_text(encoding="utf-8")),
        *_command(_prunekit, "prunekit"),
        *_module(prunekit),
        ("tables", sorted(table.name for table in tables.info())),
    ]
    for module in pkgutil.iter_modules(prunekit.__path__):
        if not module.name.startswith("_"):
            # The star also imports the modules that `__all__` names.
            entries += _module(__import__(f"prunekit.{module.name}", fromlist=["*"]))
    return "".join(f"{name}: {' | '.join(facts)}\n" for name, facts in sorted(entries))


def breaks(released, today):
    """What a program written against the released surface would miss or lack today."""
    now = _parse(today)
    found = []
    for name, facts in _parse(released).items():
        if name not in now:
            found.append(f"{name} is gone")
            continue
        lost = [fact for fact in facts if fact not in now[name]]
        added = [fact for fact in now[name] if fact not in facts]
        if lost or any(fact.endswith(REQUIRED) for fact in added):
            found.append(f"{name} lost {lost} and gained {added}")
    return found


def _parse(text):
    lines = (line.split(": ", 1) for line in text.splitlines())
    return {name: facts.split(" | ") for name, facts in lines}


def _project(toml):
    # Python 3.10 has no reader of TOML.
    for name, title in (("extras", "optional-dependencies"), ("scripts", "scripts")):
        section = toml.partition(f"[project.{title}]")[2].partition("\n[")[0]
        yield name, sorted(re.findall(r"^([\w-]+) =", section, flags=re.MULTILINE))


def _module(module):
    for short_name in module.__all__:
        name, value = f"{module.__name__}.{short_name}", getattr(module, short_name)
        if inspect.ismodule(value):
            yield from _module(value)
        elif inspect.isclass(value):
            yield from _class(name, value)
        elif callable(value):
            yield name, ["function", *_arguments(value)]
        else:
            yield name, ["text" if short_name == "__version__" else f"= {_shown(value)}"]


def _class(name, cls):
    # What comes from Python's own classes differs between its versions, so only the base is held.
    own = [base for base in cls.__mro__ if base.__module__.startswith("prunekit")]
    members = {key: value for base in reversed(own) for key, value in vars(base).items()}
    bases = [base for base in cls.__mro__[1:] if issubclass(cls, Exception) or base in BASES]
    facts = ["class", *(f"is {base.__name__}" for base in bases if base not in Exception.__mro__)]
    if issubclass(cls, enum.Enum):
        yield name, [*facts, *(f"{key}={each.value}" for key, each in cls.__members__.items())]
        return
    for protocol in PROTOCOLS.split():
        if members.get(f"__{protocol}__") or members.get(f"_{protocol}_"):
            facts.append(f"has {protocol}")
    attributes = set()
    if dataclasses.is_dataclass(cls):
        facts.append("dataclass")
        attributes = {field.name for field in dataclasses.fields(cls)}
    if "__init__" in members:
        steps = dis.get_instructions(members["__init__"])
        attributes |= {step.argval for step in steps if step.opname == "STORE_ATTR"}
    if "__init__" in members or "__new__" in members:
        facts += _arguments(cls)
    # A task is its settings. Its methods are how the runner drives it, and take private types.
    for key, value in {} if name.startswith("prunekit.jobs.") else members.items():
        if key.startswith("_") or key in attributes:
            continue
        if isinstance(value, classmethod | staticmethod):
            yield f"{name}.{key}", ["class method", *_arguments(getattr(cls, key))]
        elif inspect.isfunction(value):
            yield f"{name}.{key}", ["method", *_arguments(value.__get__(cls))]
        else:
            attributes.add(key)
    yield name, [*facts, *(f".{key}" for key in sorted(attributes) if not key.startswith("_"))]


def _arguments(function):
    for position, each in enumerate(inspect.signature(function).parameters.values(), 1):
        if each.name.startswith("_"):
            continue
        if each.kind == each.VAR_POSITIONAL:
            yield f"{position}:*"
        elif each.kind == each.VAR_KEYWORD:
            yield "**"
        else:
            place = "" if each.kind == each.KEYWORD_ONLY else f"{position}:"
            name = each.name + "/" * (each.kind == each.POSITIONAL_ONLY)
            default = REQUIRED if each.default is each.empty else f"={_shown(each.default)}"
            yield place + name + default


def _shown(value):
    return "a function" if inspect.isroutine(value) else repr(value)


def _command(command, name, parent=None):
    context = click.Context(command, parent, **command.context_settings)
    facts = ["command"]
    position = 0
    for parameter in command.get_params(context):
        if isinstance(parameter, click.Argument):
            position += 1
            label, flags = f"argument {position}", []
        else:
            label, flags = max(parameter.opts, key=len), parameter.opts + parameter.secondary_opts
        if parameter.required:
            facts.append(label + REQUIRED)
        yield f"{name} {label}", [*sorted(flags), *_parameter(parameter.to_info_dict())]
    yield name, facts
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from _command(command.get_command(context, child), f"{name} {child}", context)


def _parameter(info):
    kind = info["type"]
    if info.get("is_flag"):
        yield "flag, on" if info["default"] is True else "flag"
        return
    yield kind["name"]
    yield "any number of values" if info["nargs"] < 0 else f"takes {info['nargs']}"
    yield f"default {info['default']!r}"
    yield from (f"choice {choice}" for choice in kind.get("choices", ()))
    if kind.get("case_sensitive") is False:
        yield "any case"
    if info["multiple"]:
        yield "repeats"


def _c(header):
    """A struct is one fact, since a caller's memory has no room for a new field."""
    code = re.sub(r"/\*.*?\*/|//[^\n]*", "", header, flags=re.DOTALL)
    for pattern in (
        r"#define (PRUNEKIT_\w+) +(\d.*)",
        r"(PRUNEKIT_\w+) (= \w+)",
        r"typedef struct (\w+) (\{[^}]*\} \w+)",
    ):
        for name, text in re.findall(pattern, code):
            yield f"C {name}", [" ".join(text.split())]
    for pattern in (r"^(typedef [\w ]+ (\w+));", r"^PRUNEKIT_API ([^;(]*?(\w+)\([^;]*);"):
        for text, name in re.findall(pattern, code, flags=re.MULTILINE):
            yield f"C {name}", [" ".join(text.split()).replace("( ", "(")]
