import pytest

from sudoku_core.engines import classic


@pytest.fixture(params=["c-avx512", "c-avx2", "c-portable", "python"])
def engine(request, monkeypatch):
    """Each engine in turn, serving the public functions too."""
    chosen = classic.available().get(request.param)
    if chosen is None:
        pytest.skip(f"the {request.param} engine cannot run here")
    monkeypatch.setattr(classic, "current", lambda: chosen)
    return chosen
