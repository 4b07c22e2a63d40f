"""Require the core in such a way that no installer asks an index for it.

In a checkout, the core is the folder beside this one. An sdist has no such folder, so it and its
wheels require the core's version. That is a local version, which no index can hold.
"""

import sys
import tomllib
from pathlib import Path

from setuptools import setup

HERE = Path(__file__).resolve().parent
CORE = HERE.parent / "sudoku-core"
PYPROJECT = tomllib.loads((HERE / "pyproject.toml").read_text(encoding="utf-8"))

if (CORE / "pyproject.toml").is_file() and "sdist" not in sys.argv:
    core = f"sudoku-core[pdf] @ {CORE.as_uri()}"
else:
    core = f"sudoku-core[pdf]=={PYPROJECT['project']['version']}"

setup(install_requires=[core, *PYPROJECT["tool"]["sudoku"]["dependencies"]])
