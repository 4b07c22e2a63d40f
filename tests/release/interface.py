"""The public names with their members and arguments, and the commands' flags."""

import contextlib
import enum
import importlib
import inspect
import io
import re
from collections.abc import Mapping

import click

PARTS = "formats generating logic play plugins printing session solving storage"
MODULES = ["sudoku_core", "sudoku_cli", "sudoku_gui", *(f"sudoku_core.{p}" for p in PARTS.split())]
PLAIN = (str, int, float, type(None))


def arguments(call):
    """Return the name, kind and default of each argument. A required one has the default ''."""
    try:
        parameters = inspect.signature(call).parameters.values()
    except ValueError:  # An error that takes what `Exception` takes.
        return []

    def default(value):
        if value is inspect.Parameter.empty:
            return ""
        return repr(value) if type(value) in (*PLAIN, bool) else "..."

    return [[p.name, p.kind.name, default(p.default)] for p in parameters if p.name[0] != "_"]


def members(cls):
    """Return the public methods, properties and fields that the project's own classes declare."""
    own = [base for base in cls.__mro__ if base.__module__.startswith("sudoku_")]
    found = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    special = {"__getitem__", "__iter__", "__len__", "_repr_svg_"}
    return sorted(name for name in found if name[0] != "_" or name in special)


def describe(value):
    if isinstance(value, enum.EnumType):
        return {"members": members(value), "items": [[m.name, m.value] for m in value]}
    if inspect.isclass(value):
        facts = {"members": members(value), "bases": [base.__name__ for base in value.__mro__]}
        facts["bases"] = [name for name in facts["bases"] if name.endswith(("Error", "tuple"))]
        is_protocol = getattr(value, "_is_protocol", False)
        return facts if is_protocol else {**facts, "arguments": arguments(value)}
    if inspect.isroutine(value):
        return {"arguments": arguments(value)}
    if isinstance(value, Mapping | tuple):
        return {"items": list(value)}
    return {"value": value} if isinstance(value, PLAIN) else {}


def names():
    found = {}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            found[path] = describe(value)
            for member in found[path].get("members", ()):
                method = getattr(value, member, None)
                if inspect.isroutine(method) and callable(method):
                    found[f"{path}.{member}"] = describe(method)
    return found


def flags():
    """Return whether each flag takes a value, and the choices that it lists."""
    import sudoku_gui
    from sudoku_cli.app import sudoku

    found, context = {}, click.Context(sudoku)
    for name in sudoku.list_commands(context):
        for option in sudoku.get_command(context, name).params:
            if isinstance(option, click.Option):
                choices = [str(choice) for choice in getattr(option.type, "choices", ())]
                for flag in (*option.opts, *option.secondary_opts):
                    found[f"sudoku {name} {flag}"] = {"switch": option.is_flag, "choices": choices}
    with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.suppress(SystemExit):
        sudoku_gui.main(["--help"])
    return found | {f"sudoku-gui {flag}": {} for flag in re.findall(r"--[a-z-]+", text.getvalue())}
