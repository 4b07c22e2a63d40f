"""Moves as the JSON that the store holds. The kinds and field names are a released format."""

from __future__ import annotations

import json

import attrs

from sudoku_core.play import moves

_KINDS: dict[str, type[moves.Move]] = {
    "enter": moves.Enter,
    "erase": moves.Erase,
    "note": moves.Note,
    "colour": moves.Colour,
    "fill-notes": moves.FillNotes,
    "tidy-notes": moves.TidyNotes,
    "undo": moves.Undo,
    "redo": moves.Redo,
    "pause": moves.Pause,
    "resume": moves.Resume,
    "rewind": moves.Rewind,
    "mode": moves.Mode,
    "hinted": moves.Hinted,
    "colour-note": moves.ColourNote,
    "fill-singles": moves.FillSingles,
    "checkpoint": moves.Checkpoint,
    "back-to-checkpoint": moves.BackToCheckpoint,
    "begin": moves.Begin,
    "configure": moves.Configure,
    "rank": moves.Rank,
    "lose": moves.Lose,
    "shown": moves.Shown,
}
# What it means when a stored move lacks a field. Such a value is not written either, so that a
# move has one spelling, and stored logs can be compared as text.
_ABSENT: dict[str, dict[str, object]] = {
    "fill-notes": {"keep_struck": False},
    "mode": {"edition": 1},
    "hinted": {"eliminations": ()},
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def encode(move: moves.Move) -> str:
    name = _NAMES[type(move)]
    absent = _ABSENT.get(name, {}).items()
    fields = dict(item for item in attrs.asdict(move, recurse=False).items() if item not in absent)
    return json.dumps([name, fields], separators=(",", ":"))


def decode(text: str) -> moves.Move:
    name, fields = json.loads(text)
    return _KINDS[name](**{**_ABSENT.get(name, {}), **fields})
