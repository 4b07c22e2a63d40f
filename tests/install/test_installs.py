"""Each way to install, into an empty environment, used from outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.install

COMMANDS = {"cli": "sudoku", "gui": "sudoku-gui"}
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
        log = self.folder / "pip.log"
        run(*pip, "install", "--no-compile", "--log", log, *what, env={**os.environ, **variables})
        self.asked_for = set(re.findall(r"to search for versions of ([\w-]+)", log.read_text()))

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


def committed(clone):
    """Make a repository of a folder, and return the git URL of its one commit."""
    git = ("git", "-C", clone, "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*git, *words)
    return f"git+{clone.as_uri()}@{run(*git, 'rev-parse', 'HEAD').strip()}"


def part(clone, frontend, source):
    folder = f"packages/sudoku-{frontend}"
    return f"{committed(clone)}#subdirectory={folder}" if source == "git" else clone / folder


# Compiling is most of an install's time, so CC=false skips it where the engine is not the point.


def test_the_core_alone_needs_no_compiler_and_no_frontends_libraries(empty, clone):
    empty.install(clone / "packages/sudoku-core", CC="false")
    assert empty.packages.isdisjoint({"click", "numpy", "pillow", "reportlab", "textual"})
    assert empty.run("python", "-c", SOLVE).split()[:2] == ["per-move-validity", "python"]


@pytest.mark.parametrize(("frontend", "source"), [("cli", "folder"), ("gui", "git")])
def test_a_frontend_brings_the_core_and_asks_no_index_for_it(empty, clone, frontend, source):
    empty.install(part(clone, frontend, source), CC="false")
    assert empty.commands == {COMMANDS[frontend]}
    assert {name for name in empty.packages if "sudoku" in name} == {
        "sudoku_core",
        f"sudoku_{frontend}",
    }
    assert "attrs" in empty.asked_for
    assert not any("sudoku" in name for name in empty.asked_for)
    # pip may cache the wheel, which must not name a folder that pip has deleted.
    (metadata,) = empty.folder.glob(f"lib/*/*/sudoku_{frontend}-*/METADATA")
    assert clone.as_uri() in metadata.read_text()
    every_module = (
        f"import importlib, pkgutil, sudoku_{frontend} as top, reportlab, pymupdf_fonts\n"
        "for module in pkgutil.walk_packages(top.__path__, top.__name__ + '.'):\n"
        "    print(importlib.import_module(module.name))"
    )
    assert f"sudoku_{frontend}.app" in empty.run("python", "-c", every_module)


@pytest.mark.parametrize(
    ("tool", "frontend", "source"), [("pipx", "gui", "folder"), ("uv tool", "cli", "git")]
)
def test_a_tool_installer_takes_a_frontend(clone, tmp_path, tool, frontend, source):
    pytest.importorskip(tool.split()[0])
    folders = {"PIPX_HOME": "tools", "PIPX_BIN_DIR": "bin", "PIPX_MAN_DIR": "man"}
    folders |= {"UV_TOOL_DIR": "tools", "UV_TOOL_BIN_DIR": "bin"}
    variables = {name: str(tmp_path / folder) for name, folder in folders.items()}
    command = (sys.executable, "-m", *tool.split(), "install", "--python", sys.executable)
    run(*command, part(clone, frontend, source), env={**os.environ, **variables, "CC": "false"})
    shutil.rmtree(clone)
    assert "engine: python" in run(tmp_path / "bin" / COMMANDS[frontend], "--version")


def test_the_core_and_a_frontend_install_by_two_paths(empty, clone):
    empty.install(clone / "packages/sudoku-core", clone / "packages/sudoku-gui", CC="false")
    assert "engine: python" in empty.run("sudoku-gui", "--version")


def test_wheels_built_from_the_sdists_need_no_checkout(empty, clone, tmp_path):
    build = f"from setuptools import build_meta; build_meta.build_sdist({str(tmp_path)!r})"
    for name in ("core", "gui"):
        run(sys.executable, "-c", build, cwd=clone / f"packages/sudoku-{name}")
    shutil.rmtree(clone)
    pip = (sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation")
    run(*pip, "-w", tmp_path, *tmp_path.glob("*.tar.gz"))
    empty.install(*tmp_path.glob("*.whl"))
    assert "engine: c-" in empty.run("sudoku-gui", "--version")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_bundle_gives_both_commands(empty, clone, tmp_path, source):
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, clone)
        (target,) = tmp_path.glob("sudoku_suite-*-abi3-*.whl")
        assert not list(clone.glob("*.egg-info"))  # it would hide the installed entry points
        shutil.rmtree(clone)
    else:
        target = committed(clone)
    empty.install(target, CC="false")
    engine = "c-" if source == "wheel" else "python"
    assert empty.commands == {"sudoku", "sudoku-gui"}
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    for command in empty.commands:
        assert f"{version.split('+')[0]}, engine: {engine}" in empty.run(command, "--version")
    empty.run("sudoku", "print", "-n", 1, "-o", "one.pdf")
    assert (empty.folder / "one.pdf").read_bytes().startswith(b"%PDF")
    assert len(list(empty.folder.glob("lib/*/*/sudoku_*/py.typed"))) == 3
