"""Single characters as masks from 0 to 1: from open fonts, and written with a pen."""

from __future__ import annotations

import shutil
import subprocess
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

PRINTED = """fonts-b612 fonts-cabin fonts-cantarell fonts-comfortaa fonts-comic-neue
fonts-crosextra-carlito fonts-dejavu-core fonts-dosis fonts-freefont-ttf fonts-inter fonts-jura
fonts-karla fonts-lato fonts-league-spartan fonts-liberation2 fonts-linuxlibertine fonts-manrope
fonts-open-sans fonts-oxygen fonts-play fonts-quicksand fonts-roboto-slab fonts-roboto-unhinted
fonts-sil-andika fonts-urw-base35 fonts-vollkorn"""
# Apps use these kinds too: of pixels, of a typewriter, heavy, narrow or playful.
ON_SCREENS = """fonts-adf-gillius fonts-averia-sans-gwf fonts-bebas-neue fonts-cherrybomb
fonts-clear-sans fonts-cmu fonts-courier-prime fonts-crosextra-caladea fonts-dotgothic16
fonts-gemunu-libre fonts-go fonts-jetbrains-mono fonts-kaushanscript fonts-league-mono
fonts-leckerli-one fonts-lobstertwo fonts-oldstandard fonts-paratype fonts-pc fonts-proggy
fonts-rocknroll fonts-sora fonts-staypuft fonts-tuffy fonts-yanone-kaffeesatz fonts-yusei-magic"""
WRITTEN = """fonts-breip fonts-bwht fonts-dkg-handwriting fonts-ecolier-court fonts-humor-sans
fonts-kristi fonts-rufscript fonts-sjfonts fonts-tomsontalks"""
# Open fonts that web pages and terminals use, by their names at Fontsource.
ON_THE_WEB = """abel abril-fatface acme alegreya alfa-slab-one amaranth anonymous-pro anton
architects-daughter archivo-black arimo arvo asap audiowide baloo-2 bangers barlow barlow-condensed
bitter boogaloo bree-serif bungee cardo carter-one cascadia-code caveat chakra-petch chewy cinzel
coming-soon concert-one cookie courgette cousine crimson-text cutive-mono dancing-script dm-mono
dm-sans dm-serif-display eb-garamond electrolize exo-2 fjalla-one fredoka gelasio gloria-hallelujah
gochi-hand handlee ibm-plex-mono ibm-plex-sans inconsolata indie-flower itim josefin-sans
josefin-slab jost kalam kanit lexend libre-baskerville libre-franklin lilita-one lobster lora
luckiest-guy m-plus-rounded-1c mali marck-script merienda merriweather michroma montserrat mulish
neucha nova-mono nunito orbitron oswald outfit overlock overpass-mono oxanium pacifico pangolin
patrick-hand patua-one permanent-marker philosopher pixelify-sans playfair-display poppins
press-start-2p quantico questrial rajdhani raleway righteous roboto-condensed roboto-mono rokkitt
rubik russo-one satisfy schoolbell shadows-into-light share-tech-mono short-stack signika silkscreen
sniglet source-code-pro source-sans-3 space-grotesk special-elite teko titan-one titillium-web
ubuntu-mono varela-round vt323 work-sans zilla-slab"""
# Faces of symbols or ornaments, and those too thin to survive 32 pixels.
SKIPPED = ("D050000L", "Symbol", "_K", "_I.", "Hairline", "Thin", "ExtraLight")
LETTERS = "ACEFHKMNPRVWXY?#"  # those that look like no digit
HEIGHT = 40

# The ways to write each digit: strokes through points of a box 10 wide and 10 high.
STROKES = {
    "1": ["5,0 5,5 5,10", "2,3 6,0|6,0 6,5 6,10", "3,2 5,0|5,0 5,10|2,10 8,10", "6,0 5,5 4,10"],
    "2": [
        "1,2 4,0 8,1 8,4 4,7 1,10|1,10 5,10 9,10",
        "2,2 5,0 8,2 6,7 3,10 1,9 2,7 6,9 9,10",
        "1,1 5,0 8,1|8,1 4,6 1,10|1,10 9,9",
    ],
    "3": ["1,1 5,0 8,2 4,5|4,5 8,6 8,9 4,10 1,9", "1,0 8,0|8,0 4,4|4,4 8,6 7,9 4,10 1,9"],
    "4": [
        "2,0 1,6|1,6 9,6|7,0 7,10",
        "4,0 1,7|1,7 10,7|7,4 7,10",
        "7,0 0,7|0,7 10,7|7,0 7,10",
        "1,0 1,4 4,5 8,4|8,0 8,5 7,10",
    ],
    "5": ["8,0 2,0|2,0 2,4|2,4 6,4 8,7 5,10 1,9", "9,0 3,1|3,1 2,5|2,5 7,5 7,9 2,10"],
    "6": ["7,0 3,2 1,7 4,10 8,8 7,5 2,6", "6,0 2,5 2,9 6,10 8,7 5,6 3,9"],
    "7": ["1,0 9,0|9,0 6,5 4,10", "1,1 8,0|8,0 5,10|3,5 9,5", "1,2 1,0|1,0 8,0|8,0 6,10"],
    "8": [
        "7,1 4,0 2,2 5,5 8,8 5,10 2,8 5,5 8,2 7,1",
        "5,0 2,2 5,5 8,2 5,0|5,5 1,7 5,10 9,7 5,5",
    ],
    "9": ["8,1 4,0 1,3 4,5 8,2|8,1 8,5 7,10", "8,2 5,0 1,2 4,5 8,3|8,2 8,7 5,10 1,9"],
}
# Newspapers print a 4 that is open at the top, and few free fonts have one.
OPEN_FOURS = ["5,0 0,7|0,7 10,7|7,4 7,10", "4,0 0,7|0,7 10,7|7,3 7,10", "1,0 0,7|0,7 10,7|7,0 7,10"]

