"""The mutable objects that a frontend holds: a game in play, and processes for slow work."""

from sudoku_core.session.session import Session
from sudoku_core.session.workers import Job, Workers

__all__ = ["Job", "Session", "Workers"]
