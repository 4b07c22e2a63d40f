"""What the desktop says about how programs should look. It is asked while Tk is still loading."""

from __future__ import annotations

import os
import threading


class DesktopTheme:
    """Whether the desktop is dark. Asking runs another program, so a thread waits for it."""

    def __init__(self) -> None:
        self.dark = False
        self.asking = threading.Thread()
        self.ask()

    def ask(self) -> None:
        if not self.asking.is_alive():
            self.asking = threading.Thread(target=self._ask, daemon=True)
            self.asking.start()

    def _ask(self) -> None:
        if forced := os.environ.get("GTK_THEME"):
            self.dark = "dark" in forced.lower()
            return
        import darkdetect  # type: ignore[import-untyped]

        self.dark = bool(darkdetect.isDark())
