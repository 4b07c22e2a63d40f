"""The commands. Each is called `NAME_command`, and akin ones share a module."""
