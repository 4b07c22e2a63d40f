"""What the desktop says about how programs should look."""

from __future__ import annotations

import os
import sys
import threading
from contextlib import suppress


def declare_dpi_awareness() -> None:
    """Keep Windows from stretching a small picture of the window. Call it before the first one."""
    if sys.platform == "win32":
        import ctypes

        with suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)


class DesktopTheme:
    """Whether the desktop is dark. Asking runs another program, so a thread waits for it."""

    def __init__(self) -> None:
        self.dark = False
        self._asking: threading.Thread | None = None

    def ask(self) -> None:
        if not (self._asking and self._asking.is_alive()):
            self._asking = threading.Thread(target=self._ask, daemon=True)
            self._asking.start()

    def wait(self, seconds: float) -> None:
        if self._asking:
            self._asking.join(seconds)

    def _ask(self) -> None:
        if forced := os.environ.get("GTK_THEME"):
            self.dark = "dark" in forced.lower()
            return
        import darkdetect  # type: ignore[import-untyped]

        self.dark = bool(darkdetect.isDark())
