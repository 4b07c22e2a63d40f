"""Record what the installed version does: `python -m tests.release.record`, from the root.

The files in `recorded/` come from the first release, commit fa02257, so run this only with that
commit installed. To pin more, add a case and record again. To correct a wrong result, edit its
line by hand, and say why in the commit.
"""

import json
import pickle
from pathlib import Path

from tests.release import commands, interface, results, values

RECORDED = Path(__file__).parent / "recorded"
CASES = {"results": results.CASES, "commands": commands.CASES}


def recorded(name):
    return json.loads((RECORDED / f"{name}.json").read_text(encoding="utf-8"))


def save(name, facts):
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(fact)}" for key, fact in facts.items())
    (RECORDED / f"{name}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    save("names", interface.names())
    save("flags", interface.flags())
    for name, cases in CASES.items():
        save(name, {key: observe() for key, observe in cases.items()})
    # Each has a pickle of its own, so that one that fails to load does not hide the others.
    pickles = {name: pickle.dumps(value, protocol=4) for name, value in values.fresh().items()}
    (RECORDED / "values.pickle").write_bytes(pickle.dumps(pickles, protocol=4))
