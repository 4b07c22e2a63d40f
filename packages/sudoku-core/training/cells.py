"""Draws cells as cameras and screens show them, each with what the network should say of it."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from glyphs import LETTERS, OPEN_FOURS, STROKES, Fonts, Mask, penned, scribble

from sudoku_core.pictures.mesh import SIDE
from sudoku_core.pictures.network import UNREADABLE, contrast_of, ink_of, scaled

BIG = 2 * SIDE  # cells are drawn at this size, and then shrunk
_Y, _X = np.mgrid[:BIG, :BIG].astype(np.float32) / BIG - 0.5
_POINTER = [(0, 0), (0, 0.85), (0.2, 0.7), (0.35, 1), (0.5, 0.9), (0.35, 0.6), (0.6, 0.6), (0, 0)]


class Sample(NamedTuple):
    """A cell from -1.5 to 1.5, and its labels."""

    patch: np.ndarray
    kind: int
    handwritten: bool
    decorated: bool


class Painter:
    """Paints one cell at a time. Its `sheet` has paper at 0 and the grid's usual ink at 1."""

    def __init__(self, fonts: Fonts, seed: int) -> None:
        self.fonts, self.rng, self.noise = fonts, Random(seed), np.random.default_rng(seed)
        self.sheet = np.zeros((BIG, BIG), np.float32)
        self.is_photo = False

    def sample(self) -> Sample:
        rng = self.rng
        is_photo = self.is_photo = self.chance(0.48)
        decorated = self.chance(0.13)
        kind = rng.choices(range(UNREADABLE + 1), [3.2, *[1] * 9, 1.3])[0]
        handwritten = kind > 0 and self.chance(0.3 if is_photo else 0.06)
        self.sheet = np.zeros((BIG, BIG), np.float32)
        if is_photo and self.chance(0.25):  # the back of the page shows through
            self.stamp(self.printed(rng.choice("123456789" + LETTERS))[:, ::-1], 0.6, 0.25, 0.13)
        if is_photo and self.chance(0.12):
            self.erased()
        if not is_photo and not decorated and self.chance(0.36):
            self.highlight()
        if is_photo or self.chance(0.8):  # a small digit is seen from near, without the lines
            self.grid_lines()
        if decorated:
            rng.choices((self.cage, lambda: self.line(kind > 0), self.edge_marks), (5, 5, 3))[0]()
        is_zero = not (is_photo or decorated or kind) and self.chance(0.14)  # some apps' blank
        if not is_zero and self.chance(0.08 if kind else 0.15 if decorated else 0.55):
            by_hand = is_photo and self.chance(0.6)
            self.pencil_marks(kind > 0, by_hand, on_discs=not is_photo and self.chance(0.2))
        strength = 1.0 if decorated or self.chance(0.6) else rng.uniform(0.3, 1.2)
        if kind or is_zero:
            height = rng.uniform(0.42, 0.82) if self.chance(0.75) else rng.uniform(0.35, 0.48)
            mask = self.character(kind, handwritten)
            self.stamp(mask, height, 0.07 if handwritten else 0.045, strength, exact=True)
        if not is_photo and self.chance(0.1):
            self.clutter(beside_digit=kind > 0)
        # Blur weakens a grid's digits, and a blank cell is judged against those.
        blur = rng.uniform(0.5, 3.4 if self.chance(0.5) else 1.8) if is_photo else 0.5
        blur = min(blur, 2.2) if decorated or handwritten else blur
        usual = min(1.0, rng.uniform(1.6, 3.0) / blur)
        grey = self.photographed(blur, min(1, strength) * usual) if is_photo else self.captured()
        ink = ink_of(100 * grey[None])
        usual = max(100 * usual, contrast_of(ink)[0] * rng.uniform(0.6, 1.0))
        return Sample(scaled(ink, usual)[0], kind, handwritten, decorated)

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def printed(self, text: str) -> Mask:
        if text == "4" and self.chance(0.25):
            return penned(self.rng, self.rng.choice(OPEN_FOURS), 0.1, self.rng.randint(7, 17))
        is_plain = self.is_photo or self.chance(0.55)
        family = self.rng.choice(self.fonts.printed if is_plain else self.fonts.on_screens)
        mask = self.rng.choice(family)[text]
        return mask if self.is_photo else self.restyled(mask)

    def restyled(self, mask: Mask) -> Mask:
        """Return type as an app may show it: fattened, squeezed by an oblong cell, or tiny."""
        rng = self.rng
        if self.chance(0.1):
            mask = cv2.dilate(np.pad(mask, 2), np.ones((rng.randint(2, 3), rng.randint(2, 4))))
        if self.chance(0.15):
            mask = cv2.resize(mask, None, fx=rng.uniform(0.6, 1.4), fy=1)
        if self.chance(0.2):
            height, width = mask.shape
            rows = rng.randint(8, 14)
            size = (max(2, round(width * rows / height)), rows)
            tiny = cv2.resize(mask, size, interpolation=cv2.INTER_AREA)
            tiny = (tiny / tiny.max(initial=0.01) * rng.uniform(1, 1.8) - 0.15).clip(0, 1)
            mask = cv2.resize(tiny, (width, height))
        return mask

    def written(self, text: str) -> Mask:
        rng = self.rng
        if text not in STROKES or self.chance(0.3):
            return rng.choice(rng.choice(self.fonts.written))[text]
        return penned(rng, rng.choice(STROKES[text]), rng.uniform(0.3, 0.8), rng.randint(4, 12))

    def character(self, kind: int, handwritten: bool) -> Mask:
        rng, draw = self.rng, self.written if handwritten else self.printed
        if kind != UNREADABLE:
            return draw(str(kind))
        if handwritten and self.chance(0.3):
            return scribble(rng)
        if handwritten and self.chance(0.4):  # one digit written over another
            first, second = map(draw, rng.sample("23456789", 2))
            return np.maximum(first, cv2.resize(second, first.shape[::-1]))
        if self.chance(0.15):
            return draw(rng.choice(LETTERS))
        if self.chance(0.35):
            return np.rot90(draw(rng.choice("23457")), 2)  # the other digits are digits upside down
        return np.rot90(draw(rng.choice("123456789")), rng.choice((1, 3)))

    def stamp(
        self,
        mask: Mask,
        height: float,
        spread: float,
        strength: float,
        at: tuple[float, float] = (0, 0),
        exact: bool = False,
    ) -> None:
        """Put a mask near `at`, a little slanted and stretched, and no stronger than `strength`."""
        rng = self.rng
        scale = height * BIG / max(mask.shape)
        wide, turn = rng.uniform(0.8, 1.2), rng.gauss(0, 0.04)
        slant = rng.uniform(-0.3, 0.1) if self.chance(0.2) else rng.gauss(0, 0.03)
        turned = scale * np.array([[wide, slant - turn], [turn, 1]])
        middle = [BIG * (0.5 + own + np.clip(rng.gauss(0, spread), -0.17, 0.17)) for own in at]
        shift = middle - turned @ (np.array(mask.shape[::-1]) / 2)
        source = np.ascontiguousarray(mask)
        if scale < 0.6:
            source = cv2.GaussianBlur(source, (0, 0), 0.4 / scale)
        cover = cv2.warpAffine(source, np.column_stack([turned, shift]), (BIG, BIG))
        self.cover(cover, strength if exact else strength * rng.uniform(0.35, 1))

    def cover(self, mask: np.ndarray, strength: float) -> None:
        self.sheet += mask * (strength - self.sheet)

    def lines(self, strokes: Iterable, width: int, strength: float) -> None:
        mask = np.zeros((BIG, BIG), np.uint8)
        points = [(np.array(stroke) * BIG).round().astype(np.int32) for stroke in strokes]
        cv2.polylines(mask, points, False, 255, width, cv2.LINE_AA)
        self.cover(mask / np.float32(255), strength)

    def grid_lines(self) -> None:
        """Draw the four sides, off their places as when the grid was found a little askew."""
        rng = self.rng
        is_dashed = not self.is_photo and self.chance(0.08)
        spread = 0.005 if is_dashed else rng.choice((0.01, 0.03, 0.055))
        shift, sign = [rng.gauss(0, spread) for _ in "xy"], 1 if self.chance(0.93) else -0.5
        for side in range(4):
            at = side % 2 + shift[side // 2] + rng.gauss(0, 0.012)
            ends = [(at + rng.gauss(0, 0.01), along) for along in (-0.1, 1.1)]
            if self.chance(0.12):  # the neighbour has another colour
                beyond = ((_X, _Y)[side // 2] + 0.5 - at) * (1 if side % 2 else -1) > 0
                self.cover(beyond.astype(np.float32), rng.uniform(-0.6, 0.9))
            is_heavy = self.chance(0.35)
            width = rng.randint(3, 8) if is_heavy else rng.randint(1, 2)
            strength = sign * rng.uniform(0.7 if is_heavy else 0.05, 1.3)
            strokes = np.array([ends])
            if is_dashed and not is_heavy:
                strokes = np.linspace(*ends, 2 * rng.randint(4, 14)).reshape(-1, 2, 2)
            self.lines(strokes if side < 2 else strokes[..., ::-1], width, strength)

    def highlight(self) -> None:
        """Draw what apps mark a cell with: a disc, a tile, a frame, a sheen or a corner."""
        rng = self.rng
        power, radius = rng.choice((2, 2, 2, 6, 40)), rng.uniform(0.35, 0.5)
        x, y = (abs(along + rng.gauss(0, 0.025)) for along in (_X, _Y))
        if self.chance(0.1):
            self.sheet += rng.uniform(-0.4, 0.4) * _Y
        elif self.chance(0.55):
            beyond = (x**power + y**power) ** (1 / power) > radius
            self.cover(beyond.astype(np.float32), rng.uniform(-0.6, 1.3))
        elif self.chance(0.85):
            x, y = (abs(along + rng.gauss(0, 0.035)) for along in (_X, _Y))
            beyond = (x**12 + y**12) ** (1 / 12) - rng.uniform(0.38, 0.48)
            frame = (beyond > 0) & (beyond < rng.choice((0.02, 0.03, 0.08, 1)))
            self.cover(frame.astype(np.float32), rng.choice((1, 1, -0.4)) * rng.uniform(0.1, 1))
        else:
            self.cover((_X + _Y < -0.5).astype(np.float32), rng.uniform(0.1, 0.4))

    def clutter(self, beside_digit: bool) -> None:
        """Draw a text cursor, the mouse's pointer, a spin box's arrows or a dot for a blank."""
        rng = self.rng
        strength, x = rng.uniform(0.4, 1.1), rng.uniform(0.66, 0.8)
        if self.chance(0.35):
            at = np.array([x if beside_digit else rng.random(), rng.uniform(0.1, 0.8)])
            pointer = at + rng.uniform(0.3, 0.55) * np.array(_POINTER)
            self.lines([pointer], rng.choice((1, 2, 4)), strength)
        elif self.chance(0.3):
            x = x + 0.08 if beside_digit else rng.uniform(0.5, 0.85)
            for y, tip in ((0.42, 0.35), (0.58, 0.65)):
                self.lines([[(x - 0.05, y), (x, tip), (x + 0.05, y)]], rng.randint(1, 4), strength)
        elif beside_digit:
            x, half = rng.choice((x, x, 1 - x)), rng.uniform(0.3, 0.45)
            self.lines([[(x, 0.5 - half), (x, 0.5 + half)]], rng.randint(1, 3), strength)
        else:
            self.disc((0, rng.uniform(0, 0.2)), rng.uniform(0.03, 0.08), strength)

    def erased(self) -> None:
        """Draw what a rubber leaves of a pencilled digit."""
        rng, before = self.rng, self.sheet.copy()
        digit, strength = self.written(rng.choice("123456789")), rng.uniform(0.04, 0.16)
        self.stamp(digit, rng.uniform(0.45, 0.8), 0.07, strength, exact=True)
        self.sheet = before + cv2.GaussianBlur(self.sheet - before, (0, 0), rng.uniform(0.5, 2.5))

    def disc(self, at: tuple[float, float], radius: float, strength: float) -> None:
        self.cover((np.hypot(_X - at[0], _Y - at[1]) < radius).astype(np.float32), strength)

    def pencil_marks(self, around: bool, by_hand: bool, on_discs: bool) -> None:
        rng = self.rng
        draw, height = self.written if by_hand else self.printed, rng.uniform(0.13, 0.26)
        step, strength = rng.uniform(0.25, 0.32), rng.uniform(0.4, 1)
        places = [(col * step, row * step) for row in (-1, 0, 1) for col in (-1, 0, 1)]
        count = rng.choice((1, 2, 2, 3, 3, 4, 5, 7, 9))
        if around:
            chosen, height = rng.sample([places[0], places[2]], rng.randint(1, 2)), 0.17
        elif self.chance(0.55):
            chosen = rng.sample(places, count)
        elif self.chance(0.3):  # two by two, and larger, as on a small board
            chosen = rng.sample(
                [(x, y) for x in (-0.22, 0.22) for y in (-0.22, 0.22)], min(count, 4)
            )
            height += 0.05
        else:  # side by side, in the middle or at the top
            count, row = min(count, 5), rng.choice((0, 0, -step))
            pitch = min(0.85 / count, height * rng.uniform(0.75, 1.1))
            chosen = [((at - (count - 1) / 2) * pitch, row) for at in range(count)]
        for place in chosen:
            ink = strength
            if on_discs and self.chance(0.6):  # as apps mark the candidates of a hint
                ground = rng.uniform(0.15, 1)
                self.disc(place, min(0.19, height * rng.uniform(0.6, 0.85)), ground)
                ink = 0 if ground > 0.55 else 1
            self.stamp(draw(rng.choice("123456789")), height, 0.012, ink, place, exact=True)

    def cage(self) -> None:
        rng = self.rng
        near, dash = rng.uniform(0.07, 0.14), rng.choice((0.03, 0.05, 0.08, 0.12, 1))
        starts = np.arange(rng.uniform(0, near), 1 - near, 2 * dash)
        strength = rng.uniform(0.3, 1)
        for side in rng.sample(range(4), rng.randint(3 if dash == 1 else 1, 3)):
            at = 1 - near if side % 2 else near
            dashes = [[(at, a), (at, min(a + 0.8 * dash, 1 - near))] for a in starts]
            self.lines(dashes if side < 2 else [[p[::-1] for p in d] for d in dashes], 1, strength)
        for place in range(rng.choice((0, 0, 1, 2))):
            digit = self.printed(rng.choice("123456789"))
            self.stamp(digit, 0.18, 0.01, 1, (place / 7 - 0.3, -0.3))

    def line(self, under_digit: bool) -> None:
        """Draw a line that passes or ends, or that starts in a bulb or in an arrow's circle."""
        rng = self.rng
        ways = [(x, y) for x in (0, 0.5, 1) for y in (0, 0.5, 1) if (x, y) != (0.5, 0.5)]
        ends, is_wide, starts = rng.sample(ways, 2), self.chance(0.55), self.chance(0.35)
        if self.chance(0.25):
            ends = rng.choice([[(0, 0), (1, 1)], [(0, 1), (1, 0)]])
        if starts or self.chance(0.15):
            ends[1] = (0.5, 0.5)
        strength = rng.uniform(0.15, 0.5 if under_digit else 1)
        width = rng.randint(6, 20) if is_wide else rng.randint(1, 3)
        self.lines([[ends[0], (0.5, 0.5), ends[1]]], width, strength)
        if starts:
            radius = rng.uniform(0.3, 0.43)
            self.disc((0, 0), radius, strength)
            if not is_wide:
                self.disc((0, 0), radius - (width + 0.5) / BIG, 0)

    def edge_marks(self) -> None:
        """Draw the dots, letters or signs that stand between two cells."""
        rng = self.rng
        for at in rng.sample([(-0.5, 0), (0.5, 0), (0, -0.5), (0, 0.5)], rng.choice((1, 1, 2, 3))):
            radius = rng.uniform(0.1, 0.17)
            if self.chance(0.7):
                self.disc(at, radius, rng.uniform(0.7, 1.1))
                if self.chance(0.55):
                    self.disc(at, radius - rng.uniform(0.02, 0.04), 0)
            else:
                self.disc(at, radius * self.chance(0.7), 0)
                letter = np.rot90(self.printed(rng.choice("XV")), rng.choice((0, 0, 0, 1, 2, 3)))
                self.stamp(letter, rng.uniform(0.22, 0.34), 0.01, 1, at, exact=True)

    def captured(self) -> np.ndarray:
        """Return the cell as a screenshot has it, perhaps of a small window."""
        side = self.rng.choice((14, 16, 20, 24, 28, BIG, BIG, BIG))
        small = cv2.resize(self.sheet, (side, side), interpolation=cv2.INTER_AREA)
        return self.shrunk(cv2.resize(small, (BIG, BIG)), noise=0.004)

    def photographed(self, blur: float, contrast: float) -> np.ndarray:
        """Return the cell as a camera has it: blurred, sharpened, shaded and grainy."""
        rng, sheet = self.rng, self.sheet
        angle = rng.uniform(0, 2 * np.pi)
        along = _X * np.cos(angle) + _Y * np.sin(angle)
        if self.chance(0.15):  # the edge of a shadow, or a fold
            edge = np.tanh((along - rng.gauss(0, 0.3)) / rng.uniform(0.03, 0.3))
            sheet = sheet + contrast * rng.uniform(0, 0.3) * (edge if self.chance(0.7) else edge**2)
        if self.chance(0.05):
            speck = np.hypot(_X - rng.gauss(0, 0.2), _Y - rng.gauss(0, 0.2)) < rng.uniform(
                0.02, 0.06
            )
            sheet = np.maximum(sheet, speck * rng.uniform(0.3, 1))
        if self.chance(0.15):  # the hand moved, and left a second image
            sheet = sheet + rng.uniform(0.2, 0.5) * (
                np.roll(sheet, (rng.randint(-4, 4), rng.randint(-4, 4)), (0, 1)) - sheet
            )
        shake = [blur * rng.uniform(0.7, 1.2) for _ in "xy"]
        sheet = (sheet + contrast * rng.gauss(0, 0.12) * along).astype(np.float32)
        sheet = cv2.GaussianBlur(sheet, (0, 0), shake[0], sigmaY=shake[1])
        if self.chance(0.45):
            sheet += rng.uniform(0.2, 1.5) * (sheet - cv2.GaussianBlur(sheet, (0, 0), 3))
        return self.shrunk(sheet, noise=contrast * rng.uniform(0.01, 0.1))

    def shrunk(self, sheet: np.ndarray, noise: float) -> np.ndarray:
        side = self.rng.choice((10, 16, SIDE))
        grain = cv2.resize(self.noise.standard_normal((side, side), np.float32), (SIDE, SIDE))
        return cv2.resize(sheet, (SIDE, SIDE), interpolation=cv2.INTER_AREA) + noise * grain
