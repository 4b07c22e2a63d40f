import os
import shutil
import subprocess
import sys

from sudoku_core.plugins import Plugins
from tests.playing import SMALL, installed
from tests.support import ROOT, run_sudoku


def test_the_example_plugin_installs_and_shows_up_in_both_frontends(launch, tmp_path, monkeypatch):
    source, site = shutil.copytree(ROOT / "examples/plugin", tmp_path / "plugin"), tmp_path / "site"
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True)
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    line = SMALL.givens.to_line()

    listing = run_sudoku("plugins").stdout
    assert "count-mistakes" in listing
    assert "flawless" in listing
    game = run_sudoku("play", line, "--feedback", "count-mistakes", stdin="r1c4=2\n")
    assert "Wrong entries: 1." in game.stdout

    monkeypatch.setattr(Plugins, "load", installed.__wrapped__)
    window = launch(line, "--scoring", "flawless")
    window.press("m")
    window.click(window.app.lobby.plugins.title("count-mistakes"))
    assert "Says how many entries are wrong, but not which." in window.text
    window.click("Use these")
    assert "Wrong entries: 0." in window.text
    window.solve(SMALL)
    window.press("i")
    assert "Flawless bonus\t+110" in window.text
