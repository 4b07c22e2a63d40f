# The general engine in C, built from packages/sudoku-core/native/general. engines/model.py says
# what each argument means.

from .model import CageSets, Equation, Machine, Numbers, Style

def load(
    size: int,
    peers: list[int],
    houses: list[int],
    arcs: list[tuple[tuple[int, int], Numbers]],
    cages: list[CageSets],
    equations: list[Equation],
    machines: list[Machine],
    /,
) -> object: ...
def start(model: object, masks: list[int], style: Style, /) -> object: ...
def advance(
    search: object, pops: int, count: int, /
) -> tuple[int, int, int, bytes | None, bool]: ...
