"""Window tests drive the real window, on an Xvfb of their own so that no desktop is disturbed."""

import gc
import os
import shutil
import subprocess

import pytest

from sudoku_core.plugins import Plugins
from tests.playing import EASY, installed


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI must run the window tests")
    pytest.skip(reason)


@pytest.fixture(scope="session")
def display():
    for program in ("Xvfb", "xdotool", "setxkbmap", "xrdb"):
        if not shutil.which(program):
            unavailable(f"no display for the window tests: {program} is not installed")
    try:
        import tkinter as tk
    except ImportError:
        unavailable("this Python has no Tk")
    # Tk keeps its connection until the process ends, and Xvfb ends with its last client.
    command = ["Xvfb", "-displayfd", "1", "-terminate", "-screen", "0", "1024x600x24", "-dpi", "96"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    name = f":{server.stdout.readline().strip()}"
    keeper = tk.Tk(screenName=name)
    keeper.withdraw()
    yield name
    keeper.destroy()


@pytest.fixture
def workers():
    """Ask for this to have the window's slow work done in other processes, as it really is."""


@pytest.fixture
def launch(display, monkeypatch, request):
    """Give a function that opens the window as `sudoku-gui` would, with those arguments."""
    from tests.gui.driver import InThisProcess, Window

    if "workers" not in request.fixturenames:
        monkeypatch.setattr("sudoku_gui.shell.Workers", InThisProcess)
    monkeypatch.setattr(Plugins, "load", installed)  # to look for them once is enough
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setenv("GTK_THEME", "Adwaita")
    windows = []

    def launch(*arguments):
        windows.append(Window([str(argument) for argument in arguments]))
        return windows[-1]

    yield launch
    faults = [fault for window in windows for fault in window.faults]
    while windows:
        windows.pop().app.close()
    gc.collect()  # Tk's objects must not be freed later, by some other thread
    assert not faults


@pytest.fixture
def window(launch):
    return launch(EASY.givens.to_line())


def pytest_itemcollected(item):
    if "launch" in item.fixturenames and not item.get_closest_marker("every_python"):
        item.add_marker(pytest.mark.slow)
