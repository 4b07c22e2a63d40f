"""The straightened picture of a grid, with its doubtful cells and the selection marked."""

from __future__ import annotations

import io
import tkinter as tk
from collections.abc import Sequence

from sudoku_core.desk import Editor
from sudoku_gui.board import BoardCanvas
from sudoku_gui.look.theme import Theme

# They lie on a photo, and so are the same in both themes.
_DOUBT, _SELECTED = "#f29900", "#2f7bf0"


class PictureCanvas(tk.Canvas):
    """Its cells lie as those of the `board` beside it do."""

    def __init__(self, board: BoardCanvas, theme: Theme) -> None:
        width = board.cget("width")
        super().__init__(board.master, width=width, height=width, highlightthickness=0)
        self._board, self._theme = board, theme
        self._editor = Editor()
        self._photo: tk.PhotoImage | None = None
        self._close_up: tk.PhotoImage | None = None
        self._made_of: tuple[bytes, int] | None = None
        theme.follow(self, lambda palette: self.configure(background=palette.window))
        for canvas in (self, board):
            canvas.bind("<Configure>", lambda _: self.show(self._editor), add=True)

    def show(self, editor: Editor) -> None:
        self._editor, draft = editor, editor.draft
        self.delete("all")
        if not draft.scan:
            return
        at = self._board.at
        side = at.cell * draft.board.size
        if self._made_of != (draft.scan.picture, side):
            self._made_of = (draft.scan.picture, side)
            self._photo = tk.PhotoImage(master=self, data=_scaled(*self._made_of))
        self.create_image(at.left, at.top, image=self._photo, anchor="nw")
        for cell in draft.doubtful:
            self.create_rectangle(
                at.box(cell), outline=_DOUBT, width=self._theme.px(6), tags="doubt"
            )
        for cell in editor.cells:
            self.create_rectangle(at.box(cell), outline=_SELECTED, width=self._theme.px(2))
        self._show_close_up(draft.scan.picture, at.left + side // 2, at.top + side)

    def _show_close_up(self, png: bytes, middle: int, top: int) -> None:
        """Show the cursor's cell larger, under the picture, if there is room."""
        gap, (row, col) = self._theme.px(12), self._editor.cursor
        side = min(self._theme.px(130), self.winfo_height() - top - 2 * gap)
        if side > 1.5 * self._board.at.cell and self._editor.tool.gesture != "outside":
            part = [edge / self._editor.draft.board.size for edge in (col, row, col + 1, row + 1)]
            self._close_up = tk.PhotoImage(master=self, data=_scaled(png, side, part))
            self.create_image(middle, top + gap, image=self._close_up, anchor="n")


def _scaled(png: bytes, side: int, part: Sequence[float] = (0, 0, 1, 1)) -> bytes:
    """Return a part of a square picture as PPM data. Tk can only drop or repeat whole pixels."""
    from PIL import Image

    picture, scaled = Image.open(io.BytesIO(png)).convert("RGB"), io.BytesIO()
    left, top, right, bottom = (round(edge * picture.width) for edge in part)
    picture.crop((left, top, right, bottom)).resize((side, side)).save(scaled, "PPM")
    return scaled.getvalue()
