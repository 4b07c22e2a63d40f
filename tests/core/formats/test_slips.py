"""No line is dropped in silence, whatever slip a good file suffers."""

import random
import re

from tests.core.formats.spellings import GAPS, LINES, TABLES, puzzle, records, spelled

PUZZLES = [puzzle(seed) for seed in range(1, 7)]
STRAYS = ["q", "#N/A", "…", "o", "é", "12", "?!"]
CLUTTER = ["", ",,,,,,,,", "." * 16, "." * 30, "-" * 11, "Page 2", "# a note", "2024-05-06"]


def good_file(chance):
    """Return the lines of each puzzle, the puzzles, and what stands between them."""
    chosen = chance.sample(PUZZLES, 3)
    if chance.random() < 0.4:
        spell = LINES[chance.choice(sorted(LINES))]
        return [[spell(own.givens, own.solution)] for own in chosen], chosen, "nothing"
    spell = TABLES[chance.choice(sorted(TABLES))]
    return [spell(own.givens) for own in chosen], chosen, chance.choice(sorted(GAPS))


def slip(lines, chance):
    """Damage one of the lines that hold digits."""
    row = chance.choice([at for at, line in enumerate(lines) if len(re.findall(r"\d", line)) > 1])
    text = lines[row]
    at = chance.choice([digit.start() for digit in re.finditer(r"\d", text)])
    lines[row : row + 1] = chance.choice(
        [
            [text[:at] + chance.choice(STRAYS) + text[at + 1 :]],
            [text[: at + 1] + text[at:]],
            [text[: max(at + 1, len(text) // 2)]],
            [f"{text}Monday"],
            [text[:at], text[at:]],
            [text, text] if len(lines) > 1 else [f"#1 Monday,{text}"],
            [] if len(lines) > 1 else [text.replace("...", "…")],
        ]
    )


def text_with_a_slip(seed):
    chance = random.Random(seed)
    blocks, chosen, gap = good_file(chance)
    slip(chance.choice(blocks), chance)
    return spelled(blocks, gap), [own.givens for own in chosen]


def test_a_puzzle_is_read_rightly_or_there_is_a_message():
    for seed in range(250):
        text, wanted = text_with_a_slip(seed)
        found = records(text)
        has_message = any(record.error or record.notice for record in found)
        assert has_message or [record.grid for record in found] == wanted, (seed, text)


def test_clutter_around_a_grid_adds_no_puzzle_and_moves_none():
    chance = random.Random(1)
    for _ in range(100):
        grid, style = chance.choice(PUZZLES).givens, chance.choice(sorted(TABLES))
        above, below = ([chance.choice(CLUTTER)] * chance.choice([1, 3, 12]) for _ in range(2))
        text = "\n".join([*above, *TABLES[style](grid), *below, ""])
        [record] = records(text)
        assert record.grid == grid or (record.grid and record.notice), text
