"""The dialogs. Each is lines of text and an answer to keys, so it fits any terminal."""
