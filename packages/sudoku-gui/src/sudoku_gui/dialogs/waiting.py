"""Progress and a Cancel button, shown only if a job outlasts a moment."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from tkinter import ttk
from typing import TypeVar

from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.shell import Shell

T = TypeVar("T")

_PURPOSE = "wait"
_PATIENCE_MS = 500
_FRAME_MS = 30


def wait_for(
    shell: Shell,
    words: str,
    call: Callable[..., T],
    then: Callable[[T], object],
    progress: bool = False,
) -> None:
    """Run what the player is waiting for in a worker.

    With `progress`, `call` reports the share that is done, from 0 to 1, to that argument.
    """
    dialogs: list[Dialog] = []

    def finish(result: T) -> None:
        for dialog in dialogs:
            dialog.close()
        then(result)

    job = shell.jobs.start(_PURPOSE, call, finish, progress=progress)

    def show() -> None:
        if not job.done:
            dialogs.append(dialog := Dialog(shell, "Working"))
            dialog.say(words)
            bar = ttk.Progressbar(dialog.body, length=dialog.px(280), maximum=1)
            bar.configure(mode="determinate" if progress else "indeterminate")
            bar.pack(pady=dialog.px(6))
            dialog.open({"Cancel": partial(shell.jobs.cancel, _PURPOSE)})
            advance(dialog, bar)

    def advance(dialog: Dialog, bar: ttk.Progressbar) -> None:
        if job.done or not dialog.winfo_exists():
            dialog.close()
            return
        if progress:
            bar.configure(value=job.progress)
        else:
            bar.step(0.03)
        shell.root.after(_FRAME_MS, advance, dialog, bar)

    shell.root.after(_PATIENCE_MS, show)
