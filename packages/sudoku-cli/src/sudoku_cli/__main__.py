"""`python -m sudoku_cli` is the `sudoku` command."""

from sudoku_cli import main

if __name__ == "__main__":
    main()
