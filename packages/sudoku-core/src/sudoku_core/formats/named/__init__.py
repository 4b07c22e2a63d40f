"""A module for each named format. `formats.table` lists them, and imports one when it is met."""