Mask = np.ndarray
Face = dict[str, Mask]


class Fonts(NamedTuple):
    """Faces by package, so that a family of many weights is no likelier than another."""

    printed: list[list[Face]]
    on_screens: list[list[Face]]
    written: list[list[Face]]


def load_fonts(folder: Path) -> Fonts:
    """Return the fonts, after unpacking into `folder` the Debian packages that it lacks."""
    kinds = (PRINTED, ON_SCREENS, WRITTEN)
    return Fonts(*([_faces(folder, package) for package in kind.split()] for kind in kinds))


def debian_files(folder: Path, package: str) -> list[Path]:
    """Return the font files of a Debian package, which is unpacked into `folder`."""
    if not (folder / package).exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
        subprocess.run(
            ["dpkg", "-x", *folder.glob(f"{package}_*.deb"), folder / package], check=True
        )
    paths = sorted(path for path in (folder / package).rglob("*.[ot]tf") if not path.is_symlink())
    return [path for path in paths if not any(skipped in path.name for skipped in SKIPPED)]


def web_files(folder: Path, name: str) -> list[Path]:
    """Return the Latin font files of a Fontsource package, which is unpacked into `folder`."""
    if not (folder / name).exists():
        command = ["npm", "pack", "--silent", f"@fontsource/{name}@5"]
        archive = subprocess.check_output(command, cwd=folder, text=True).strip()
        shutil.unpack_archive(folder / archive, folder / name)
    return sorted((folder / name).rglob(f"{name}-latin-[3-9]00-*.woff"))


def _faces(folder: Path, package: str) -> list[Face]:
    fonts = (ImageFont.truetype(path, 96) for path in debian_files(folder, package))
    return [{text: _drawn(font, text) for text in "0123456789" + LETTERS} for font in fonts]


def _drawn(font: ImageFont.FreeTypeFont, text: str) -> Mask:
    picture = Image.new("L", (260, 260))
    ImageDraw.Draw(picture).text((130, 130), text, 255, font, anchor="mm")
    return _cropped(np.asarray(picture))


def _cropped(picture: np.ndarray) -> Mask:
    x, y, width, height = cv2.boundingRect(picture)
    if not height:
        return np.zeros((HEIGHT, 2), np.float32)
    size = (max(2, round(width * HEIGHT / max(height, 0.6 * width))), HEIGHT)
    part = picture[y : y + height, x : x + width]
    return cv2.resize(part, size, interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def penned(rng: Random, strokes: str, shake: float, thickness: int) -> Mask:
    """Return strokes as a hand draws them, each point off by about `shake`."""
    picture = np.zeros((120, 120), np.uint8)
    wide = rng.uniform(4, 7)
    moved: dict[str, tuple[float, float]] = {}
    for stroke in strokes.split("|"):
        for point in stroke.split():
            x, y = (float(at) + rng.gauss(0, shake) for at in point.split(","))
            moved.setdefault(point, (25 + x * wide, 20 + y * 8))
        line = np.array([moved[point] for point in stroke.split()])
        for _ in range(3):  # cut the corners, which rounds the stroke
            cuts = [0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]]
            line = np.vstack([line[:1], np.stack(cuts, 1).reshape(-1, 2), line[-1:]])
        cv2.polylines(picture, [line.round().astype(np.int32)], False, 255, thickness, cv2.LINE_AA)
    return _cropped(picture)


def scribble(rng: Random) -> Mask:
    """Return strokes that are no digit, as when one is crossed out."""
    points = (f"{rng.randint(-2, 12)},{rng.randint(0, 10)}" for _ in range(rng.randint(8, 18)))
    return penned(rng, " ".join(points), 0.3, rng.randint(4, 9))
