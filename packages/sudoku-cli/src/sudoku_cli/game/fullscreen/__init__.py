"""The full-screen game. Nothing outside this package imports Textual."""
