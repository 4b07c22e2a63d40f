"""A setter's English: its sentences, the colours that they name, and whether they are ordinary."""

from __future__ import annotations

import re
import unicodedata
from colorsys import rgb_to_hsv

_HUES = {
    "red": (340, 380),
    "orange|peach|brown|beige|tan": (8, 52),
    "yellow|gold|golden": (35, 72),
    "green|lime|olive": (60, 172),
    "teal|turquoise|cyan|aqua": (150, 205),
    "blue|navy": (175, 260),
    "purple|lavender|violet|lilac": (235, 330),
    "pink|magenta": (280, 365),
}
COLOURS = "|".join([*_HUES, "grey|black|white"])
_COLOUR = re.compile(rf"\b({COLOURS})\b")
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "ten": 10}

# What a sentence may say that changes no rule.
_ASIDE = re.compile(
    r"rules?\b|^(e\.?g|i\.?e|for example)|\brows?\b.*\bcolumns?\b|\b(can|may|might)\b.*\brepeat"
    r"|repeats? (are|is) (allowed|permitted)|not (all|every)\b|not necessarily|\bfog|\bguess"
    r"|not repeat (with)?in (a |the )?cage|no negative|different lines|any order|^\W*(\w+\W*){,3}$"
)
# A denial that no usual rule has, as in "digits at a dot are not consecutive".
_DENIAL = re.compile(
    r"^(?!.*(repe[at]|same|identical|given|shown|provided|marked|necessar|guess|negative|knight"
    r"|\bking)|(?!.*(dot|line|cage|arrow)).*(adjacent|neighb).*(consecutive|sum))"
    r".*(\b(no|not|non|cannot)\b|n't)"
)
# The words in which the usual rules are stated. Any other may bend one: doubler, except, liar.
_VOCABULARY = """
    a above absolute according across add added adding additionally adjacent all allow allowed along
    also alternate always an and anti any anywhere apart appear appearing applies apply are area
    around arrow as at attached away backward be below between big block blue bold border both
    bottom box boxes bulb by cage can cannot cell center central centre chess circle circled
    classic clear clone clue colour coloured column connected connecting consecutive constraint
    contain containing corner correct correctly corresponding count covered dashed diagonal
    diagonally diamond differ difference different digit direction disjoint distance distinct divide
    divided do does dot dotted double down downward dutch e each edge eg either end entered entering
    entropic entropy equal even every exact exactly example extra fill first fog following for form
    forward four from g german give given greater grid group guessing has have high higher hold i
    identical ie if in include including increase increasing indicate indicated inequality inside
    into irregular is it its itself join joined joining killer king knight kropki large larger least
    left less line link little looking low lower main major many marked may medium middle
    modular more move must necessarily negative neighbour neighbouring next nine no non normal not
    number odd of on once one only or order orthogonal orthogonally other outlined outside pair
    palindrome parity pass passes per pill place placed placing point position possible provided
    puzzle quad quadruple ratio read reading region regular renban repeat repeated repeating
    repetition required respectively reveal right row rule s same sandwich sandwiched segment
    separate separated sequence sequential set shaded shape share sharing show shown side sign
    single small smaller square standard starting strictly such sudoku sum summing surrounding than
    that the their them there thermo thermometer these they this thick those through tip to top
    total touch touching towards twice two up upper v value visit way when where which while whisper
    with within without x xv zipper
"""
_USUAL_WORDS = frozenset(_VOCABULARY.split())


def sentences(prose: str) -> list[str]:
    """Return a setter's sentences in one spelling. A heading stays with the sentence after it."""
    text = unicodedata.normalize("NFKC", prose).lower().replace("\u2019", "'")
    text = text.replace("gray", "grey").replace("neighbor", "neighbour")
    text = re.sub(r"<br ?/?>|•", "\n", text)
    text = re.sub(r"\b(e\.g|i\.e)\.", lambda short: short[0].replace(".", ""), text)
    text = re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda word: str(_NUMBERS[word[0]]), text)
    text = re.sub(r"(?m)^(.{,60}:|(?:[^\s.]+ ?){1,3}+) *\n", r"\1 ", text)
    parts = (" ".join(own.split()) for own in re.split(r"[.!?]\s|\n", text))
    return list(dict.fromkeys(filter(None, parts)))


def colours_in(sentence: str) -> set[str]:
    """Return the colours that a sentence names."""
    return set(_COLOUR.findall(sentence))


def names_of(colour: str) -> set[str]:
    """Return what people may call a colour such as `#d23be7`."""
    if not re.fullmatch("#[0-9a-f]{6}", colour):
        return set()
    hue, saturation, value = rgb_to_hsv(*(channel / 255 for channel in bytes.fromhex(colour[1:])))
    if saturation < 0.08 or value < 0.2:
        return {"white"} if value > 0.96 else {"black", "grey"} if value < 0.4 else {"grey"}
    fitting = (own for own, (low, high) in _HUES.items() if (hue * 360 - low) % 360 <= high - low)
    return {name for own in fitting for name in own.split("|")}


def is_aside(sentence: str) -> bool:
    """Say whether a sentence is one that setters add to the usual rules, and states none itself."""
    return bool(_ASIDE.search(sentence))


def is_ordinary(sentence: str) -> bool:
    """Say whether a sentence has only the words of the usual rules, and denies none of them."""
    rest = _COLOUR.sub("", re.sub("lies? (strictly )?between", "", sentence))
    forms = ({word, word.removesuffix("s")} for word in re.findall(r"[^\W\d]+", rest))
    return all(own & _USUAL_WORDS for own in forms) and not _DENIAL.search(sentence)
