import random
import re
from importlib.resources import files

import polib
import pytest

from sudoku_core import Grid, Puzzle, Record, Shape, generate, rules
from sudoku_core.printing import LANGUAGES
from tests.core.printing.reading import printed, words
from tests.core.rules.test_meanings import CASES, EVERYWHERE, solved

pytestmark = pytest.mark.filterwarnings("ignore:the book has")

FOREIGN = [code for code in LANGUAGES if code != "en"]


def catalogue(code):
    text = files("sudoku_core.printing").joinpath(f"locale/{code}.po").read_text("utf-8")
    return {entry.msgid: entry.msgstr or entry.msgstr_plural[0] for entry in polib.pofile(text)}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("de", ["1 Rätsel", "Inhalt", "Zahlen 1 bis 6", "Käfig", "Leicht", "Lösungen", "von Ann"]),
        ("es_MX", ["Índice", "del 1 al 6", "jaula", "Fácil", "Soluciones", "Nombre"]),
        ("fr", ["1 grille", "Sommaire", "de 1 à 6", "Facile", "Tous droits réservés."]),
        ("ja", ["全1問", "目次", "1から6まで", "キラー", "初級", "解答"]),
        ("pt-BR", ["Como jogar", "de 1 a 6", "gaiola", "Soluções"]),
    ],
)
def test_a_book_has_no_english_in_another_language(code, expected):
    killer = generate(1, shape=6, variants="killer", difficulty="easy").givens
    record = Record(Grid(killer.cells, killer.shape.credited("Ann")))
    pages = printed([record], book=True, worksheet=True, language=code).pages
    text = " ".join(map(words, pages))
    assert [own for own in expected if own not in text] == []
    assert not re.search(r"\b(the|and|by|puzzles?|Easy|Answers|Contents)\b|[{}□]", text)


def test_every_built_in_rule_and_variant_is_translated():
    rng, sentences = random.Random(1), set()
    made = [case(rng, solved(rng))[0] for case in CASES.values() for _ in range(8)]
    for rule in (*made, *EVERYWHERE, rules.GlobalEntropy(), rules.Fog()):
        shape = Shape.of_size(6, rules=[rule])
        sentences |= {*shape.sentences, rules.variant_words(shape.variant)}
    general = {own: re.sub(r"\{[\d, {}]+\}|\b\d+\b", "{}", own) for own in sentences}
    known = catalogue("de")
    assert [own for own in sentences if own not in known and general[own] not in known] == []


@pytest.mark.parametrize("code", FOREIGN)
def test_each_catalogue_has_every_entry_with_the_same_fields(code):
    entries = catalogue(code)
    assert list(entries) == list(catalogue("de"))
    for english, own in entries.items():
        fields = (re.findall(r"\{\d*(\w*)\}", text) for text in (english, own))
        assert sorted(next(fields)) == sorted(next(fields)), english


def test_a_setters_words_are_not_translated():
    full = generate(1, shape=4).solution
    shape = Shape(2, 2, rules=[rules.Prose("Answers")], solution=full.cells)
    [page] = printed([Puzzle(Grid([0, *full.cells[1:]], shape))], language="de").pages
    assert "Answers" in words(page)
