"""What the commands share to work through many puzzles: workers, progress and result lines."""
