"""The techniques, one family a file. `ladder.py` puts them in order."""
