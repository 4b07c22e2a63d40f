"""The JSON object of f-puzzles, to a grid and back."""

__all__: list[str] = []
