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

_NUMBER = re.compile(r"(?<!\w)\d+(?!\w)")


class Language:
    """Translates what is printed. A sentence that its catalogue lacks stays in English."""

    def __init__(self, code: str) -> None:
        self.code = re.split("[-_.]", str(code).lower())[0]
        if self.code not in LANGUAGES:
            raise unknown("language", code, LANGUAGES)
        self._catalogue, self.all_text = _catalogue(self.code)

    def __call__(self, text: str, **fields: object) -> str:
        return self._catalogue.gettext(text).format(**fields)

    def counted(self, one: str, many: str, count: int) -> str:
        return self._catalogue.ngettext(one, many, count).format(count=count)

    def rule(self, sentence: str) -> str:
        """Translate a rule. Its catalogue entry has `{}` for each number, and so serves all."""
        general = _NUMBER.sub("{}", sentence)
        found = self._catalogue.gettext(general)
        return sentence if found == general else found.format(*_NUMBER.findall(sentence))


@cache
def _catalogue(code: str) -> tuple[gettext.NullTranslations, str]:
    """Return a language's translations, and all their text, for which a font must be found."""
    if code == "en":
        return gettext.NullTranslations(), ""
    import polib

    text = files(__package__).joinpath("locale", f"{code}.po").read_text("utf-8")
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(text).to_binary())), text
