"""Puzzles that need the rare techniques."""

SPECIMENS: dict[str, tuple[str, ...]] = {}
