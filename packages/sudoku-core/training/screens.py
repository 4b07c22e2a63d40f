"""Draws small parts of apps' screens, each with the places and sizes of its digits."""

from __future__ import annotations

from functools import cache
from itertools import product
from math import exp, log
from pathlib import Path
from random import Random
from string import ascii_letters
from typing import NamedTuple

import cv2
import numpy as np
from glyphs import ON_SCREENS, ON_THE_WEB, PRINTED, debian_files, web_files
from PIL import Image, ImageDraw, ImageFont

PART = 96  # the pixels along one side of a part
_SYSTEM = """fonts-dejavu-core fonts-liberation2 fonts-open-sans fonts-roboto-unhinted fonts-inter
fonts-freefont-ttf fonts-urw-base35 fonts-crosextra-carlito fonts-pc"""
_TERMINALS = """fonts-courier-prime fonts-dotgothic16 fonts-hack fonts-inconsolata
fonts-ipafont-gothic fonts-ipafont-mincho fonts-jetbrains-mono fonts-noto-mono fonts-pc
fonts-terminus"""
_SIGNS = "ACEFHKMNPRVWXYacdefhkmnprstuvwxy?#*+-=<>%&@/"  # those that look like no digit
_CELLS = "#  ;#|;# | ;[#];#,;#, ;(#);'#', ;#. ;#:;_#_|"  # as programs print them
_WORDS = "Sudoku Solve Solution Board Easy Help File Edit Quit Level Reset Score Undo Bold Size log"
_POINTER = [(0, 0), (0, 0.85), (0.2, 0.7), (0.35, 1), (0.5, 0.9), (0.35, 0.6), (0.6, 0.6)]


class Digit(NamedTuple):
    x: float
    y: float
    height: float
    value: int


class Type:
    """A font whose digits are about `height` pixels tall, hinted as a screen has it."""

    def __init__(self, path: Path, height: float, is_smooth: bool, bold: int = 0) -> None:
        self.font = ImageFont.truetype(
            path, max(4, round(height / _digit_share(path))), layout_engine=ImageFont.Layout.BASIC
        )
        self.mode, self.bold, self.masks = "L" if is_smooth else "1", bold, {}
        # Old-style digits rise and fall, but each is labelled with the size of them all.
        tops, bottoms = np.array([self.font.getbbox(text, anchor="ms") for text in "2368"]).T[1::2]
        self.height = float(np.median(bottoms - tops))
        self.middle = float(np.mean(tops + bottoms) / 2)

    def mask(self, text: str) -> tuple[Image.Image, int, int]:
        """Return a text's ink, and its top as seen from the baseline, and its width."""
        if text not in self.masks:
            left, top, right, bottom = self.font.getbbox(text, self.mode, anchor="ls")
            mask = Image.new("L", (right - left + 2, bottom - top + 1))
            draw = ImageDraw.Draw(mask)
            draw.fontmode = self.mode
            for shift in range(self.bold + 1):
                draw.text((shift - left, -top), text, 255, self.font, anchor="ls")
            box = mask.getbbox() or (0, 0, 1, 1)
            self.masks[text] = mask.crop(box), top + box[1], box[2] - box[0]
        return self.masks[text]


@cache
def _digit_share(path: Path) -> float:
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("8")
    return max(bottom - top, 20) / 100


def font_families(folder: Path) -> list[list[Path]]:
    """Return the files of each family. Those like the systems' own stand several times."""
    packages = f"{PRINTED} {ON_SCREENS}".split() + 12 * _SYSTEM.split() + 4 * _TERMINALS.split()
    families = [debian_files(folder, package) for package in packages]
    families += [web_files(folder, name) for name in ON_THE_WEB.split()]
    upright = [
        [p for p in own if not any(s in p.name.lower() for s in ("ital", "obl"))]
        for own in families
    ]
    return [own + 3 * plain for own, plain in zip(families, upright, strict=True)]


