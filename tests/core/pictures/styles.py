"""Draws screenshots of imagined apps, and photos of them, in fonts that no network learnt from."""

from functools import cache
from io import BytesIO
from random import Random

import cv2
import numpy as np
import pymupdf_fonts
from PIL import Image, ImageDraw, ImageFont

from sudoku_core import generate

FONTS = [("figo", "figit"), ("figbo", "figo"), ("ubuntu", "ubuntuit"), ("ubuntubo", "ubuntuit")]
FONTS += [("spacemo", "spacemit"), ("fimbo", "fimo"), ("notos", "notosit")]
THEMES = [  # window, cell, thin line, heavy line, given, entry, note, highlight
    ("#ffffff", "#ffffff", "#bec6d4", "#344861", "#344861", "#0072e3", "#6e7c8c", "#e2ebf3"),
    ("#f6f1e7", "#fffdf7", "#999999", "#000000", "#000000", "#2a7a2a", "#555555", "#ffda00"),
    ("#121212", "#1e1e1e", "#3a3a3a", "#9a9a9a", "#f0f0f0", "#7ab8ff", "#a0a0a0", "#2f4a6b"),
    ("#20283a", "#2c3650", "#20283a", "#0c0f18", "#dde3f0", "#ffb454", "#9aa5c0", "#46557d"),
    ("#000000", "#000000", "#303030", "#707070", "#bbbbbb", "#40d080", "#808080", "#402050"),
    ("#3d6fb0", "#f4f4f4", "#cfcfcf", "#3d6fb0", "#222222", "#b03060", "#777777", "#c9f0c9"),
]


@cache
def font(name, size):
    return ImageFont.truetype(BytesIO(pymupdf_fonts.myfont(name)), size)


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, compress_level=1, **options)
    return file.getvalue()


def screenshot(seed, size=9):
    """Return a picture of a game in progress, its grid, and the cells that are entries."""
    rng = Random(seed)
    puzzle = generate(seed, shape=size)
    shape, grid = puzzle.shape, puzzle.givens
    blanks = [cell for cell in shape.cells if not grid[cell]]
    entries = sorted(rng.sample(blanks, rng.randrange(len(blanks) * 2 // 3)))
    for cell in entries:
        grid = grid.place(*cell, puzzle.solution[cell])

    window, paper, thin, heavy, given, entered, noted, lit = rng.choice(THEMES)
    side = rng.randint(30, 110)
    is_tiled = rng.random() < 0.25
    gap = side // 9 if is_tiled else 0
    left, top = rng.choice((2, side // 4, 2 * side)), rng.choice((2, side, 3 * side))
    whole = size * side + gap * size // 3
    picture = Image.new("RGB", (whole + 2 * left, top + whole + rng.choice((2, 3 * side))), window)
    draw = ImageDraw.Draw(picture)
    upright, italic = rng.choice(FONTS)
    height = side * rng.uniform(0.55, 0.85)
    large, slanted = font(upright, height), font(italic, height)
    small = font(upright, side * rng.uniform(0.22, 0.3))
    draw.text((left, top - side / 3), "Hard  12:07  Mistakes 1/3", given, small, anchor="ls")
    for digit in shape.digits:
        x, y = left + (digit - 1) * side, top + whole + side * 0.8
        draw.rounded_rectangle((x + 3, y, x + side - 3, y + side), side // 6, lit)
        draw.text((x + side / 2, y + side / 2), str(digit), entered, large, anchor="mm")

    chosen, shades_givens = rng.choice(shape.cells), rng.random() < 0.2
    peers = shape.peers(*chosen) if rng.random() < 0.6 else ()
    notes, inverts = rng.choice((0, 0.3, 1)), rng.random() < 0.5
    for row, col in shape.cells:
        cell, digit = (row, col), grid[row, col]
        x = left + col * side + col // shape.box_cols * gap
        y = top + row * side + row // shape.box_rows * gap
        ink = entered if cell in entries else given
        fill = lit if cell in peers or (shades_givens and puzzle.givens[cell]) else paper
        if inverts and (cell == chosen or (digit and digit == grid[chosen])):
            fill, ink = entered, paper
        if is_tiled:
            draw.rounded_rectangle(
                (x + 1, y + 1, x + side - 2, y + side - 2), side // 10, fill, thin
            )
        else:
            draw.rectangle((x, y, x + side, y + side), fill, thin)
        if digit:
            face = slanted if cell in entries else large
            draw.text((x + side / 2, y + side / 2), str(digit), ink, face, anchor="mm")
        elif rng.random() < notes:
            for note in grid.candidates(row, col):
                down, across = divmod(note - 1, 3)
                at = (x + side * (0.21 + 0.29 * across), y + side * (0.21 + 0.29 * down))
                draw.text(at, str(note), noted, small, anchor="mm")
    if not is_tiled:
        width, ends = max(2, side // rng.choice((14, 30))), rng.random() < 0.8
        for at in range(1 - ends, size + ends):
            x, y = left + at * side, top + at * side
            if at % shape.box_cols == 0:
                draw.line((x, top, x, top + size * side), heavy, width)
            if at % shape.box_rows == 0:
                draw.line((left, y, left + size * side, y), heavy, width)
    return picture, grid, entries


def printed(grid, side=56, heavy=None):
    """Return a grid in black on white. `heavy(a, b)` says where a heavy line parts two cells."""
    shape = grid.shape
    heavy = heavy or (lambda a, b: shape.houses_of(*a)[2] != shape.houses_of(*b)[2])
    picture = Image.new("RGB", ((shape.size + 3) * side,) * 2, "white")
    draw, face, edge = ImageDraw.Draw(picture), font("figo", side * 0.7), side * 3 // 2
    for row, col in shape.cells:
        x, y = edge + col * side, edge + row * side
        if row:
            draw.line((x, y, x + side, y), "black", 4 if heavy((row - 1, col), (row, col)) else 1)
        if col:
            draw.line((x, y, x, y + side), "black", 4 if heavy((row, col - 1), (row, col)) else 1)
        draw.text(
            (x + side / 2, y + side / 2), str(grid[row, col] or ""), "black", face, anchor="mm"
        )
    draw.rectangle((edge - 2, edge - 2, *[edge + shape.size * side + 2] * 2), None, "black", 4)
    return picture


def photo(picture, seed):
    """Return a page as a phone sees it: at an angle, curved, half in shadow, blurred and grainy."""
    rng, page = np.random.default_rng(seed), np.asarray(picture, np.float32)
    side = len(page)
    y, x = np.mgrid[:side, :side].astype(np.float32)
    curl = side * 0.02 * np.sin(x / side * np.pi + rng.uniform(0, 3)).astype(np.float32)
    page = cv2.remap(page, x, y + curl, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    shadow = 0.75 + 0.2 * np.tanh((x + rng.uniform(-1, 1) * y - side / 2) / 25)
    page = (40 + 0.8 * page) * shadow[..., None].astype(np.float32)
    corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)])
    seen = np.float32(corners * 700 + (200, 100) + rng.uniform(-80, 80, (4, 2)))
    view = cv2.getPerspectiveTransform(corners * side, seen)
    shot = cv2.warpPerspective(page, view, (1100, 900), borderValue=(90, 70, 50))
    shot = cv2.GaussianBlur(shot, (0, 0), 1.2) + rng.normal(0, 4, (900, 1100, 1))
    return Image.fromarray(shot.clip(0, 255).astype(np.uint8))
