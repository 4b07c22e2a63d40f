import tomllib

import sudoku_core
from tests.support import ROOT


def project(folder):
    tables = tomllib.loads((ROOT / folder / "pyproject.toml").read_text())
    return tables["project"] | tables["tool"].get("sudoku", {})


BUNDLE = project(".")
PARTS = CORE, CLI, GUI = [project(f"packages/sudoku-{name}") for name in ("core", "cli", "gui")]


def test_the_bundle_needs_what_its_parts_need():
    needs = {need for part in PARTS for need in part["dependencies"]}
    needs |= {*CORE["optional-dependencies"]["pdf"]}
    assert set(BUNDLE["dependencies"]) == needs


def test_all_offer_the_same_extra_for_pictures():
    extras = [part["optional-dependencies"]["pictures"] for part in PARTS]
    assert extras == [BUNDLE["optional-dependencies"]["pictures"]] * 3


def test_the_bundle_has_its_parts_entry_points():
    assert BUNDLE["scripts"] == CLI["scripts"]
    assert BUNDLE["gui-scripts"] == GUI["gui-scripts"]
    assert BUNDLE["entry-points"] == CORE["entry-points"]


def test_all_share_one_version_that_no_index_can_hold():
    assert {part["version"] for part in (BUNDLE, *PARTS)} == {f"{sudoku_core.__version__}+src"}


def test_the_frontends_require_the_core_in_one_way():
    cli, gui = (ROOT / f"packages/sudoku-{name}/setup.py" for name in ("cli", "gui"))
    assert cli.read_text() == gui.read_text()
