"""The commands of the window, with their menus and keys."""
