"""Run the tests on Windows' Python, under Wine: `tox -e wine`, or `wine.py FOLDER [PYTEST ARGS]`.

It needs `wine` with `wine64`, `Xvfb` and `micromamba`. With MinGW (`x86_64-w64-mingw32-gcc`) it
builds the C engines too, and without it the tests use the Python ones. FOLDER keeps Wine's drive
and Python between runs.
"""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import chdir, contextmanager
from pathlib import Path

import setuptools  # noqa: F401 - it provides distutils

ROOT = Path(__file__).resolve().parents[2]
PYTHON = "3.11"  # 3.12 crashes on Wine 8
MINGW = "x86_64-w64-mingw32-gcc"
# This system's pip reads markers as Linux's, and would leave out colorama. Wine 8 lacks a function
# that NumPy 2 calls.
ALSO = ("colorama", "numpy<2")


def run(*command):
    subprocess.run([str(word) for word in command], check=True)


def wine(*command):
    """Run a Windows program through a pipe, since Python does not start with a file for output."""
    words = ["wine", *map(str, command)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(words, **pipes) as program:
        program.stdin.close()
        while output := program.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    if program.returncode:
        sys.exit(program.returncode)


def windows_path(path):
    return f"Z:{path}".replace("/", "\\")


@contextmanager
def display():
    """Run an X server of our own, and name it in `DISPLAY`."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
            yield
        finally:
            server.terminate()


def install_python(python):
    shutil.rmtree(python, ignore_errors=True)
    source = ("--platform", "win-64", "--override-channels", "-c", "conda-forge")
    run("micromamba", "create", "-y", "-q", "-p", python, *source, f"python={PYTHON}")
    # micromamba lays pure packages out as for Linux, and Wine would take that folder for Lib.
    misplaced = python / f"lib/python{PYTHON}/site-packages"
    shutil.copytree(misplaced, python / "Lib/site-packages", dirs_exist_ok=True)
    shutil.rmtree(python / "lib")
    # It also writes the folder's path into Tk's module, which a long path breaks.
    (record,) = python.glob(f"conda-meta/python-{PYTHON}*.json")
    package = Path(json.loads(record.read_text())["extracted_package_dir"])
    (python / "DLLs/_tkinter.pyd").unlink()
    shutil.copy(package / "DLLs/_tkinter.pyd", python / "DLLs")
    wine("wineboot", "-i")
    wine("winecfg", "-v", "win10")


def install_needs(needs, site):
    """Fetch Windows' wheels with this system's pip, which knows the way to the index."""
    target = ("--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:")
    pip = (sys.executable, "-m", "pip", "install", "-q", "--no-compile", "--upgrade")
    run(*pip, *target, "--target", site, *needs)


def install_project(copy):
    """Install from a copy, so that the checkout gets no build files."""
    shutil.rmtree(copy, ignore_errors=True)
    built = shutil.ignore_patterns("*.so", "*.egg-info", "__pycache__", "build")
    shutil.copytree(ROOT / "packages", copy / "packages", ignore=built)
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    alone = ("--no-build-isolation", "--no-deps", "--no-index", "--no-warn-script-location")
    wine("python.exe", "-m", "pip", "install", "-q", "--no-compile", *alone, windows_path(copy))


def build_engines(python, site):
    from distutils.core import run_setup

    with chdir(ROOT / "packages/sudoku-core"):
        for extension in run_setup("setup.py", stop_after="init").ext_modules:
            module = site / f"{extension.name.replace('.', '/')}.pyd"
            flags = ("-shared", "-static-libgcc", "-O2", "-DMS_WIN64", f"-I{python}/include")
            run(MINGW, *flags, *extension.sources, python / "python3.dll", "-o", module)


def main(folder, *tests):
    if missing := [name for name in ("wine", "Xvfb", "micromamba") if not shutil.which(name)]:
        sys.exit(f"wine.py: install {' and '.join(missing)} first")
    folder = Path(folder).resolve()
    python, record = folder / "python", folder / "needs.txt"
    site = python / "Lib/site-packages"
    folder.mkdir(parents=True, exist_ok=True)
    os.environ.update(
        WINEPREFIX=str(folder / "drive"),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=",  # these would ask questions in a window
        WINEPATH=";".join(map(windows_path, (python, python / "Library/bin"))),
    )
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needs = [
        *project["project"]["dependencies"],
        *project["project"]["optional-dependencies"]["pictures"],
        *project["dependency-groups"]["test"],
        *ALSO,
    ]
    with display():
        if not record.exists() or record.read_text().splitlines() != needs:
            install_python(python)
            install_needs(needs, site)
            record.write_text("\n".join(needs))
        install_project(folder / "project")
        if shutil.which(MINGW):
            build_engines(python, site)
        wine("python.exe", "-m", "sudoku_cli", "--version")
        with chdir(ROOT):
            wine("python.exe", "-m", "pytest", "-p", "no:cacheprovider", *tests)


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
