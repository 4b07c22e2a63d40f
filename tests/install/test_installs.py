"""Each way to install, into an empty environment, used from outside the checkout.

Compiling is most of an install's time, so only the wheels have the C engine, unoptimised. Other
people's packages come from uv's cache, which is quick, even where pip is what is tested.
"""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.install

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PROJECT, BUILD_TOOLS = PYPROJECT["project"], PYPROJECT["build-system"]["requires"]
UV = (sys.executable, "-m", "uv")
OLDEST_PIP = "pip==23.2.1"  # which comes with Python 3.11
COMMANDS = {"core": set(), "cli": {"sudoku"}, "gui": {"sudoku-gui"}}
COMMANDS["suite"] = {"sudoku", "sudoku-gui"}
PLAY = "import sudoku_core as s; print(s.Session(s.generate(1)).view().feedback, s.engine_name())"
NO_COMPILER = {"CC": "false"}


def run(*command, cwd=None, **variables):
    words, env = list(map(str, command)), os.environ | variables
    result = subprocess.run(words, capture_output=True, text=True, cwd=cwd, env=env, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


class Environment:
    def __init__(self, folder):
        self.folder, self.python = folder, folder / "bin/python"
        run(*UV, "venv", "--python", sys.executable, folder)

    def uv(self, *what):
        run(*UV, "pip", "install", "--python", self.python, *what, **NO_COMPILER)

    def pip(self, *what, version="pip", isolated=False):
        """Install with pip, and return the names that it asked an index for."""
        self.uv(version, *PROJECT["dependencies"], *[] if isolated else BUILD_TOOLS)
        run(*UV, "pip", "uninstall", "--python", self.python, "attrs")
        log = self.folder / "pip.log"
        options = ["--log", log] if isolated else ["--log", log, "--no-build-isolation"]
        run(self.python, "-m", "pip", "install", *options, *what, **NO_COMPILER)
        return set(re.findall(r"to search for versions of ([\w-]+)", log.read_text()))

    def run(self, program, *arguments):
        return run(self.folder / "bin" / program, *arguments, cwd=self.folder)

    @property
    def packages(self):
        return {path.name.split("-")[0] for path in self.folder.glob("lib/*/*/*.dist-info")}

    def does_the_job_of(self, name, engine):
        assert {path.name for path in self.folder.glob("bin/sudoku*")} == COMMANDS[name]
        assert self.run("python", "-c", PLAY).startswith(f"per-move-validity {engine}")
        for command in COMMANDS[name]:
            assert PROJECT["version"].split("+")[0] in self.run(command, "--version")
        if "sudoku" in COMMANDS[name]:
            self.run("sudoku", "print", "-n", 1, "--language", "es", "-o", "one.pdf")
            assert (self.folder / "one.pdf").read_bytes().startswith(b"%PDF")
        if "sudoku-gui" in COMMANDS[name]:
            every_module = (
                "import importlib, pkgutil, sudoku_gui as top\n"
                "for module in pkgutil.walk_packages(top.__path__, 'sudoku_gui.'):\n"
                "    print(importlib.import_module(module.name))"
            )
            assert "sudoku_gui.app" in self.run("python", "-c", every_module)
        assert len(list(self.folder.glob("lib/*/*/sudoku_*/py.typed"))) == 1 + len(COMMANDS[name])


@pytest.fixture(autouse=True)
def _shared_bytecode(tmp_path_factory, monkeypatch):
    """Have Python compile a module only when it is first imported, and keep that for all tests."""
    monkeypatch.setenv("PIP_COMPILE", "false")  # this reaches the pip that sets up a build, too
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))


@pytest.fixture
def empty(tmp_path_factory):
    """Give a new environment, in the same place each time because bytecode is found by path."""
    folder = tmp_path_factory.getbasetemp() / "environment"
    yield Environment(folder)
    shutil.rmtree(folder)


