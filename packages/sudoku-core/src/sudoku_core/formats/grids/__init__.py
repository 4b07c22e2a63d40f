"""What every reader shares: a grid from its cells, what a reader gives, and a puzzle's companions."""
