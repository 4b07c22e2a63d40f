"""`python -m sudoku_gui` is the `sudoku-gui` command."""

from sudoku_gui import main

if __name__ == "__main__":
    main()
