"""The C engine as a program meets it: choosing it, stopping it, building it, and its memory."""

import os
import signal
import sys
from importlib import import_module
from itertools import count
from pathlib import Path

import pytest

from sudoku_core.engines import classic
from tests.native import run_python, run_sanitized

NAMES = list(classic.available())
C_NAMES = NAMES[:-1]
needs_c = pytest.mark.skipif(not C_NAMES, reason="the C engine is not built")
PRINT_NAME = "import sudoku_core; print(sudoku_core.engine_name())"


@pytest.mark.parametrize(
    ("variables", "name"),
    [
        ({}, NAMES[0]),
        ({"SUDOKU_PURE": "0"}, NAMES[0]),
        ({"SUDOKU_PURE": "1", "SUDOKU_ENGINE": NAMES[0]}, "python"),
        *(({"SUDOKU_ENGINE": name}, name) for name in NAMES[-2:]),
    ],
)
def test_the_fastest_engine_serves_unless_another_is_asked_for(variables, name):
    assert run_python("-c", PRINT_NAME, **variables) == (name, "")


@pytest.mark.skipif(not os.environ.get("CI"), reason="only CI is sure to have a compiler")
def test_the_c_engine_was_built():
    """It is optional, so an error in it would otherwise install in silence as pure Python."""
    assert "c-portable" in NAMES
    assert import_module("sudoku_core.engines._general")


def test_an_unknown_engine_is_ignored_with_a_warning():
    name, warning = run_python("-c", PRINT_NAME, SUDOKU_ENGINE="steam")
    assert name == NAMES[0]
    assert "unknown engine 'steam'" in warning


@needs_c
def test_the_kernels_on_offer_are_those_of_the_processor():
    if os.name == "nt" or not Path("/proc/cpuinfo").exists():  # Wine has the file
        pytest.skip("this system does not list its processor's features")
    features = Path("/proc/cpuinfo").read_text().split()
    vectors = {"avx512f": "c-avx512", "avx2": "c-avx2"}
    assert [*(name for flag, name in vectors.items() if flag in features), "c-portable"] == C_NAMES


def test_the_python_engine_serves_where_the_extension_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "sudoku_core.engines._native", None)
    assert list(classic.available()) == ["python"]


@pytest.mark.skipif(os.name == "nt", reason="CC names the compiler only on Unix")
def test_the_build_goes_on_without_a_compiler(tmp_path):
    pytest.importorskip("setuptools")
    _, log = run_python("setup.py", "build_ext", "-b", tmp_path, "-t", tmp_path, CC="no-such-cc")
    assert "no-such-cc" in log


# The other thread can only send the signal if the count has released the GIL.
INTERRUPT = """
import signal, threading, sudoku_core
signal.signal(signal.SIGINT, signal.default_int_handler)
grid = sudoku_core.Grid.empty()
sudoku_core.count_solutions(grid)
threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
try:
    sudoku_core.count_solutions(grid, limit=10**18)
except KeyboardInterrupt:
    print("stopped", sudoku_core.count_solutions(grid))
"""


@pytest.mark.parametrize("name", NAMES)
def test_other_threads_run_during_a_huge_count_and_ctrl_c_stops_it(name):
    assert run_python("-c", INTERRUPT, SUDOKU_ENGINE=name)[0] == "stopped 2"


@needs_c
@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="this system has no interval timer")
def test_a_signal_stops_a_long_block():
    ticks = count(1)

    def stop(*_):
        # Signals that wait for the end of the block would reach this only once.
        if next(ticks) == 3:
            raise TimeoutError

    previous = signal.signal(signal.SIGVTALRM, stop)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.02, 0.02)
        with pytest.raises(TimeoutError):
            classic.available()[C_NAMES[0]].solve_block((b"." * 81 + b"\n") * 100_000, 255)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


@needs_c
@pytest.mark.parametrize(
    ("function", "args"),
    [
        ("search", (0, bytes(80), 2)),
        ("search", (0, b"\x0a" * 81, 2)),
        ("search", (0, bytes(81), 0)),
        ("search", (3, bytes(81), 2)),
        ("solve_block", (0, b"", 0)),
        ("fill", ([0.5] * 80,)),
        ("fill", ([1.0] * 81,)),
        ("fill", ([float("nan")] * 81,)),
        ("canonical", (3, 3, bytes(80))),
        ("canonical", (2, 2, b"\5" * 16)),
        ("canonical", (5, 5, bytes(625))),
        ("thin", (0, bytes(81), [])),
        ("thin", (0, b"\1" * 81, [b"\x51"])),
        ("thin", (0, b"\1" * 81, [b"\0", b"\0"])),
        ("thin", (0, b"\1" * 81, [b""] * 82)),
        ("thin", (0, b"\1" * 81, [0])),
    ],
)
def test_the_extension_checks_what_it_would_index_with(function, args):
    from sudoku_core.engines import _native

    with pytest.raises(ValueError, match=r"expected|no such"):
        getattr(_native, function)(*args)


