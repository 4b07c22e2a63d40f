"""Puzzles in nested data. JSON, code and XML are parsed in `named/`, and all are searched here."""
