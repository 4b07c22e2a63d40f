"""Puzzles as their setters publish them, pasted into the window."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from sudoku_core import Grid, Puzzle
from sudoku_core.formats import Record, to_text
from sudoku_core.links import fetching
from sudoku_core.rules import Prose
from tests.playing import EASY
from tests.published import WORDS, drawn, foggy


def link_of(puzzle):
    return to_text(Record(puzzle.givens, title="Snake"), "sudokupad").strip()


def test_a_pasted_link_is_played_under_its_own_words_shared_and_resumed(launch, window):
    window.put_on_clipboard(link_of(drawn()))
    window.press("ctrl+v")
    text = window.text
    assert text.index("Snake") < text.index("by A. Setter") < text.index(WORDS)
    window.click((0, 2))
    window.press(3)
    for key in ("ctrl+c", "ctrl+l"):
        window.put_on_clipboard("")
        window.press(key)
        assert window.root.clipboard_get().strip() == link_of(drawn())
    window.app.close()
    again = launch("--resume")
    assert WORDS in again.text
    again.solve(drawn())
    assert "Solved!" in again.text
    assert "Par" not in again.text  # an unrated puzzle has none
    assert "cannot check" not in again.text


def test_the_rules_stay_while_a_hint_says_where_to_look(window):
    givens = Grid(EASY.givens.cells, EASY.shape.with_rules(Prose("Normal sudoku rules apply.")))
    window.app.desk.begin(Puzzle(givens))
    window.press("h")
    assert "Hint 1 of 3" in window.text
    assert "Normal sudoku rules apply." in window.text


def test_fog_lifts_on_a_right_digit_and_hides_its_givens_even_in_a_thumbnail(launch):
    window = launch(link_of(foggy()))
    assert window.drawn((2, 1)) == []
    window.click((1, 0))
    window.press(1)
    assert window.drawn((2, 1)) == []
    window.press(2)
    assert (window.drawn((2, 1)), window.drawn((3, 3))) == (["1"], [])
    window.press("ctrl+u")
    assert window.dialog.fields.board.scene[3, 3].digit == 0


@pytest.fixture
def server(monkeypatch):
    """Stand in for SudokuPad, on this machine. It has one puzzle, called `snake`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == "/api/puzzle/snake" else 404)
            self.end_headers()
            self.wfile.write(link_of(drawn()).partition(".app/")[2].encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as own:
        monkeypatch.setattr(fetching, "SERVER", f"http://127.0.0.1:{own.server_port}")
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=own.serve_forever, args=(0.01,), daemon=True).start()
        yield
        own.shutdown()


def test_a_pasted_short_link_is_fetched(window, server):
    window.put_on_clipboard("https://sudokupad.app/snake\n")
    window.press("ctrl+v")
    assert WORDS in window.text
