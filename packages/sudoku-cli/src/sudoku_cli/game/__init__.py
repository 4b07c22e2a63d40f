"""The game in the terminal: `plain` for lines of text, and `fullscreen`."""
