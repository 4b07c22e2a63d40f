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
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def encode(move: moves.Move) -> str:
    fields = attrs.asdict(move, recurse=False)
    return json.dumps([_NAMES[type(move)], fields], separators=(",", ":"))


def decode(text: str) -> moves.Move:
    name, fields = json.loads(text)
    return _KINDS[name](**fields)
