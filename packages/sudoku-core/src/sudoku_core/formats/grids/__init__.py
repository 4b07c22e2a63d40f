"""What all readers share: a grid from its cells, their results, and a puzzle's companions."""
