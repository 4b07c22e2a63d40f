"""Measures text on the board. As a program it can have another DPI, which a process reads once."""

from sudoku_core.play import Note
from tests.gui.driver import Window
from tests.playing import EASY, blanks


def overflow_in(window, width, height):
    """Fill a window of a size with notes, and return by how many pixels any text overflows."""
    window.root.minsize(1, 1)
    window.root.geometry(f"{window.app.theme.px(width)}x{window.app.theme.px(height)}")
    window.settle()
    for digit in range(1, 10):
        window.app.desk.play(Note(blanks()[:2], digit))
        window.app.desk.play(Note(blanks()[1:3] + blanks()[digit + 2 : 12], digit, centre=True))
    board, overflow = window.board, 0
    for item in board.find_all():
        if board.type(item) == "text" and (
            cell := board.cell_at(*board.at.place(*board.coords(item)))
        ):
            inner = board.bbox(item)
            outer = board.at.box(cell)
            overflow = max(overflow, *(outer[n] - inner[n] for n in (0, 1)))
            overflow = max(overflow, *(inner[n] - outer[n] for n in (2, 3)))
    return overflow


if __name__ == "__main__":
    window = Window([EASY.givens.to_line()])
    print(window.app.theme.px(100) / 100, overflow_in(window, 1024, 600))
    window.app.close()
