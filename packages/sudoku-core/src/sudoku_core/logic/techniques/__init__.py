"""The techniques, one family a file. `catalogue.py` puts them in order."""
