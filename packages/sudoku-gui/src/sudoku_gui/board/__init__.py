"""The board, drawn on a canvas. Every page that shows a grid uses it."""
