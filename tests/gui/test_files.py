"""Archives, saves and variants, opened in the window, and sheets of them."""

import subprocess
import time
import zipfile
from functools import partial

from pypdf import PdfReader

from sudoku_core import generate
from sudoku_core.formats import to_text
from sudoku_gui import opening
from sudoku_gui.shell import Shell
from tests.playing import EASY, MEDIUM

BLANK = next(cell for cell in MEDIUM.shape.cells if not MEDIUM.givens[cell])
POSITION = MEDIUM.givens.place(*BLANK, MEDIUM.solution[BLANK])


def paste(window, text):
    window.put_on_clipboard(text)
    window.press("ctrl+v")


def press_and_wait(window, key, words):
    """Press a key that starts a long job, and wait for the dialog that offers to cancel it."""
    subprocess.run(["xdotool", "key", key], check=True)
    window.until(lambda: words in window.text)


def test_an_archive_lists_its_members_and_what_is_wrong_with_them(launch, tmp_path):
    with zipfile.ZipFile(tmp_path / "course.zip", "w") as archive:
        archive.writestr("readme.txt", "Solve these by Monday.")
        archive.writestr("week/one.txt", str(EASY.givens))
    window = launch(tmp_path / "course.zip")
    assert "readme.txt: no puzzle found" in window.text
    assert "week/one.txt" in window.text
    window.press("Return")
    assert window.view.givens == EASY.givens


def test_a_position_is_offered(window):
    cells = zip(MEDIUM.givens.to_line(), POSITION.to_line(), strict=True)
    text = "".join(given if given == own else f"+{own}" for given, own in cells)
    for button, grid in (("Start afresh", MEDIUM.givens), ("Go on", POSITION)):
        paste(window, text)
        assert "comes with entries" in window.text
        window.click(button)
        assert (window.view.givens, window.view.grid) == (MEDIUM.givens, grid)


def test_a_long_proof_is_cancelled(workers, window, monkeypatch):
    monkeypatch.setattr(opening, "prove", partial(never, 600))
    window.put_on_clipboard(to_text(generate(1, shape=4, variants="killer").givens, "link"))
    press_and_wait(window, "ctrl+v", "Proving")
    window.click("Cancel")
    assert window.view.givens == EASY.givens


def never(seconds, _):
    time.sleep(seconds)


def test_sheets_of_killers_are_printed_and_cancelling_leaves_no_file(
    workers, window, tmp_path, monkeypatch
):
    folder = tmp_path / "out"
    folder.mkdir()
    monkeypatch.setattr(Shell, "ask_save", lambda *_: str(folder / "killers.pdf"))
    window.press("ctrl+p")
    window.click("Killer", "6x6")
    window.fill_in("count", "5000")
    press_and_wait(window, "Return", "Making the sheets")
    window.click("Cancel")
    assert list(folder.iterdir()) == []
    window.fill_in("count", "2")
    window.press("Return")
    assert [path.name for path in folder.iterdir()] == ["killers.pdf"]
    assert "cage" in PdfReader(folder / "killers.pdf").pages[0].extract_text()


def test_the_puzzle_in_play_is_printed_in_another_language_and_its_answer_is_a_help(
    window, tmp_path, monkeypatch
):
    monkeypatch.setattr(Shell, "ask_save", lambda *_: str(tmp_path / "this.pdf"))
    window.press("ctrl+p")
    window.click("This puzzle")
    window.click("More options")
    window.click("Letter", "German")
    window.click("On pages of their own")
    window.press("Return")
    assert "Print this puzzle's answer?" in window.text
    window.press("Return")
    assert window.view.helped
    assert "Lösungen" in PdfReader(tmp_path / "this.pdf").pages[-1].extract_text()
    page = PdfReader(tmp_path / "this.pdf").pages[0]
    assert page.mediabox.width == 612
    assert EASY.givens.to_line().replace(".", "") in "".join(page.extract_text().split())
