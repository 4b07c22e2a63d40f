"""Progress and a Cancel button, shown only if a job outlasts a moment."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from tkinter import ttk
from typing import TypeVar

from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action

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

    shell.jobs.start(_PURPOSE, call, finish, progress=progress)
    dialogs = show_if_slow(shell, _PURPOSE, words, partial(shell.jobs.cancel, _PURPOSE), progress)


def show_if_slow(
    shell: Shell, purpose: str, words: str, cancel: Action, progress: bool = False
) -> list[Dialog]:
    """Show a dialog for as long as a job runs. The list that is returned will hold it."""
    job, dialogs = shell.jobs.job(purpose), list[Dialog]()

    def show() -> None:
        if not job.done and purpose in shell.jobs.busy:
            dialogs.append(dialog := Dialog(shell, "Working"))
            dialog.say(words)
            bar = ttk.Progressbar(dialog.body, length=dialog.px(280), maximum=1)
            bar.configure(mode="determinate" if progress else "indeterminate")
            bar.pack(pady=dialog.px(6))
            dialog.open({"Cancel": cancel})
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
    return dialogs
