"""What tests of every package share."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def shared_data(name):
    """Return a path under ../shared/data, or skip the test where it is absent."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"../shared/data/{name} is absent")
    return path


def run_sudoku(*args, stdin="", **options):
    """Run the real `sudoku` command in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "sudoku_cli", *map(str, args)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
        **options,
    )
