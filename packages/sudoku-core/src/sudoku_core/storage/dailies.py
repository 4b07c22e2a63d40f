"""Daily games. They are known by their titles, as those of the first release are."""

from __future__ import annotations

import datetime
import re
from contextlib import suppress

_TITLE = re.compile(r"Daily (?:([a-z]+) )?(\d{4}-\d\d-\d\d)")


def daily_title(kind: str, date: datetime.date) -> str:
    return f"Daily {kind} {date}"


def daily_of(title: str) -> tuple[str, datetime.date] | None:
    """Return the kind and the date of the daily puzzle that has this title, if one has."""
    if match := _TITLE.fullmatch(title):
        with suppress(ValueError):
            date = datetime.date.fromisoformat(match[2])
            # With no kind it is `daily(date)`, whose level goes by the day of the week.
            return match[1] or ("easy" if date.weekday() < 5 else "medium"), date
    return None
