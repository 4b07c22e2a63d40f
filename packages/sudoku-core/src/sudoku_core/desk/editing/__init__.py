"""Typing in or setting a puzzle: the `draft`, the `editor` that changes it, and its `judge`."""
