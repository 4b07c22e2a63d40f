"""A program that draws the PDF on its standard input, within limits of time and memory.

It writes pickles: the number of pages, and then each page's pixels. A text in their place says
what is wrong with the file. Past a limit, the process just ends.
"""

import faulthandler
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress

import pypdfium2


def main() -> None:
    side, data = int(sys.argv[1]), sys.stdin.buffer.read()
    # A large scan needs several times as much as a page of drawings, and its file shows it.
    allowance = min(4, 1 + len(data) / 1e6)
    seconds, memory = 4 * allowance, int(250e6 * allowance) + len(data)
    if sys.platform == "linux":  # other systems do not enforce it
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    faulthandler.dump_traceback_later(seconds, exit=True)  # it fires inside C code too
    for value in _contents(data, side):
        faulthandler.cancel_dump_traceback_later()  # the reader may take its time
        sys.stdout.buffer.write(pickle.dumps(value))
        sys.stdout.buffer.flush()
        faulthandler.dump_traceback_later(seconds, exit=True)


def _contents(data: bytes, side: int) -> Iterator[object]:
    try:
        document = pypdfium2.PdfDocument(data)
        yield len(document)
        for page in document:
            yield page.render(side / max(page.get_size())).to_pil().convert("RGB")
            page.close()
    except (pypdfium2.PdfiumError, ValueError, ZeroDivisionError) as fault:
        is_locked = getattr(fault, "err_code", None) == pypdfium2.raw.FPDF_ERR_PASSWORD
        yield f"the PDF {'needs a password' if is_locked else 'is damaged'}"


if __name__ == "__main__":
    main()
