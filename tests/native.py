"""Runs a program in a Python of its own, also on C code that was built with the sanitizers."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support import ROOT


def run_python(*args, **variables):
    env = {**os.environ, "SUDOKU_PURE": "", "SUDOKU_ENGINE": "", **variables}
    done = subprocess.run(
        [sys.executable, *map(str, args)], env=env, cwd=ROOT, capture_output=True, timeout=120
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().strip(), done.stderr.decode()


def run_sanitized(script, target, folder, name, flags):
    if sys.platform != "linux" or not shutil.which("gcc"):
        pytest.skip("the sanitizers are run with gcc on Linux")
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    if not Path(runtime).is_absolute():
        pytest.skip("gcc has no address sanitizer here")
    compiler = ["gcc", "-std=c11", "-Og", "-shared", "-fPIC", f"-I{sysconfig.get_path('include')}"]
    checks = ["-Wall", "-Werror", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    sources = sorted((ROOT / "packages/sudoku-core/native" / folder).glob("*.c"))
    output = ["-o", target / f"{name}.abi3.so"]
    subprocess.run([*compiler, *checks, *flags, *sources, *output], check=True)
    return run_python(
        *("-c", script, target),
        LD_PRELOAD=runtime,
        # Python itself frees little at exit, and allocates too often to record each one's stack.
        ASAN_OPTIONS="detect_leaks=0:malloc_context_size=0",
        PYTHONMALLOC="malloc",  # Or the sanitizer would not see where small buffers end.
    )[0]
