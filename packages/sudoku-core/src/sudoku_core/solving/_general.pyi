# The general engine in C, built from packages/sudoku-core/native/general. general/native.py
# gives it the face of its twin.

Numbers = tuple[int, ...]

def load(
    size: int,
    peers: bytes,
    houses: tuple[Numbers, ...],
    arcs: tuple[tuple[int, int, Numbers], ...],
    filters: tuple[tuple[int, Numbers, Numbers], ...],
    /,
) -> object: ...
def start(model: object, masks: list[int], style: tuple[int, bool, bool, int], /) -> object: ...
def advance(
    search: object, pops: int, count: int, /
) -> tuple[int, int, int, bytes | None, bool]: ...
