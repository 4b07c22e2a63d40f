"""Links as they reach people: found, mended, refused by name, or fetched."""

import copy
import json
import random
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

import pytest

from sudoku_core import FormatError, Grid, links
from sudoku_core.guessing import guesses
from sudoku_core.links import fetching
from sudoku_core.links.lzstring import compress, decompress
from tests.core.links.published import fpuzzles, maker, packed, pad, parsed_once
from tests.support import shared_data

PAD = pad("1" + "." * 35, "Cages show their sums.", cages=[{"cells": [[0, 0]], "value": 1}])


@pytest.mark.parametrize(
    ("start", "data"),
    [
        ("https://sudokupad.app/scl", PAD),
        ("Try beta.sudokupad.app/ctc", PAD),
        ("https://app.crackingthecryptic.com/sudoku/?puzzleid=scl", PAD),
        ("scl", PAD),
        ("https://sudokupad.app/fpuz", fpuzzles(antiking=True)),
        ("https://www.f-puzzles.com/?load=", fpuzzles(antiking=True)),
        ("", fpuzzles(antiking=True)),
        ("https://sudokumaker.app/?puzzle=", maker({"type": 12})),
    ],
)
def test_a_link_is_read_however_it_was_passed_on(start, data):
    whole = packed(data)
    for own in (whole, quote(whole, safe=""), whole.replace("+", " "), whole.replace("/", "-")):
        link = f"{start}{own.rstrip('=')}?setting-nogrid=1"
        assert links.SIGN.search(link)
        assert links.read_link(link) == links.read_data(data)
        assert not links.short_id(link)


def test_a_slash_that_a_site_took_out_is_put_back():
    data = next(
        d for n in range(9999) if "//" in packed(d := fpuzzles(title=f"{n}" * 200 + "o" * n))
    )
    assert links.read_link("fpuzzles" + packed(data).replace("//", "/", 1)).title == data["title"]


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("https://sudokupad.app/abc123", "short SudokuPad link"),
        ("https://sudokupad.app/scf" + "Ab3" * 20, "`scf`"),
        ("https://f-puzzles.com/?id=y2abc", "short f-puzzles link"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=x", "Penpa"),
        ("https://puzz.link/p?sudoku/9/9/a", "puzz.link"),
        ("scl" + packed(PAD)[:-30], "cut short"),
        ("scl" + compress('{"a": "' + "b" * 99 + '"}'), "holds no puzzle"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(link, cause):
    with pytest.raises(FormatError, match=cause):
        links.read_link(link)


def test_lz_string_gives_back_what_it_was_given():
    chance = random.Random(1)
    for length in range(100):
        text = "".join(chance.choices("ab{}"[: 1 + length % 4], k=length))
        assert decompress(compress(text)) == text


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if key != "regions":
            yield value, key
            yield from places(item) if isinstance(item, dict | list) and item else ()


def test_mangled_data_is_read_or_refused_and_what_is_read_can_be_guessed_and_written():
    line, mark = {"wayPoints": [[0.5, 0.5], [0.5, 2.5]], "color": "#ccc"}, {"center": [0.5, 1]}
    sources = [
        PAD
        | {"lines": [line], "arrows": [line], "overlays": [mark | {"text": "X"}], "foglight": []},
        fpuzzles(
            xv=[{"cells": ["R1C1", "R1C2"], "value": "X"}], text=[{"cell": "R1C1", "value": 1}]
        ),
        maker({"type": 200, "clues": [{"edge": 1, "value": 1}]}, {"type": 400, "lines": [[0, 1]]}),
    ]
    scraps = [
        None,
        True,
        -1,
        1e99,
        float("nan"),
        10**30,
        "",
        "R99C1",
        "\ud800",
        [],
        [[]],
        {},
        [0.5],
    ]
    chance = random.Random(2)
    for _ in range(300):
        data = json.loads(json.dumps(chance.choice(sources)))
        holder, key = chance.choice([own for own in places(data) if own[0][own[1]] != {}])
        holder[key] = copy.deepcopy(chance.choice(scraps))
        with suppress(FormatError):
            if published := links.read_data(data):
                list(guesses(Grid(published.cells, published.shape).shape))
                assert links.read_text(links.to_fpuzzles_json(*published)) == published


def test_the_published_puzzles_open_with_their_own_givens():
    lines = (line for path in shared_data("published").iterdir() for line in path.open())
    plain = [own for own in map(json.loads, lines) if own["board"] in ("plain", "sudoku")]
    opened = 0
    for own in plain:
        with suppress(FormatError):
            assert parsed_once(own["text"]).to_line() == own["givens"]
            opened += 1
    assert opened >= 0.97 * len(plain)


@pytest.fixture
def asked(monkeypatch):
    """Stand in for SudokuPad on loopback, and give the paths that were asked for."""
    paths, ended = [], threading.Event()
    bodies = {"a/b%20c": "scl" + packed(PAD), "page": "<html>", "huge": "{" * 3_000_000}

    class Server(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            name = self.path.removeprefix("/api/puzzle/")
            self.send_response({"away": 302, "missing": 404}.get(name, 200))
            self.send_header("Location", f"http://localhost:{self.server.server_port}/elsewhere")
            self.end_headers()
            with suppress(OSError):
                self.wfile.write(bodies.get(name, "").encode())
                while name == "slow" and not ended.wait(0.05):
                    self.wfile.write(b" ")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Server) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(fetching, "SERVER", f"http://127.0.0.1:{server.server_port}")
        yield paths
        ended.set()
        server.shutdown()


def test_a_short_link_is_fetched_by_the_call_for_it_and_by_no_reader(asked):
    link = "https://app.crackingthecryptic.com/sudoku/a/b%20c?setting-nogrid=1"
    with pytest.raises(FormatError, match="short SudokuPad link"):
        Grid.parse(link)
    assert not asked
    assert Grid.parse(links.fetch(link)).shape == links.read_data(PAD).shape
    assert asked == ["/api/puzzle/a/b%20c"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing", "no puzzle named 'missing'"),
        ("page", "is no puzzle"),
        ("huge", "larger than the limit"),
        ("slow", "did not answer within"),
        ("away", "status 302"),
    ],
)
def test_a_bad_answer_is_told_and_leads_nowhere_else(asked, monkeypatch, name, cause):
    if name == "slow":
        monkeypatch.setattr(fetching, "SECONDS", 0.3)
    with pytest.raises(FormatError, match=cause):
        links.fetch(f"sudokupad.app/{name}")
    assert asked == [f"/api/puzzle/{name}"]


def test_with_no_connection_the_message_says_so(asked, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setattr(fetching, "SERVER", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(FormatError, match="needs the internet"):
            links.fetch("https://sudokupad.app/abc")


@pytest.mark.parametrize(
    "word", ["sudokupad.app.example/a", "a.example/sudokupad.app/a", "sudokupad.app/a/../b", "abc"]
)
def test_only_sudokupads_own_links_are_short_ones(word):
    assert not links.short_id(word)
