"""The one call that goes online: it gets the puzzle of a short link from SudokuPad's server."""

from __future__ import annotations

from concurrent.futures import Future, wait
from http.client import HTTPException
from threading import Thread
from time import monotonic
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import HTTPRedirectHandler, Request, build_opener

from sudoku_core.errors import FormatError
from sudoku_core.links.addresses import short_id
from sudoku_core.links.reading import read_text
from sudoku_core.text import printable
from sudoku_core.watching import check_in

SERVER = "https://sudokupad.app"
SECONDS = 15.0
MOST_BYTES = 2_000_000


def fetch(link: str) -> str:
    """Return the puzzle of a short SudokuPad link, as text that `Grid.parse` and `Puzzle` read.

    It asks SudokuPad's own host alone, whichever of its names the link has. It raises `FormatError`
    if there is no such puzzle or no connection, or if the answer is too slow or too large.
    """
    if not (name := short_id(link)):
        raise FormatError(f"{link!r:.60} is not a short SudokuPad link")
    # A socket's timeout covers neither the look-up of the host nor an answer that trickles in.
    answer: Future[bytes] = Future()
    Thread(target=_ask, args=(f"{SERVER}/api/puzzle/{quote(name)}", answer), daemon=True).start()
    end = monotonic() + SECONDS
    while not wait([answer], 0.05).done and monotonic() < end:
        check_in()
    try:
        body = answer.result(0)
    except TimeoutError:
        raise FormatError(f"SudokuPad did not answer within {SECONDS:g} seconds") from None
    except HTTPError as error:
        error.close()
        if error.code == 404:
            raise FormatError(f"SudokuPad has no puzzle named {name!r}") from None
        raise FormatError(f"SudokuPad gave no puzzle, but the HTTP status {error.code}") from None
    except (OSError, HTTPException, ValueError) as error:
        cause = printable(str(getattr(error, "reason", error)))[:100]
        offline = f"a short link needs the internet, and SudokuPad could not be reached ({cause})"
        raise FormatError(offline) from None
    if len(body) > MOST_BYTES:
        raise FormatError(f"SudokuPad's answer is larger than the limit of {MOST_BYTES:,} bytes")
    text = body.decode("utf-8-sig", "replace").strip()
    if read_text(text) is None:
        raise FormatError(f"SudokuPad's answer for {name!r} is no puzzle")
    return text


class _SameServer(HTTPRedirectHandler):
    def redirect_request(self, *arguments: Any, **named: Any) -> Request | None:
        request = super().redirect_request(*arguments, **named)
        return request if request and request.full_url.startswith(f"{SERVER}/") else None


def _ask(address: str, answer: Future[bytes]) -> None:
    request = Request(address, headers={"User-Agent": "sudoku-core"})
    try:
        with build_opener(_SameServer).open(request, timeout=SECONDS) as response:
            answer.set_result(response.read(MOST_BYTES + 1))
    except Exception as error:  # it is raised again in the caller's thread
        answer.set_exception(error)
