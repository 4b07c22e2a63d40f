"""Two copies of one old store, each migrated by itself, know their games for the same."""

import shutil
from pathlib import Path

from sudoku_core.storage import Store
from tests.core.storage.troubles import sql


def test_each_copy_gives_a_game_the_same_name(file):
    names = []
    for folder in (file.parent / "one", file.parent / "other"):
        folder.mkdir(parents=True)
        shutil.copy(Path(__file__).parent / "version-1.sqlite3", folder / file.name)
        with Store(folder) as store:
            store.unfinished()
        names.append(sql(folder / file.name, "SELECT uid FROM games ORDER BY id"))
    assert names[0] == names[1]
    assert len(set(names[0])) == len(names[0]) > 1