class Screen:
    """One part, drawn in grey at an app's own size, and then scaled as the reader may scale it."""

    def __init__(self, families: list[list[Path]], seed: int) -> None:
        rng = self.rng = Random(seed)
        self.noise, self.digits = np.random.default_rng(seed), []
        wanted = self.between(*rng.choices(((8, 20), (4, 8), (21, 70)), (87, 5, 8))[0])
        height = self.between(5.5, 11) if self.chance(0.25) else self.between(10, 30)
        height = float(np.clip(height, wanted / 2.8, wanted * 2))
        self.path, self.is_smooth = (
            rng.choice(rng.choice(families)),
            height < 7 or self.chance(0.85),
        )
        self.type = Type(self.path, height, self.is_smooth, bold=height > 8 and self.chance(0.07))
        self.height = max(self.type.height, 4)
        stretch = self.between(0.7, 1.45) if self.chance(0.2) else 1
        side = PART * self.height / wanted
        self.size = round(side / stretch), round(side)
        self.paper = rng.choice((0, 255, 255, rng.randrange(256), rng.randrange(256)))
        self.picture = Image.fromarray(self.ground())
        self.draw = ImageDraw.Draw(self.picture)
        self.effect = rng.choices(("", "shadow", "glow", "outline"), (84, 8, 3, 5))[0]
        self.shift = [round(self.height * rng.uniform(0.04, 0.16)) + (height < 12) for _ in "xy"]
        self.shadow = rng.choice((rng.uniform(0.2, 0.6), rng.uniform(-1, 0)))
        rng.choices((self.board, self.terminal, self.furniture), (60, 33, 7))[0]()

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def between(self, low: float, high: float) -> float:
        return exp(self.rng.uniform(log(low), log(high)))

    def shade(self, ground: int, least: int = 0) -> int:
        """Return a grey that differs from the ground by at least so much."""
        while True:
            grey = min(255, max(0, self.rng.randrange(-60, 316)))  # black and white are common
            if abs(grey - ground) >= least:
                return grey

    def near(self, ground: int) -> int:
        return int(np.clip(ground + self.rng.gauss(0, 30), 0, 255))

    def ground(self) -> np.ndarray:
        """Return plain paper, or a gradient, or a pattern such as a photo or wood makes."""
        ground = np.full(self.size[::-1], self.paper, np.float32)
        for _ in range(self.rng.choice((0, 0, 0, 0, 0, 0, 1, 2))):
            grain = self.noise.standard_normal([round(self.between(2, 40)) for _ in "yx"])
            ground += self.between(2, 14) * cv2.resize(
                grain, self.size, interpolation=cv2.INTER_CUBIC
            )
        return ground.clip(0, 255).astype(np.uint8)

    def write(self, text: str, x: float, y: float, ink: int, ground: int, type_: Type) -> None:
        """Put a text's middle at a place, with the app's effect."""
        mask, top, width = type_.mask(text)
        left, base = round(x - width / 2), round(y - type_.middle)
        effect = self.effect if type_ is self.type and self.height > 9 else ""
        if effect:
            grey = int(np.clip(ground + self.shadow * (ink - ground), 0, 255))
            halo = np.pad(np.asarray(mask), 6)
            if effect == "outline":
                halo = cv2.dilate(halo, np.ones((3 + 2 * (self.height > 22),) * 2))
                if self.shift[0] % 2:  # hollow type
                    grey, ink = ink, ground if self.height > 16 else ink
            elif effect == "glow" or self.shift[1] % 2:
                halo = cv2.GaussianBlur(halo, (0, 0), self.height / 12)
            across, down = self.shift if effect == "shadow" else (0, 0)
            self.picture.paste(
                grey, (left - 6 + across, base + top - 6 + down), Image.fromarray(halo)
            )
        self.picture.paste(ink, (left, base + top), mask)
        if text.isdigit():
            self.digits.append(
                Digit(left + width / 2, base + type_.middle, type_.height, int(text))
            )

    def board(self) -> None:
        rng, height = self.rng, self.height
        tall = height * (self.between(1.25, 2.3) if self.chance(0.8) else self.between(2, 4))
        wide = tall * (1 if self.chance(0.75) else self.between(0.7, 1.7))
        wide = max(wide, self.type.mask("8")[2] + 0.25 * height)
        room = (wide - 0.7 * height) / 2, (tall - height) / 2
        aside = [
            own * (rng.uniform(-1, 1) if self.chance(0.3) else rng.gauss(0, 0.1)) for own in room
        ]
        style = rng.choices(
            ("lines", "tile", "disc", "bevel", "underline", ""), (50, 22, 8, 8, 3, 9)
        )[0]
        inset = rng.uniform(0, 0.7) * min(room) * (style != "lines")
        line, width = self.shade(self.paper, 10), rng.choice((1, 1, 1, 2, round(height / 8) + 1))
        fills = [self.near(self.paper) if style != "lines" else None] * rng.choice((2, 8, 40))
        fills += [self.near(self.paper), self.shade(self.paper)]
        inks = {
            fill: [
                self.shade(self.paper if fill is None else fill, least)
                for least in (100, 100, 100, 30)
            ]
            for fill in fills
        }
        blank, filled = rng.choice([""] * 10 + [*"000.-_X*?"]), rng.uniform(0.45, 1)
        notes = Type(self.path, height * rng.uniform(0.28, 0.6), True) if self.chance(0.3) else None
        has_arrows, radius = (
            self.chance(0.04) and room[0] > 0.4 * height,
            rng.choice((0, 0, 0.1, 0.25)),
        )
        xs = np.arange(-rng.uniform(0, wide), self.size[0] + wide, wide).round().tolist()
        ys = np.arange(-rng.uniform(0, tall), self.size[1] + tall, tall).round().tolist()
        cells = [(x, y, rng.choice(fills)) for x, y in product(xs, ys)]
        outline = line if self.chance(0.6) else None
        for x, y, fill in cells:
            box = x + inset, y + inset, x + wide - inset, y + tall - inset
            if style == "disc" or (fill == fills[-1] and radius == 0.25):
                self.draw.ellipse(box, fill, outline, width)
            elif style == "tile":
                self.draw.rounded_rectangle(
                    [round(own) for own in box], int(radius * height), fill, outline, width
                )
            elif fill is not None:
                self.draw.rectangle(box, fill)
            if style in ("bevel", "underline"):
                self.draw.line([box[0], box[3], *box[2:]], line, width)
            if style == "bevel":
                self.draw.line([box[2], box[1], *box[2:]], line, width)
                self.draw.line([box[0], box[3], *box[:2], box[2], box[1]], 255 - line, width)
        self.rule(xs, ys, line, width * (style == "lines"))
        if self.chance(0.06):  # a hint's arrow, or a variant's line
            self.draw.line(
                [self.anywhere() for _ in range(3)],
                self.near(self.paper),
                rng.randint(1, round(height)),
            )
        for x, y, fill in cells:
            ground, ink = self.paper if fill is None else fill, rng.choice(inks[fill])
            x, y = x + wide / 2, y + tall / 2
            if has_arrows:
                for down, turn in ((-0.3, 0), (0.3, 180)):
                    self.draw.regular_polygon(
                        (x + 0.4 * wide, y + down * height, 0.25 * height), 3, turn, ink
                    )
            is_filled = self.chance(filled)
            if text := rng.choice("123456789") if is_filled else blank:
                text = rng.choice(_SIGNS) if self.chance(0.02) else text
                self.write(text, x + aside[0], y + aside[1], ink, ground, self.type)
            elif notes and tall > 2.6 * notes.height:
                step = min(0.31 * wide, notes.height * rng.choice((0.85, 9)))
                for note in rng.sample(range(9), rng.randint(1, 9)):
                    at = x + (note % 3 - 1) * step, y + (note // 3 - 1) * 0.31 * tall
                    is_marked = self.chance(0.1)  # as apps mark the candidates of a hint
                    if is_marked:
                        self.draw.circle(at, 0.7 * notes.height, ink)
                    self.write(str(note + 1), *at, ground if is_marked else ink, ground, notes)
            if self.chance(0.03):  # a text cursor
                x += aside[0] + is_filled * rng.choice((-1, 1)) * (
                    self.type.mask(text or "0")[2] / 2 + 1
                )
                half = height * rng.uniform(0.65, 0.9)
                self.draw.line(
                    (x, y + aside[1] - half, x, y + aside[1] + half), ink, 1 + (height > 20)
                )
        if self.chance(0.08):
            pointer = self.anywhere() + height * rng.uniform(0.6, 1.3) * np.array(_POINTER)
            self.draw.polygon(pointer.ravel().tolist(), grey := rng.choice((0, 255)), 255 - grey)

    def rule(self, xs: list[float], ys: list[float], line: int, thin: int) -> None:
        """Draw the lines between cells, which may be dashed, and those between boxes."""
        rng = self.rng
        heavy, dark = round(self.height * self.between(0.05, 0.35)), self.shade(self.paper, 40)
        dash = rng.randint(2, 6) if self.chance(0.08) else 999
        for is_heavy, turn in product((False, True), (1, -1)):
            for at in (xs, ys)[turn < 0][rng.randrange(3) * is_heavy :: 3 if is_heavy else 1]:
                width, step = (heavy, 999) if is_heavy else (thin, dash)
                for start in range(0, max(self.size) * bool(width), 2 * step):
                    ends = (at, start)[::turn], (at, start + step - 1)[::turn]
                    self.draw.line(ends, dark if is_heavy else line, width)

    def terminal(self) -> None:
        rng, height = self.rng, self.height
        step = round(max(self.type.mask("8")[2] + 1, height * rng.uniform(0.55, 0.95)))
        pitch = round(height * rng.uniform(1.2, 2))
        cell = rng.choice(["# "] * 5 + ["#"] * 7 + _CELLS.split(";"))
        bar, rule = (
            rng.choice(["| ", "| ", "|", "||", " ", "", "! ", "│", "│ ", "] [", "* "]),
            rng.choice("--=_─* "),
        )
        blank, filled = rng.choice("0000...  _-*xX?"), rng.uniform(0.35, 1)
        inks = [self.shade(self.paper, 100)] * 4 + [self.shade(self.paper, 35)]
        left, every = -rng.uniform(0, 6 * step), rng.choice((2, 4, 4, 4, 99))
        for row, y in enumerate(
            range(-rng.randrange(pitch), self.size[1] + pitch, pitch), rng.randrange(4)
        ):
            text = (cell * 3 + bar) * 9
            if row % every == 0:
                text = (rule * (3 * len(cell)) + rng.choice((rule, "+")) * len(bar)) * 9
            for x, sign in zip(np.arange(left, self.size[0] + step, step), text, strict=False):
                ink, ground = inks[0], self.paper
                if sign == "#":
                    sign, ink = (
                        rng.choice("123456789") if self.chance(filled) else blank,
                        rng.choice(inks),
                    )
                    if self.chance(0.03):  # the cursor, or a highlight
                        ground, ink = inks[0], self.paper
                        self.draw.rectangle(
                            (x - step / 2, y - pitch / 2, x + step / 2, y + pitch / 2), ground
                        )
                if sign in "│─":
                    across, down = (0, pitch / 2) if sign == "│" else (step / 2, 0)
                    self.draw.line(
                        (x - across, y - down, x + across, y + down), ink, 1 + (height > 18)
                    )
                elif sign != " ":
                    self.write(sign, x, y, ink, ground, self.type)

    def furniture(self) -> None:
        """Draw what stands round a board: words, buttons and icons."""
        rng, height = self.rng, self.height
        for _ in range(rng.randrange(12)):
            x, y = self.anywhere()
            box = x, y, x + height * self.between(0.2, 5), y + height * self.between(0.4, 3)
            grey = self.shade(self.paper)
            if self.chance(0.6):
                self.draw.rectangle(box, rng.choice((None, grey)), self.shade(grey))
            else:
                self.draw.regular_polygon(
                    (x, y, height * rng.uniform(0.2, 1)),
                    rng.choice((3, 5, 20)),
                    rng.randrange(90),
                    grey,
                )
        ink = self.shade(self.paper, 60)
        for y in np.arange(rng.uniform(0, height), self.size[1], height * rng.uniform(1.6, 3)):
            words = [
                rng.choice(_WORDS.split())
                if self.chance(0.4)
                else "".join(
                    rng.choices(ascii_letters[:26] * 5 + ascii_letters, k=rng.randint(2, 8))
                )
                for _ in range(4)
            ]
            text = " ".join(words)
            self.write(
                text.upper() if self.chance(0.15) else text,
                self.size[0] / 2,
                y,
                ink,
                self.paper,
                self.type,
            )

    def anywhere(self) -> tuple[float, float]:
        return self.rng.uniform(0, self.size[0]), self.rng.uniform(0, self.size[1])

    def captured(self) -> tuple[np.ndarray, list[Digit]]:
        """Return the part, perhaps blurred or compressed on its way, and its digits."""
        rng, grey = self.rng, np.asarray(self.picture)
        if self.chance(0.015) and self.height > 11:  # the scan lines of an old monitor
            grey = grey.copy()
            grey[::2] = self.paper
        if self.chance(0.25):
            grey = cv2.GaussianBlur(grey, (0, 0), rng.uniform(0.3, max(0.5, self.height / 13)))
        if self.chance(0.15):  # thin type is fainter or heavier on some systems
            grey = (255 * (grey / 255) ** self.between(0.6, 1.7)).astype(np.uint8)
        if self.chance(0.12):
            grain = self.noise.normal(0, self.between(0.7, 5), grey.shape)
            grey = (grey + grain).clip(0, 255).astype(np.uint8)
        if self.chance(0.2):
            quality = cv2.IMWRITE_JPEG_QUALITY, rng.randint(35 if self.height > 9 else 65, 90)
            grey = cv2.imdecode(cv2.imencode(".jpg", grey, quality)[1], cv2.IMREAD_GRAYSCALE)
        how = (
            cv2.INTER_AREA
            if min(self.size) > PART
            else rng.choice((cv2.INTER_LINEAR, cv2.INTER_CUBIC))
        )
        across, down = (PART / side for side in self.size)
        digits = [
            Digit(x * across, y * down, height * down, value) for x, y, height, value in self.digits
        ]
        return cv2.resize(grey, (PART, PART), interpolation=how), digits
