"""The mutable objects that a frontend holds: a lobby, a game in play, and worker processes."""

from sudoku_core.session.lobby import Lobby
from sudoku_core.session.session import Session
from sudoku_core.session.workers import Job, Workers
from sudoku_core.storage.history import Result

__all__ = ["Job", "Lobby", "Result", "Session", "Workers"]
