"""Whether a folder is on this machine's own disk."""

from __future__ import annotations

import re
import sys
from pathlib import Path

# Any other kind, such as nfs, cifs, 9p or fuse, may be shared with other machines.
_LOCAL_KINDS = re.compile(r"ext[234]|xfs|btrfs|bcachefs|f2fs|jfs|zfs|tmpfs|overlay")
_MOUNTS = Path("/proc/self/mounts")
_FIXED_DRIVE = 3  # as Windows' GetDriveType numbers it


def is_local(folder: Path) -> bool:
    """Say whether a folder is surely not on a network. In doubt the answer is no."""
    try:
        if sys.platform == "win32":
            import ctypes

            kind = ctypes.windll.kernel32.GetDriveTypeW
            roots = (folder.absolute().anchor, folder.resolve().anchor)
            return all(not root.startswith("\\\\") and kind(root) == _FIXED_DRIVE for root in roots)
        if _MOUNTS.exists():
            mounts = _MOUNTS.read_text(errors="surrogateescape")
            return bool(_LOCAL_KINDS.fullmatch(_kind(folder.resolve(), mounts)))
        # macOS and the BSDs: /var is on the system's own disk.
        return folder.stat().st_dev == Path("/var").stat().st_dev
    except OSError:
        return False


def _kind(folder: Path, mounts: str) -> str:
    """Return the kind of the innermost filesystem around a folder."""
    kinds = {}
    for _, place, kind in re.findall(r"^(\S+) (\S+) (\S+)", mounts, re.MULTILINE | re.ASCII):
        kinds[re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), place)] = kind
    return next((kinds[str(path)] for path in (folder, *folder.parents) if str(path) in kinds), "")
