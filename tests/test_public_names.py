import importlib
import inspect
import pkgutil
import re

import pytest

import sudoku_core
from tests.support import ROOT

SUBPACKAGES = (module for module in pkgutil.iter_modules(sudoku_core.__path__) if module.ispkg)
MODULES = ["sudoku_core", *(f"sudoku_core.{module.name}" for module in SUBPACKAGES)]
PUBLIC = {(module, name) for module in MODULES for name in importlib.import_module(module).__all__}


@pytest.mark.parametrize(
    "folder", ["packages/sudoku-cli/src", "packages/sudoku-gui/src", "examples"]
)
@pytest.mark.parametrize("frontend", ["cli", "gui"])
def test_frontends_name_no_built_in_plugin(frontend):
    names = r"verify-on-complete|per-move-|correct-and-quick"
    paths = (ROOT / f"packages/sudoku-{frontend}/src").rglob("*.py")
    assert [path.name for path in paths if re.search(names, path.read_text(encoding="utf-8"))] == []


def test_every_public_class_and_function_has_a_docstring():
    values = (getattr(importlib.import_module(module), name) for module, name in PUBLIC)
    routines = [value for value in values if inspect.isclass(value) or inspect.isfunction(value)]
    assert [value for value in routines if not value.__doc__] == []
