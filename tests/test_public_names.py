import importlib
import inspect
import pkgutil
import re

import pytest

import sudoku_core
from tests.support import ROOT

SUBPACKAGES = (module for module in pkgutil.iter_modules(sudoku_core.__path__) if module.ispkg)
MODULES = ["sudoku_core", *(f"sudoku_core.{module.name}" for module in SUBPACKAGES)]


@pytest.mark.parametrize("frontend", ["cli", "gui"])
def test_frontends_name_no_built_in_plugin(frontend):
    names = r"verify-on-complete|per-move-|correct-and-quick"
    paths = (ROOT / f"packages/sudoku-{frontend}/src").rglob("*.py")
    assert [path.name for path in paths if re.search(names, path.read_text(encoding="utf-8"))] == []


def test_every_public_class_and_function_has_a_docstring():
    modules = map(importlib.import_module, MODULES)
    values = (getattr(own, name) for own in modules for name in getattr(own, "__all__", ()))
    values = [*values, *vars(sudoku_core.rules).values()]
    routines = [value for value in values if inspect.isclass(value) or inspect.isfunction(value)]
    assert [value for value in routines if not value.__doc__] == []
