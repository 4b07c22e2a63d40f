"""Messages and explanations."""

from __future__ import annotations

import tkinter as tk
from tkinter import ttk

from sudoku_core.desk import Paragraph
from sudoku_gui.look.palette import Palette
from sudoku_gui.look.theme import Theme

_BRANCH_COLOURS = 6


class Prose(ttk.Frame):
    """Paragraphs on a card, which scrolls when they do not fit. A tab aligns to the right."""

    def __init__(self, parent: tk.Misc, theme: Theme, lines: int = 3, width: int = 10) -> None:
        super().__init__(parent, style="Card.TFrame", padding=theme.px(6))
        self._theme = theme
        text = self.text = tk.Text(self, width=width, height=lines, wrap="word", font=theme.reading)
        text.configure(borderwidth=0, highlightthickness=0, cursor="arrow", state="disabled")
        text.configure(takefocus=False, yscrollcommand=self._on_scroll)
        self._bar = ttk.Scrollbar(self, command=text.yview, takefocus=False)
        text.pack(side="left", fill="both", expand=True)
        text.bind("<Configure>", self._on_resize)
        text.bind("<Button-1>", lambda _: "break")  # a text would take the arrow keys for itself
        self._shown: tuple[Paragraph, ...] = ()
        theme.follow(self, self._paint)

    def show(self, *paragraphs: str | Paragraph) -> None:
        """Show the paragraphs that are not empty, and scroll to a stressed sentence."""
        styled = (Paragraph(part) if isinstance(part, str) else part for part in paragraphs)
        shown = tuple(part for part in styled if part.text)
        if shown == self._shown:
            return
        self._shown, text = shown, self.text
        text.configure(state="normal")
        text.delete("1.0", "end")
        for number, (words, style, branch, stress) in enumerate(shown, 1):
            tag = style if branch is None else f"branch-{branch % _BRANCH_COLOURS + 1}"
            tags = (tag, "row") if "\t" in words else (tag,)
            text.insert("end", words + "\n" * (number < len(shown)), tags)
            if stress:
                text.tag_add("stress", *(f"{number}.{offset}" for offset in stress))
        text.configure(state="disabled")
        for index in reversed(text.tag_ranges("stress")):
            text.see(index)

    def scroll(self, pages: int) -> None:
        self.text.yview_scroll(pages, "pages")

    def _paint(self, palette: Palette) -> None:
        text, theme, px = self.text, self._theme, self._theme.px
        text.configure(background=palette.card, foreground=palette.ink)
        text.configure(padx=px(7), pady=px(4), spacing2=px(1), spacing3=px(7))
        text.tag_configure("row", font=theme.text)  # smaller, so that a name and a figure fit
        text.tag_configure("bold", font=theme.reading_bold)
        text.tag_configure("faint", foreground=palette.faint)
        text.tag_configure("good", foreground=palette.good, font=theme.reading_bold)
        text.tag_configure("bad", foreground=palette.bad, font=theme.reading_bold)
        text.tag_configure("triumph", foreground=palette.good, font=theme.large, spacing1=px(4))
        for name in (f"branch-{number + 1}" for number in range(_BRANCH_COLOURS)):
            text.tag_configure(name, foreground=palette.board[name])
        text.tag_configure("stress", background=palette.board["hint-cell"], foreground=palette.ink)

    def _on_resize(self, event: tk.Event[tk.Text]) -> None:
        self.text.configure(tabs=(max(1, event.width - self._theme.px(18)), "right"))

    def _on_scroll(self, first: float, last: float) -> None:
        self._bar.set(first, last)
        if float(first) > 0 or float(last) < 1:
            self._bar.place(relx=1, x=self._theme.px(4), rely=0, relheight=1, anchor="ne")
        else:
            self._bar.place_forget()