@pytest.mark.parametrize(
    ("part", "item"),
    [
        ("houses", 0b111 | 1 << 16),
        ("houses", 0b1111 | 1 << 64),
        ("houses", 0b111),
        ("houses", -1),
        ("arcs", ((0, 16), (1, 1, 1, 1))),
        ("arcs", ((-1, 0), (1, 1, 1, 1))),
        ("arcs", ((0, 1), (1, 1))),
        ("cages", (0b11111, (3,))),
        ("cages", (0b11, (16,))),
        ("equations", ([], 3)),
        ("equations", ([(0b11, 1), (0b110, 1)], 3)),
        ("equations", ([(0b11, 0)], 3)),
        ("machines", ((0, 1), ((0, 0, 0, 1),), (0,), False)),
        ("machines", ((0, 1), ((0, 0, 0, 0),), (1,), False)),
        ("machines", ((0, 16), ((0, 0, 0, 0),), (0,), False)),
    ],
)
def test_the_general_extension_checks_what_it_would_index_with(part, item):
    general = pytest.importorskip("sudoku_core.engines._general")
    parts = ("houses", "arcs", "cages", "equations", "machines")
    with pytest.raises(ValueError, match="expected"):
        general.load(4, [0] * 16, *([item] if own == part else [] for own in parts))


CHECK_BUILD = """
import sys, sudoku_core.engines
sys.modules.pop("sudoku_core.engines._native", None)
sudoku_core.engines.__path__.insert(0, sys.argv[1])
from sudoku_core.engines import _native
from sudoku_core.engines import classic
from tests.core.solving import agreement
assert _native.__file__.startswith(sys.argv[1])
for engine in list(classic.available().values())[:-1]:
    agreement.check_search(engine)
    agreement.check_block(engine)
    agreement.check_generation(engine)
    print(engine.name)
for size, box in [(4, (2, 2)), (9, (3, 3)), (12, (3, 4)), (16, (4, 4))]:
    for step in (3, 7, 300):
        cells = bytes(at * at % size + 1 if at % step == 0 else 0 for at in range(size * size))
        assert _native.canonical(*box, cells) == classic.PYTHON.canonical(*box, cells)
"""


@needs_c
@pytest.mark.parametrize(
    ("flags", "names"),
    [
        # So small a stack often overflows, which sends all kinds of grid to the careful search.
        pytest.param(["-DSTACK_NODES=40"], C_NAMES, id="vectors"),
        pytest.param(["-DSTACK_NODES=3", "-DSUDOKU_PLAIN_C"], ["c-portable"], id="plain C"),
    ],
)
@pytest.mark.slow
def test_every_kernel_is_right_under_the_sanitizers(tmp_path, flags, names):
    assert run_sanitized(CHECK_BUILD, tmp_path, "", "_native", ["-O0", *flags]).split() == names


CHECK_GENERAL = """
import sys, sudoku_core.engines
sudoku_core.engines.__path__.insert(0, sys.argv[1])
from sudoku_core import Grid, Shape
from sudoku_core.engines import _general
from sudoku_core.engines import general
from tests.core.solving import variants
assert _general.__file__.startswith(sys.argv[1])
general._PLAIN_WORK, general._LOCAL_WORK = 20, 50
for name in "Cage pill LittleKiller Renban Thermometer Sandwich Quadruple Diagonal Odd".split():
    variants.check_against_brute_force(general.native_engine, variants.random_grid(name, 5, 6))
    for size in (9, 16):
        shape = variants.random_grid(name, 5, size).shape
        general.Solver(shape, general.native_engine).count(Grid.empty(shape).cells, 3, work=200)
for size in (7, 11, 16):
    variants.check_same_steps(general.native_engine, variants.killer(1, size, 7), 8)
variants.check_uncapped(general.native_engine, {*range(19)} - {9})  # 9 takes ten times the rest
for seed in (6, 21):  # these have wrong sums, which only a deep search runs into
    hard = variants.killer(seed, 11, 5)
    general.Solver(hard.shape, general.native_engine).count(hard.cells, 40, work=1500)
print("right")
"""


@needs_c
@pytest.mark.parametrize("flags", [[], ["-DSUDOKU_PLAIN_C"]], ids=["GNU C", "plain C"])
@pytest.mark.slow
def test_the_general_engine_is_right_under_the_sanitizers(tmp_path, flags):
    assert run_sanitized(CHECK_GENERAL, tmp_path, "general", "_general", ["-O0", *flags]) == "right"
