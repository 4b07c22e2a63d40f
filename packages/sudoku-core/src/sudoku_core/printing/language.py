"""The words of a PDF in each language. The catalogues in `locale/` are model-made."""

from __future__ import annotations

import gettext
import io
import re
from functools import cache
from importlib.resources import files

from sudoku_core.text import unknown

LANGUAGES = ("en", "de", "es", "fr", "ja", "pt")
"""The languages that can be printed."""

_NUMBER = re.compile(r"\{[\d, {}]+\}|\b\d+\b")  # or groups of digits, as in {1, 2}, {3, 4}


class Language:
    """Translates what is printed. A sentence that its catalogue lacks stays in English."""

    def __init__(self, code: str) -> None:
        self.code = re.split("[-_.]", str(code).lower())[0]
        if self.code not in LANGUAGES:
            raise unknown("language", code, LANGUAGES)
        self._catalogue, self.all_text = _catalogue(self.code)

    def __call__(self, text: str, **fields: object) -> str:
        return text and self._catalogue.gettext(text).format(**fields)

    def counted(self, one: str, many: str, count: int) -> str:
        return self._catalogue.ngettext(one, many, count).format(count=count)

    def rule(self, sentence: str) -> str:
        """Translate a rule. An entry with `{}` for each number serves for any numbers."""
        general = _NUMBER.sub("{}", sentence)
        if (found := self._catalogue.gettext(general)) != general:
            return found.format(*_NUMBER.findall(sentence))
        return self._catalogue.gettext(sentence)


@cache
def _catalogue(code: str) -> tuple[gettext.NullTranslations, str]:
    """Return a language's translations, and all their text, for which a font must be found."""
    if code == "en":
        return gettext.NullTranslations(), ""
    import polib

    text = files(__package__).joinpath("locale", f"{code}.po").read_text("utf-8")
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(text).to_binary())), text
