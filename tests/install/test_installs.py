"""Each way to install, into an empty environment, used from outside the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.install

SOLVE = "import sudoku_core as s; print(s.Session(s.generate(1)).view().feedback, s.engine_name())"


def run(*command, **options):
    result = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, check=False, **options
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


class Environment:
    def __init__(self, folder):
        self.folder = folder
        run(sys.executable, "-m", "venv", "--without-pip", folder)

    def install(self, *what, **variables):
        pip = (sys.executable, "-m", "pip", "--python", self.folder / "bin/python")
        run(*pip, "install", "--no-compile", *what, env={**os.environ, **variables})

    def run(self, program, *arguments):
        return run(self.folder / "bin" / program, *arguments, cwd=self.folder)

    @property
    def packages(self):
        return {path.name.split("-")[0] for path in self.folder.glob("lib/*/*/*.dist-info")}

    @property
    def commands(self):
        return {path.name for path in self.folder.glob("bin/sudoku*")}


@pytest.fixture
def empty(tmp_path):
    return Environment(tmp_path / "environment")


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "clone"
    built = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "*.so")
    return shutil.copytree(ROOT, folder, ignore=built)


def test_the_core_alone_needs_no_compiler_and_only_attrs_and_pluggy(empty, clone):
    empty.install(clone / "packages/sudoku-core", CC="false")
    assert empty.packages - {"typing_extensions"} == {"attrs", "pluggy", "sudoku_core"}
    assert empty.run("python", "-c", SOLVE).split()[:2] == ["per-move-validity", "python"]


@pytest.mark.parametrize(
    ("frontend", "command", "other"), [("cli", "sudoku", "gui"), ("gui", "sudoku-gui", "cli")]
)
def test_the_core_with_one_frontend(empty, clone, frontend, command, other):
    empty.install(clone / "packages/sudoku-core", clone / f"packages/sudoku-{frontend}")
    assert empty.commands == {command}
    assert f"sudoku_{other}" not in empty.packages
    assert "engine: c-" in empty.run(command, "--version")
    every_module = (
        f"import importlib, pkgutil, sudoku_{frontend} as top, reportlab, pymupdf_fonts\n"
        "for module in pkgutil.walk_packages(top.__path__, top.__name__ + '.'):\n"
        "    print(importlib.import_module(module.name))"
    )
    assert f"sudoku_{frontend}.app" in empty.run("python", "-c", every_module)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_bundle_gives_both_commands(empty, clone, tmp_path, source):
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, clone)
        (target,) = tmp_path.glob("sudoku_suite-*-abi3-*.whl")
        shutil.rmtree(clone)
    else:
        git = ("git", "-C", clone, "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
            run(*git, *words)
        target = f"git+{clone.as_uri()}"
    empty.install(target)
    assert empty.commands == {"sudoku", "sudoku-gui"}
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    for command in empty.commands:
        assert f"{version.split('+')[0]}, engine: c-" in empty.run(command, "--version")
    empty.run("sudoku", "print", "-n", 1, "-o", "one.pdf")
    assert (empty.folder / "one.pdf").read_bytes().startswith(b"%PDF")
    assert len(list(empty.folder.glob("lib/*/*/sudoku_*/py.typed"))) == 3
