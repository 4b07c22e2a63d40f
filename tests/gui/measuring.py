"""Fill a window of a size with notes; print its scale, and by how many pixels any text overflows.

It is a program of its own, because a process reads the screen's DPI only once.
"""

import sys

from sudoku_core.play import Note
from tests.gui.driver import Window
from tests.playing import EASY, blanks

if __name__ == "__main__":
    window = Window([EASY.givens.to_line()])
    window.root.minsize(1, 1)
    scale = window.app.theme.px(100) / 100
    width, height = map(int, sys.argv[1].split("x"))
    window.root.geometry(f"{round(width * scale)}x{round(height * scale)}")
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
    print(scale, overflow)
    window.app.close()
