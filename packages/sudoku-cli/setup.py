"""Require the core in such a way that no installer asks an index for it."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

from setuptools import setup

HERE = Path(__file__).resolve().parent
CORE = HERE.parent / "sudoku-core"
PYPROJECT = tomllib.loads((HERE / "pyproject.toml").read_text(encoding="utf-8"))


def git(*words: str) -> str:
    return subprocess.check_output(["git", *words], cwd=HERE, text=True).strip()


def core_source() -> str:
    # An sdist and its wheels keep no path. They require a local version, which no index can hold.
    if "sdist" in sys.argv or not (CORE / "pyproject.toml").is_file():
        return f"=={PYPROJECT['project']['version']}"
    # pip deletes its clone of a git URL but may cache the wheel, so a path there would go stale.
    is_temporary = re.search(r"/pip-(req-build|install|wheel|download)-", HERE.as_posix())
    if is_temporary and (HERE.parent.parent / ".git").exists():
        # The pip that comes with Python 3.11 rejects a required git URL that names no host.
        origin = git("config", "remote.origin.url").replace("file:///", "file://localhost/")
        # A URL that holds a password or a token must stay out of the wheel.
        if "://" in origin and not re.match(r"https?://[^/]*@", origin):
            return f" @ git+{origin}@{git('rev-parse', 'HEAD')}#subdirectory=packages/sudoku-core"
    return f" @ {CORE.as_uri()}"


needs = PYPROJECT["tool"]["sudoku"]["dependencies"]
setup(install_requires=[f"sudoku-core[pdf]{core_source()}", *needs])
