"""A file that is written is whole or as it was."""

import os
import signal
import subprocess
import sys

import pytest

from sudoku_core.files import check_writable, first_among, replacing, write_file

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix")


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path):
    def pieces():
        yield "new"
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.txt"
    write_file(path, ["é", b"\n"])
    with pytest.raises(OSError, match=r"No space.*a\.txt"):
        write_file(path, pieces())
    assert path.read_bytes() == "é\n".encode()
    assert list(tmp_path.iterdir()) == [path]


@unix
def test_permissions_and_links_stay_unless_the_file_is_private(tmp_path):
    path, link = tmp_path / "a.txt", tmp_path / "link"
    path.touch()
    path.chmod(0o640)
    link.symlink_to(path)
    write_file(link, "new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o640)
    with replacing(path, private=True) as draft:
        draft.write_text("secret")
    assert (link.read_text(), path.stat().st_mode & 0o777) == ("secret", 0o600)


@unix
def test_sigterm_leaves_no_draft_and_still_ends_the_program(tmp_path):
    program = (
        "import signal; from sudoku_core.files import write_file\n"
        "write_file('a.txt', 'old')\n"
        "write_file('a.txt', (signal.raise_signal(signal.SIGTERM) for _ in 'x'))"
    )
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=False, timeout=60)
    assert run.returncode == -signal.SIGTERM
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.txt", "old")]


def test_a_check_writes_nothing_and_names_the_target(tmp_path):
    check_writable(tmp_path / "a.pdf")
    assert not list(tmp_path.iterdir())
    with pytest.raises(FileNotFoundError, match=r"a\.pdf'"):
        check_writable(tmp_path / "absent" / "a.pdf")
    with pytest.raises(IsADirectoryError):
        write_file(tmp_path, "text")


def test_a_file_is_known_under_any_name(tmp_path):
    inner = tmp_path / "folder" / "inner"
    inner.mkdir(parents=True)
    write_file(inner / "a.txt", "a")
    write_file(tmp_path / "b.txt", "b")
    os.link(inner / "a.txt", tmp_path / "link")
    assert first_among([tmp_path / "link"], [inner.parent])
    assert not first_among([tmp_path / "b.txt"], [inner.parent, "no\0file"])
    with (inner / "a.txt").open() as stream:
        assert first_among([stream.fileno()], [tmp_path / "link"])
