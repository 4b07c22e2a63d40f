"""How the benchmarks time a call or a command, and print a table."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

# A command's peak memory starts from its parent's, so a bare Python starts it, not the benchmark.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, used = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as report:
    print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss, file=report)
sys.exit(os.waitstatus_to_exitcode(status))
"""
# An install has its bytecode compiled, so a checkout must be allowed to keep it too.
AS_INSTALLED = {"PYTHONDONTWRITEBYTECODE": ""}
SUDOKU = [sys.executable, "-m", "sudoku_cli"]


class Run(NamedTuple):
    output: bytes
    wall: float
    cpu: float
    megabytes: float


def as_text(lines):
    return "".join(f"{line}\n" for line in lines).encode()


def run(command, stdin=b"", **variables):
    """Run a command with files as its input and output. Status 1 may mean "not unique"."""
    with tempfile.TemporaryDirectory() as folder:
        source, sink, report = (Path(folder, name) for name in ("in", "out", "report"))
        source.write_bytes(stdin)
        with source.open("rb") as reader, sink.open("wb") as writer:
            launch = [sys.executable, "-S", "-c", LAUNCHER, report, *map(str, command)]
            streams = {"stdin": reader, "stdout": writer, "stderr": subprocess.PIPE}
            done = subprocess.run(launch, env=os.environ | AS_INSTALLED | variables, **streams)
        failure = f"{command[0]} failed: {done.stderr.decode(errors='replace')}"
        require(report.exists() and done.returncode in (0, 1), failure)
        wall, cpu, memory = map(float, report.read_text().split())
        return Run(
            sink.read_bytes(), wall, cpu, memory / (1e6 if sys.platform == "darwin" else 1e3)
        )


def cpu_seconds(call, at_least=0.1):
    """Return the processor time of a call, repeating a quick one, and its result."""
    start, calls = time.process_time(), 0
    while True:
        result, calls = call(), calls + 1
        if (spent := time.process_time() - start) >= at_least:
            return spent / calls, result


def require(condition, failure):
    if not condition:
        sys.exit(f"benchmark stopped: {failure}")


def figure(number):
    """Three significant digits, with no exponent."""
    rounded = float(f"{number:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def table(title, header, rows):
    """Print a Markdown table that also lines up in a terminal."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    print(f"\n{title}\n")
    for row in (header, ["-" * width for width in widths], *rows):
        print("|", " | ".join(map(str.ljust, row, widths)), "|", flush=True)
