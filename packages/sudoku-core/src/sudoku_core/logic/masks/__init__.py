"""The board as bit masks, which every technique reads, and the words for those masks."""
