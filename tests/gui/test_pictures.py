"""Pictures and PDFs, opened or pasted in the window."""

import shutil
import subprocess
import sys
import zipfile

import attrs
import pytest

from sudoku_core import Cell, FormatError, generate
from sudoku_core.desk import Draft
from sudoku_core.printing import to_png, write_pdf
from sudoku_core.rules import Cage
from sudoku_gui.opening import pasted_picture
from tests.core.desk.test_editing import scan_of
from tests.playing import SIX, SMALL

Image = pytest.importorskip("PIL.Image")
pytest.importorskip("cv2")

GIVEN = next(cell for cell in SIX.shape.cells if SIX.givens[cell])
BLANK = next(cell for cell in SIX.shape.cells if not SIX.givens[cell])


@pytest.fixture
def picture(tmp_path):
    path = tmp_path / "photo.png"
    path.write_bytes(to_png(SIX.givens))
    return path


@pytest.fixture
def offer(window):
    """Give a function that puts data on the clipboard, as another program would."""
    if not shutil.which("xclip"):
        pytest.skip("xclip is not installed")
    owners = []

    def offer(data, kind):
        command = ["xclip", "-quiet", "-selection", "clipboard", "-t", kind]
        owners.append(subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL))
        owners[-1].stdin.write(data)
        owners[-1].stdin.close()
        window.until(
            lambda: kind in window.root.tk.eval("catch {clipboard get -type TARGETS} t; set t")
        )

    yield offer
    for owner in owners:
        owner.kill()
        owner.wait()


def test_a_picture_is_checked_and_played_from_its_position(launch, picture):
    window = launch(picture)
    assert "Check the picture" in window.text
    assert window.app.page.picture.winfo_viewable()
    (x, y), shift = window.place(BLANK), window.app.page.picture.winfo_width()
    window.xdotool("mousemove", x - shift, y, "click", 1)  # the same cell of the picture
    window.press(SIX.solution[BLANK])
    window.click(BLANK, button=3)
    window.press("Return")
    assert (window.view.givens, window.view.title) == (SIX.givens, "photo.png")
    assert window.view.grid == SIX.givens.place(*BLANK, SIX.solution[BLANK])


def test_doubtful_cells_are_marked_on_both_boards_until_they_are_checked(launch, picture):
    from sudoku_gui.pages.editor import type_in

    window = launch(SIX.givens.to_line())
    misread = SIX.givens.place(*GIVEN, 0)
    doubted = attrs.evolve(scan_of(misread, (GIVEN, Cell(5, 5))), picture=picture.read_bytes())
    type_in(window.app, Draft.of_scan(doubted))
    window.settle()
    window.click("Yes")  # it is nearly the game in play
    marks = window.app.page.picture
    assert len(marks.find_withtag("doubt")) == len(window.board.scene.named) == 2
    window.press(SIX.givens[GIVEN])
    window.click("It is right")
    assert not marks.find_withtag("doubt")
    window.click("Play")
    assert window.view.givens == SIX.givens


def test_a_puzzle_of_a_pdf_is_picked(launch, tmp_path):
    write_pdf([SIX, SMALL], tmp_path / "book.pdf")
    window = launch(tmp_path / "book.pdf")
    window.press("Down")
    window.click("Check")
    window.press("Return")
    assert window.view.givens == SMALL.givens


def test_a_picture_in_an_archive_is_checked_like_any_other(launch, picture, tmp_path):
    with zipfile.ZipFile(tmp_path / "week.zip", "w") as archive:
        archive.writestr("monday.txt", str(SMALL.givens))
        archive.write(picture, "tuesday.png")
    window = launch(tmp_path / "week.zip")
    window.press("Down")
    window.click("Play")
    assert window.app.page.picture.winfo_viewable()
    window.press("Return")
    assert window.view.givens == SIX.givens


def test_a_copied_file_and_a_picture_are_pasted(window, offer, tmp_path):
    path = tmp_path / "a puzzle.txt"
    path.write_text(str(SIX.givens))
    offer(f"{path.as_uri()}\r\n".encode(), "text/uri-list")
    window.press("ctrl+v")
    assert window.view.givens == SIX.givens
    offer(to_png(SMALL.givens), "image/png")
    window.press("ctrl+v")
    assert window.app.page.editor.draft.givens() == SMALL.givens


def test_an_empty_clipboard_and_a_picture_of_no_grid_are_refused(launch, tmp_path):
    Image.new("RGB", (300, 300), "white").save(tmp_path / "wall.jpg")
    window = launch(tmp_path / "wall.jpg")
    assert "wall.jpg" in window.text
    assert "grid" in window.text
    window.press("Escape")
    window.root.selection_clear(selection="CLIPBOARD")
    window.press("ctrl+v")
    assert "holds no text and no picture" in window.text


def test_a_file_that_pillow_finds_on_the_clipboard_is_taken(picture, monkeypatch):
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: [str(picture)])
    assert pasted_picture() == picture


@pytest.mark.skipif(sys.platform != "linux", reason="other systems need no program")
def test_without_xclip_the_message_names_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(FormatError, match="needs the program xclip"):
        pasted_picture()


def test_a_killers_picture_has_its_cages_drawn_over_it(launch, tmp_path):
    killer = generate(1, shape=4, variants="killer").givens
    (tmp_path / "killer.png").write_bytes(to_png(killer, rules=False))
    window = launch(tmp_path / "killer.png")
    assert "The verdict is not known" in window.text
    window.click("Killer cage")
    shift = window.app.page.picture.winfo_width()
    (x, y), (far, _) = window.place((0, 0)), window.place((0, 1))
    window.xdotool("mousemove", x - shift, y, "mousedown", 1, "mousemove", far - shift, y)
    window.xdotool("mouseup", 1, "key", 7)
    assert window.app.page.editor.draft.rules == (Cage("r1c1 r1c2", 7),)
