"""Build the C engine. Where that fails, the install goes on and the Python engine serves."""

import os
import sysconfig
from pathlib import Path

from setuptools import Extension, setup

NATIVE = Path("native")
EXTENSIONS = {
    "sudoku_core.engines._native": NATIVE,
    "sudoku_core.engines._general": NATIVE / "general",
    "sudoku_core.logic._native": NATIVE / "logic",
}
# A free-threaded Python refuses the tag, and gets the Python engine.
HAS_STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")

setup(
    ext_modules=[
        Extension(
            name,
            sources=sorted(path.as_posix() for path in folder.glob("*.c")),
            depends=sorted(path.as_posix() for path in NATIVE.rglob("*.h")),
            # Many Pythons build extensions at -O2 with debug data, which is slower and far larger.
            extra_compile_args=[] if os.name == "nt" else ["-O3", "-g0", "-fvisibility=hidden"],
            py_limited_api=True,
            optional=True,
        )
        for name, folder in EXTENSIONS.items()
        if any(folder.glob("*.c"))
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if HAS_STABLE_ABI else {},
)
