"""Draw the pictures of techniques.md, and write each step's own words under its picture.

python docs/draw_techniques.py
"""

import re
import textwrap
from pathlib import Path

from sudoku_core import explain, generate
from sudoku_core.generating import practice_step
from sudoku_core.printing import to_svg

PAGE = Path(__file__).resolve().parent / "techniques.md"
FIGURE = re.compile(r"!\[.*\]\((images/techniques/([a-z0-9-]+)\.svg)\)\n(?:\n(?:> .*\n)+)?")
SEEDS = range(4)
VARIANTS = {
    "rule-of-45": ("killer", "medium"),
}


def examples(technique):
    if technique not in VARIANTS:
        return [practice_step(technique, seed)[1] for seed in SEEDS]
    variant, level = VARIANTS[technique]
    puzzles = (generate(seed, variants=variant, difficulty=level) for seed in SEEDS)
    return [step for puzzle in puzzles for step in explain(puzzle) if step.technique == technique]


def clearest(technique):
    """Return an example with a short explanation, on a board with few candidates."""

    def clutter(step):
        board = step.board
        marks = sum(len(board.candidates(*cell)) for cell in board.grid.shape.cells)
        # A single is too obvious to teach anything on a board that is nearly full.
        return -len(step.sightlines) if step.sightlines else len(step.text) + 2 * marks

    return min(examples(technique), key=clutter)


def redraw(match):
    path, step = match[1], clearest(match[2])
    (PAGE.parent / path).parent.mkdir(parents=True, exist_ok=True)
    (PAGE.parent / path).write_text(to_svg(step), encoding="utf-8")
    words = textwrap.fill(
        " ".join(step.text.split()), 100, initial_indent="> ", subsequent_indent="> "
    )
    return f"![{step.title}]({path})\n\n{words}\n"


if __name__ == "__main__":
    PAGE.write_text(FIGURE.sub(redraw, PAGE.read_text(encoding="utf-8")), encoding="utf-8")
