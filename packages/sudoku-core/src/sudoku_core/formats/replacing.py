"""Write a file so that it is either whole or as it was."""

from __future__ import annotations

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO


@contextmanager
def replacing(target: str | os.PathLike[str]) -> Iterator[TextIO]:
    """Give a stream whose text takes the place of `target` if the block ends without an error."""
    is_open_stream = os.fspath(target).startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/"))
    if is_open_stream or (Path(target).exists() and not Path(target).is_file()):
        # A device or a pipe cannot be replaced, and opening a folder gives the right error.
        with Path(target).open("a", encoding="utf-8", newline="\n") as stream:
            yield stream
        return
    path = Path(os.path.realpath(target))  # write through a link, as opening it would
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.part")
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("x", encoding="utf-8", newline="\n") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, os.fspath(target)) from None
        raise
    finally:
        if os.path.lexists(draft):
            draft.unlink()
