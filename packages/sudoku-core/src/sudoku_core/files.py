"""Write a file so that it is either whole or as it was, and never one that is being read."""

from __future__ import annotations

import errno
import os
import signal
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

StrPath = str | os.PathLike[str]

_ENDINGS = [sig for sig in signal.Signals if sig.name in ("SIGTERM", "SIGHUP")]
_drafts: dict[Path, int] = {}  # each with its process, since a forked worker inherits them


def write_file(target: StrPath, content: bytes | str | Iterable[bytes | str]) -> None:
    """Write all of the content, with text as UTF-8, or leave the file as it was.

    Pieces are taken one at a time. A device or a pipe is simply written to. See `replacing`.
    """
    pieces = [content] if isinstance(content, bytes | str) else content
    place = nullcontext(Path(target)) if _is_stream(target) else replacing(target)
    with place as path, path.open("ab") as stream:
        for own in pieces:
            stream.write(own.encode(errors="backslashreplace") if isinstance(own, str) else own)


@contextmanager
def replacing(target: StrPath, *, private: bool = False) -> Iterator[Path]:
    """Give an empty file, which takes the place of `target` if the block ends without an error.

    It has the old file's permissions or, if it is `private`, is for its owner alone. A link is
    written through. An `OSError` names the target, and no draft is left even after SIGTERM.
    """
    with _draft(target, private=private) as draft:
        yield draft
        with draft.open("r+b") as stream:
            os.fsync(stream.fileno())
        draft.replace(os.path.realpath(target))


def check_writable(target: StrPath) -> None:
    """Raise the `OSError` that writing would, so that slow work need not be done in vain."""
    if not _is_stream(target):
        with _draft(target):
            pass


def first_among(
    targets: Iterable[StrPath | int], sources: Iterable[StrPath | int]
) -> StrPath | int | None:
    """Return a target that is one of the `sources` or in a folder among them, under any name.

    A number is an open file's descriptor.
    """
    existing = {identity: target for target in targets if (identity := _identity(target))}
    read = map(_identity, _files_in(sources) if existing else ())
    return next((existing[identity] for identity in read if identity in existing), None)


@contextmanager
def _draft(target: StrPath, *, private: bool = False) -> Iterator[Path]:
    """Make a hidden file beside the target, and remove it at the end if it is still there."""
    path = Path(os.path.realpath(target))
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.part")
    with _removed_at_end(draft):
        try:
            old = path.stat() if path.exists() else None
            if old and not stat.S_ISREG(old.st_mode):
                raise OSError(errno.EISDIR if path.is_dir() else errno.EINVAL, "Not a regular file")
            if old and not os.access(path, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
            draft.touch(0o600 if old or private else 0o666, exist_ok=False)
            if old and not private:
                with suppress(OSError, AttributeError):  # only a member of the group may
                    os.chown(draft, -1, old.st_gid)
                with suppress(OSError):  # some disks have no permissions
                    draft.chmod(stat.S_IMODE(old.st_mode))
            yield draft
        except OSError as error:
            if error.errno and error.filename in (None, str(draft)):
                raise OSError(error.errno, error.strerror, os.fspath(target)) from None
            raise


@contextmanager
def _removed_at_end(draft: Path) -> Iterator[None]:
    """Remove a file when the block ends, or a signal that nobody handles ends the program."""
    caught = []
    with suppress(ValueError):  # only the main thread can handle a signal
        for ending in _ENDINGS:
            if signal.getsignal(ending) == signal.SIG_DFL:
                signal.signal(ending, _remove_drafts_and_die)
                caught.append(ending)
    _drafts[draft] = os.getpid()
    try:
        yield
    finally:
        with suppress(OSError):
            draft.unlink()
        del _drafts[draft]
        for ending in caught:
            signal.signal(ending, signal.SIG_DFL)


def _remove_drafts_and_die(number: int, _: object) -> None:
    for draft, process in list(_drafts.items()):
        if process == os.getpid():
            with suppress(OSError):
                draft.unlink()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def _is_stream(target: StrPath) -> bool:
    path = Path(target)
    is_open = os.fspath(target).startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/"))
    return is_open or (path.exists() and not path.is_file() and not path.is_dir())


def _files_in(sources: Iterable[StrPath | int]) -> Iterator[StrPath | int]:
    for source in sources:
        yield source
        if not isinstance(source, int) and os.path.isdir(source):  # noqa: PTH112 - never raises
            for folder, _, names in os.walk(source):
                yield from (Path(folder, name) for name in names)


def _identity(file: StrPath | int) -> tuple[int, int] | None:
    try:
        status = os.stat(file)  # noqa: PTH116 - it takes a descriptor too
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
