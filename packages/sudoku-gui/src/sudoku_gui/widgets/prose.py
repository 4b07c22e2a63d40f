"""Messages and explanations."""

from __future__ import annotations

import tkinter as tk
from tkinter import ttk

from sudoku_gui.look.theme import Theme


class Prose(ttk.Frame):
    """Paragraphs on a card, which scrolls when they do not fit. A tab aligns to the right."""

    def __init__(self, parent: tk.Misc, theme: Theme, lines: int = 3, width: int = 10) -> None:
        super().__init__(parent, style="Card.TFrame", padding=theme.px(6))
        text = self.text = tk.Text(self, width=width, height=lines, wrap="word", font=theme.text)
        text.configure(borderwidth=0, highlightthickness=0, cursor="arrow", state="disabled")
        text.configure(padx=theme.px(5), pady=theme.px(2), spacing3=theme.px(5), takefocus=False)
        text.tag_configure("bold", font=theme.bold)
        text.tag_configure("triumph", font=theme.large, spacing1=theme.px(6), spacing3=theme.px(10))
        self._bar = ttk.Scrollbar(self, command=text.yview, takefocus=False)
        text.configure(yscrollcommand=self._on_scroll)
        text.pack(side="left", fill="both", expand=True)
        text.bind("<Configure>", lambda e: text.configure(tabs=(e.width - theme.px(12), "right")))
        self._shown: tuple[tuple[str, str], ...] = ()

        theme.follow(self, lambda p: text.configure(background=p.card, foreground=p.ink))
        theme.follow(self, lambda p: text.tag_configure("faint", foreground=p.faint))
        theme.follow(self, lambda p: text.tag_configure("triumph", foreground=p.good))

    def show(self, *paragraphs: str | tuple[str, str]) -> None:
        """Show the paragraphs that are not empty, each plain or styled: bold, faint or triumph."""
        styled = (part if isinstance(part, tuple) else (part, "") for part in paragraphs)
        shown = tuple(part for part in styled if part[0])
        if shown == self._shown:
            return
        self._shown = shown
        self.text.configure(state="normal")
        self.text.delete("1.0", "end")
        for number, (words, style) in enumerate(shown):
            self.text.insert("end", "\n" * bool(number) + words, style)
        self.text.configure(state="disabled")

    def scroll(self, pages: int) -> None:
        self.text.yview_scroll(pages, "pages")

    def _on_scroll(self, first: float, last: float) -> None:
        self._bar.set(first, last)
        if float(first) > 0 or float(last) < 1:
            self._bar.place(relx=1, x=4, rely=0, relheight=1, anchor="ne")
        else:
            self._bar.place_forget()
