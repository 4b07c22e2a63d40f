"""What programs read from the commands: standard output and the exit status."""

import contextlib
import io
import json
import re
import shlex
import tempfile
from functools import partial
from pathlib import Path

from click.testing import CliRunner

from sudoku_cli.app import sudoku
from sudoku_core.generating import generate_many

ONE, NONE, MANY = ".4.....1....42..", ".4.....1....42.2", "1..............."
NINE = "..68......4...7.81.73.4...........1..2..51..9......3...65.1..2........9.7..5..86."
LIST = f"{ONE} First\n{NONE}\n{MANY}\n{NINE}\n"
NEARLY_WON = "143223413124.2.."
# The board, a cell's content and a refusal. The rest of the plain game is prose.
SCRIPTS_READ = re.compile(r"r\d  .*|r\dc\d: .*|    [\d-].*[\d-]$|\d+ cells changed\.|Error:")


@contextlib.contextmanager
def shell():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        runner = CliRunner(env={"SUDOKU_HOME": str(Path(folder, "home"))})
        yield lambda line, text="": runner.invoke(
            sudoku, shlex.split(line), input=text, catch_exceptions=False
        )


def output(line, text=""):
    with shell() as run:
        result = run(line, text)
    return {"status": result.exit_code, "lines": result.stdout.splitlines()}


def status(line, text=""):
    return output(line, text)["status"]


def objects(line, text="", without=()):
    """Return JSON output, to which a later release may add keys, without the keys of prose."""
    result = output(line, text)
    hook = partial(leave_out, without)
    try:
        found = [json.loads("\n".join(result["lines"]), object_hook=hook)]
    except ValueError:
        found = [json.loads(line, object_hook=hook) for line in result["lines"]]
    return {"status": result["status"], "objects": found}


def leave_out(keys, found):
    return {key: type(value).__name__ if key in keys else value for key, value in found.items()}


def game(line, text=""):
    result = output(line, text)
    matches = map(SCRIPTS_READ.match, result["lines"])
    return {**result, "lines": [match[0] for match in matches if match]}


def statistics():
    with shell() as run:
        run(f"play --plain {NEARLY_WON} --scoring accuracy", "r4c1=4\nr4c3=1\nr4c4=3\n")
        run(f"play --plain {ONE}", "r1c1=1\n")
        timed = ("day", "seconds", "best_seconds", "typical_seconds", "time_over_par")
        found = json.loads(run("stats --json").stdout, object_hook=partial(leave_out, timed))
    return json.loads(re.sub(r'"(int|float)"', '"number"', json.dumps(found)))


def sheets(options, **request):
    """Return the puzzles that `print --seed` draws, having checked that it draws those."""
    from pypdf import PdfReader

    def digits(result):
        pages = PdfReader(io.BytesIO(result.stdout_bytes)).pages
        return re.findall(r"\d", "".join(page.extract_text() for page in pages))

    lines = [puzzle.givens.to_line() for puzzle in generate_many(2, 4, distinct=True, **request)]
    with shell() as run:
        seeded = digits(run(f"print -n 2 --seed 4 {options} -o -"))
        assert seeded
        assert seeded == digits(run("print -o -", "\n".join(lines)))
    return lines


CASES = {"stats --json": statistics}
CASES["print --seed"] = partial(sheets, "")
CASES["print --seed --size"] = partial(sheets, "--size 6 --symmetry flip", shape=6, symmetry="flip")
CASES["print --seed --difficulty"] = partial(sheets, "--difficulty easy", difficulty="easy")


def case(observe, line, text="", **options):
    CASES[line] = partial(observe, line, text, **options)


for name in ("line", "grid", "boxed", "sdk", "ss", "sdm", "opensudoku", "csv"):
    case(output, f"convert --to {name} {NINE}")
for name in ("line", "grid", "boxed", "csv"):
    case(output, f"convert --to {name}", LIST)
for line in ("solve", "solve --to csv", "check --no-diagnose"):
    case(output, line, LIST)
for options in ("1", "-1", "007", "1_0", "1 -n 3 --size 6 --method add", "1 --difficulty Easy"):
    case(output, f"generate --seed {options}")
case(output, "generate --daily 2026-01-01")
case(output, f"solve --method stack {ONE}")
case(objects, "convert --to json", LIST)
case(objects, "solve --to json", LIST)
case(objects, "generate --seed 1 --to json")
case(objects, "check --json", LIST)
case(objects, "check --json --diagnose", LIST, without=["details"])
case(objects, "rate --json", LIST, without=["error"])
case(objects, f"explain --json {ONE}", without=["text", "where", "reason", "title"])
for command in ("check", "solve", "rate", "explain", "convert", "print -o out.pdf"):
    for source in (ONE, NONE, MANY, "missing.txt", "--no-such-flag"):
        case(status, f"{command} {source}")
    case(status, f"{command} -", f"{NONE}\n{NINE[:-2]}\n{NINE}\n")
for line in (f"play {NONE}", "play --resume", "play --feedback nothing", "plugins", "stats"):
    case(status, line)
for options in ("--size 4 --difficulty hard", "--difficulty none", "--daily --seed 1", "-n -1"):
    case(status, f"generate {options}")
for options in ("", "--size 6", "--difficulty medium", "--method add"):
    case(game, f"play --plain --seed 1 {options}")
case(
    game,
    f"play --plain {NEARLY_WON}",
    "r4c1=4\nnote r4c3 13\ncentre r4c4 3\nrow 4\nr1c1=2\nnonsense\nundo\nredo\nerase r4c1\n"
    "colour r4c1 A\nr4c1=3\nr4c1=0\nboard\nr4c1=4\nr4c3=1\nr4c4=3\nr4c4\n",
)
