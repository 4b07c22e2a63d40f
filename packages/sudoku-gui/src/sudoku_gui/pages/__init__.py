"""What the window can show: the game, the editor, a review, practice and the history."""