def copied(folder):
    # While tox builds its sdist, there is a folder sudoku_suite-VERSION.
    built = (".*", "build", "*.egg-info", "__pycache__", "*.so", "sudoku_suite-*")
    unneeded = shutil.ignore_patterns(*built, "benchmarks", "docs", "tests")
    return shutil.copytree(ROOT, folder / "clone", ignore=unneeded)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = copied(tmp_path_factory.mktemp("source"))
    git = ("git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"], ["repack"]):
        run(*git, *words)
    return folder


def url(clone, name):
    return f"git+{clone.as_uri()}" + f"#subdirectory=packages/sudoku-{name}" * (name != "suite")


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    """Build each package's wheel from its sdist, and then remove the source."""
    folder = tmp_path_factory.mktemp("wheels")
    source = copied(folder)
    compiler = folder / "cc"  # CFLAGS would come before setup.py's -O3, and the last one counts
    compiler.write_text(f'#!/bin/sh\nexec {os.environ.get("CC", "cc")} "$@" -O0\n')
    compiler.chmod(0o755)
    for package in source.glob("packages/sudoku-*"):
        run(*UV, "build", "--python", sys.executable, "-o", folder, package, CC=str(compiler))
    shutil.rmtree(source)
    return {path.name.split("-")[0].removeprefix("sudoku_"): path for path in folder.glob("*.whl")}


# The bundle's own wheel is what tox installs for the other tests.
@pytest.mark.parametrize("name", ["core", "cli", "gui"])
def test_a_package_works_from_its_wheel(empty, wheels, name):
    empty.uv(*{wheels["core"], wheels[name]})
    empty.does_the_job_of(name, engine="c-")
    others = {"core": "pillow", "cli": "darkdetect", "gui": "textual"}
    assert empty.packages.isdisjoint({others[name], "numpy"})


# Isolating a build doubles its time, so each pip does that once. uv does it for every wheel.
@pytest.mark.parametrize(
    ("name", "pip", "isolated"),
    [
        ("core", OLDEST_PIP, False),
        ("cli", OLDEST_PIP, False),
        ("suite", OLDEST_PIP, True),
        ("gui", "pip", True),
    ],
)
def test_a_package_works_from_a_git_url_and_no_index_is_asked_for_the_core(
    empty, clone, name, pip, isolated
):
    asked_for = empty.pip(url(clone, name), version=pip, isolated=isolated)
    assert "attrs" in asked_for
    assert not any("sudoku" in own for own in asked_for)
    empty.does_the_job_of(name, engine="python")
    if name in ("cli", "gui"):  # pip may cache the wheel, which must not name a deleted folder
        (metadata,) = empty.folder.glob(f"lib/*/*/sudoku_{name}-*/METADATA")
        assert clone.as_posix() in metadata.read_text()


def test_the_core_and_a_frontend_install_by_two_paths(empty, clone):
    empty.pip(clone / "packages/sudoku-core", clone / "packages/sudoku-gui")
    assert "engine: python" in empty.run("sudoku-gui", "--version")


@pytest.mark.parametrize(("tool", "name"), [("pipx", "gui"), ("uv tool", "cli")])
def test_a_tool_installer_takes_a_frontend(clone, tmp_path, tool, name):
    folders = {"PIPX_HOME": "tools", "PIPX_BIN_DIR": "bin", "PIPX_MAN_DIR": "man"}
    folders |= {"UV_TOOL_DIR": "tools", "UV_TOOL_BIN_DIR": "bin"}
    variables = {key: str(tmp_path / folder) for key, folder in folders.items()} | NO_COMPILER
    source = clone / "packages/sudoku-gui" if tool == "pipx" else url(clone, name)
    run(
        sys.executable,
        "-m",
        *tool.split(),
        "install",
        "--python",
        sys.executable,
        source,
        **variables,
    )
    (command,) = COMMANDS[name]
    assert "engine: python" in run(tmp_path / "bin" / command, "--version")
