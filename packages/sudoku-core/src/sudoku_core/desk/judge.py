"""What the solver says of a draft as it changes, and how that shows on the board and in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, product
from time import monotonic
from typing import Any

import attrs

from sudoku_core import solving
from sudoku_core.board.cell import Cell
from sudoku_core.board.squares import COLOURS, Square
from sudoku_core.desk.draft import Draft, cage_sums
from sudoku_core.desk.editor import REGIONS, Editor, beside
from sudoku_core.desk.forms import Paragraph
from sudoku_core.diagnosis import diagnose
from sudoku_core.drawing import Scene
from sudoku_core.errors import GridError, TimeLimitError
from sudoku_core.grid import Grid, rule_words
from sudoku_core.logic import TECHNIQUES, rate
from sudoku_core.puzzle import Puzzle, proven
from sudoku_core.session import Workers
from sudoku_core.solving.verdict import VERDICTS
from sudoku_core.solving.verdict import Verdict as Verdict
from sudoku_core.text import counted, listed, sentence
from sudoku_core.watching import watching

PATIENCE = 0.25
"""The seconds for which a question about an earlier draft may run on, and its candidates show."""

_PURPOSE = "analyse a draft"
_MOST_COUNTED = 1000
_MOST_TOLD = 3  # faults of one kind
# Each question has its function of a grid, and the seconds that it may take.
_QUESTIONS: dict[str, tuple[Callable[[Grid], Any], float]] = {
    "verdict": (solving.judge, 10),
    "candidates": (solving.true_candidates, 30),
    "count": (partial(solving.count_solutions, limit=_MOST_COUNTED + 1), 2),
    "conflict": (solving.conflicting_clues, 20),
    "diagnosis": (diagnose, 10),
    "rating": (rate, 30),
    "spare": (lambda grid: (solving.spare_givens(grid), solving.spare_rules(grid)), 60),
}


def _answer(question: str, grid: Grid) -> Any:
    call, seconds = _QUESTIONS[question]
    try:
        with watching(seconds):
            return call(grid)
    except TimeLimitError:
        return None


class Judge:
    """Has the `answers` about the latest draft's `givens`, which are None while it makes no grid.

    An answer is None if its time ran out, and `changed` is called after each. Only a `full`
    judgement has the true candidates and the clues that could go, which tell a solver too much.
    """

    def __init__(self, workers: Workers, changed: Callable[[], object]) -> None:
        self._workers, self._changed = workers, changed
        self._draft = Draft()
        self._asked_at = self._changed_at = 0.0
        self._asked_about: Grid | None = None
        self._old_candidates: tuple[frozenset[int], ...] = ()
        self.full = False
        self.givens: Grid | None = None
        self.answers: dict[str, Any] = {}

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on the givens, once there is one."""
        return self.answers.get("verdict")

    @property
    def puzzle(self) -> Puzzle | None:
        """The puzzle, unless it is known to be none. With unread rules it may be unproven."""
        givens, verdict = self.givens, self.verdict
        if givens and verdict and verdict.solutions == 1 and verdict.solution:
            shape = verdict.solution.shape.credited(givens.shape.author)
            return proven(Grid(givens.cells, shape), Grid(verdict.solution.cells, shape))
        is_unknown = verdict and verdict.solutions is None
        return Puzzle.unproven(givens) if givens and is_unknown else None

    @property
    def candidates(self) -> tuple[frozenset[int], ...]:
        """The true candidates. The last ones stay a moment, so that the board does not flicker."""
        if not self.full or self._draft.fog:
            return ()
        is_next = self._next() in ("verdict", "candidates")
        is_due = is_next and monotonic() - self._changed_at < PATIENCE
        return self.answers.get("candidates") or (self._old_candidates if is_due else ())

    def follow(self, draft: Draft) -> bool:
        """Turn to a draft, and say if its grid is new. If so, call again after `PATIENCE`."""
        before, shown = self.givens, self.candidates if draft.key == self._draft.key else ()
        if draft is not self._draft:
            self._draft = draft
            try:
                self.givens = None if draft.is_blank else draft.givens()
            except GridError:
                self.givens = None
        if is_new := self.givens != before:
            self._old_candidates, self._changed_at, self.answers = shown, monotonic(), {}
        # To stop a worker costs more than to wait for a quick answer that is no longer wanted.
        if self._asked_about != self.givens and monotonic() - self._asked_at >= PATIENCE:
            self.rest()
        self._ask()
        return is_new

    def rest(self) -> None:
        """Stop all work, until the next `follow`."""
        self._workers.cancel(_PURPOSE)
        self._asked_about = None

    def take(self, grid: Grid, question: str, answer: Any) -> None:
        """Take in an answer, unless the draft has changed since it was asked for."""
        if grid == self.givens and self.answers.get(question) is None:
            self.answers[question] = answer
        self._asked_about = None
        self._ask()
        self._changed()

    def _ask(self) -> None:
        if not self.givens or _PURPOSE in self._workers.busy or not (question := self._next()):
            return
        if self._asked_about == self.givens:  # its worker failed, and would again
            self.answers[question], self._asked_about = None, None
            return
        grid = givens = self.givens
        if self.verdict:  # the rest is about the rules that were read, or guessed on the way
            grid = solving.as_read((self.verdict.solution or givens).with_cells(givens.cells))
        self._asked_about, self._asked_at = givens, monotonic()
        then = partial(self.take, givens, question)
        self._workers.start(_PURPOSE, partial(_answer, question, grid), then)

    def _next(self) -> str:
        """Return the first open question. Under fog, none is asked that would name a clue."""
        wanted, verdict, full, draft = ["verdict"], self.verdict, self.full, self._draft
        has_last_row = any(cell.row == draft.board.size - 1 for cell in draft.digits)
        if verdict and verdict.solutions == 1:
            wanted += ["candidates", "rating", "spare"] if full else ["rating"]
        elif verdict and not verdict.solutions_as_read:
            wanted += ["conflict"] if full or verdict.unread else ["conflict", "diagnosis"]
        elif verdict and full:
            wanted += ["candidates", "count"]
        # Half a puzzle always has many solutions, and where they differ would only distract.
        elif verdict and verdict.solutions and (has_last_row or not _uncaged(draft)):
            wanted += ["diagnosis"]
        if draft.fog:
            wanted = [own for own in wanted if own in ("verdict", "count", "rating")]
        return next((own for own in wanted if own not in self.answers), "")


def draft_scene(editor: Editor, judge: Judge) -> Scene:
    """Return the editor's board. Regions are coloured and numbered while they are being drawn."""
    draft, answers = editor.draft, judge.answers
    try:
        shape = draft.shape()
    except GridError:
        shape = draft.houses()
    blamed = None if editor.is_half_typed else answers.get("conflict") or answers.get("diagnosis")
    scene = Scene.of_grid(draft.position(shape), draft.doubtful or (blamed.cells if blamed else ()))
    regions = draft.regions if editor.tool is REGIONS or not draft.has_whole_regions else {}
    candidates = dict(zip(shape.cells, () if regions else judge.candidates, strict=False))

    def shown(square: Square) -> Square:
        cell = square.cell
        if square.digit:
            return attrs.evolve(square, given=False) if cell in draft.entries else square
        if len(digits := candidates.get(cell, frozenset())) == 1 or cell in regions:
            return Square(cell, centre=digits or frozenset([regions[cell]]))
        return Square(cell, notes=digits) if 0 < len(digits) < shape.size else square

    shades = {cell: f"colour-{(label - 1) % len(COLOURS) + 1}" for cell, label in regions.items()}
    if editor.tool.gesture == "outside":
        ring = product(range(-1, shape.size + 1), repeat=2)
        shades |= {Cell(*cell): "peer" for cell in ring if cell not in shape.cells}
    spare = answers.get("spare") if judge.full else None
    is_placed = editor.tool.gesture != "switch"
    return attrs.evolve(
        scene,
        squares=tuple(map(shown, scene.squares)),
        selected=frozenset(editor.cells if is_placed else ()),
        cursor=editor.cursor if is_placed else None,
        named=draft.doubtful or frozenset(spare[0] if spare else ()),
        shades=shades,
        captions={cell: str(label) for cell, label in regions.items()},
    )


def draft_words(editor: Editor, judge: Judge) -> list[Paragraph]:
    """Return the verdict on the editor's draft, or what keeps it from one. It names no key."""
    draft, said = editor.draft, []
    if editor.problem:
        said.append(Paragraph(sentence(editor.problem), "bad"))
    if draft.doubtful:
        cells = counted(len(draft.doubtful), "marked cell")
        said.append(Paragraph(f"Check the {cells.removeprefix('1 ')} against the picture.", "bold"))
    if editor.is_half_typed:
        said.append(Paragraph("Type the rest of the sum.", "bold"))
    elif not draft.has_whole_regions:
        said.append(Paragraph("The regions are not finished.", "bold"))
        said += map(Paragraph, _about_regions(draft))
    elif judge.givens:
        said += _about_the_grid(draft, judge.givens, judge)
    else:
        try:
            draft.shape()
        except GridError as error:
            said.append(Paragraph("A rule does not fit these regions.", "bold"))
            said.append(Paragraph(sentence(error)))
    return said


def _about_the_grid(draft: Draft, givens: Grid, judge: Judge) -> Iterator[Paragraph]:
    answers, verdict, is_open = judge.answers, judge.verdict, not draft.fog
    # Slips and clashes need no worker, and so are told at once.
    faults = [*_slips_in_cages(draft)] or [sentence(own) for own in givens.violations()]
    faults = faults[:_MOST_TOLD] if is_open else []
    solutions = verdict.solutions if verdict else 0 if faults and not givens.shape.unread else None
    count = (answers.get("count") or 0) if judge.full else 0
    number = f"over {_MOST_COUNTED:,}" if count > _MOST_COUNTED else f"{count:,}"
    if solutions and count > 1:
        yield Paragraph(f"The puzzle has {number} solutions.", "bold")
    elif solutions is not None:
        yield Paragraph(VERDICTS[solutions], ("bad", "good", "bold")[solutions])
    elif verdict:
        yield Paragraph(str(verdict), "bold")
        if count > 1:
            yield Paragraph(f"The rules that were read leave {number} solutions.")
    elif "verdict" in answers:
        yield Paragraph("There is no verdict yet. Play will go on looking for one.", "bold")
    else:
        yield Paragraph("Checking…", "faint")
    details = answers["diagnosis"].details if answers.get("diagnosis") else ()
    conflict = [str(answers["conflict"])] if answers.get("conflict") and not faults else []
    yield from map(Paragraph, dict.fromkeys((*faults, *conflict, *details)))
    if rating := answers.get("rating"):
        hardest = TECHNIQUES[rating.hardest].title.lower()
        yield Paragraph(f"It is {rating.difficulty}, rated {rating.text}. Hardest step: {hardest}.")
    if judge.full:
        yield from map(Paragraph, _for_the_setter(judge, givens))
    if draft.entries:
        entries = counted(len(draft.entries), "digit is taken as your entry", "digits are yours")
        yield Paragraph(f"{entries}, in blue. The verdict is on the givens.")
    if solutions != 1 and is_open:
        if not judge.full and 0 < (free := _uncaged(draft)) < len(givens.cells):
            yield Paragraph(f"{counted(free, 'cell is', 'cells are')} in no cage.")
        yield from map(Paragraph, islice(_scattered(draft), _MOST_TOLD))


def _for_the_setter(judge: Judge, givens: Grid) -> Iterator[str]:
    answers = judge.answers
    if spare := answers.get("spare"):
        cells, rules = spare
        yield "Any one of these clues could go:" if cells or rules else "Every clue is needed."
        if cells:
            yield f"• the marked given at {listed(cells, 'or')}"
        yield from (f"• {rule_words(rule, givens.shape)}" for rule in rules)
    late = {"candidates": "the true candidates", "rating": "the rating", "spare": "spare clues"}
    if missing := [words for own, words in late.items() if answers.get(own, True) is None]:
        yield f"It took too long to find {listed(missing)}."


def _uncaged(draft: Draft) -> int:
    return draft.board.size**2 - len({cell for cage in draft.cages for cell in cage.cells})


def _slips_in_cages(draft: Draft) -> Iterator[str]:
    """Yield a sentence for each cage that no digits could fill."""
    size = draft.board.size
    for cage in draft.cages:
        name, count = f"The cage at {cage.cells[0]}", len(cage.cells)
        sums = cage_sums(count, size)
        if count > size:
            yield f"{name} has {count} cells, but there are only {size} digits."
        elif cage.total and cage.total not in sums:
            span = f"{sums[0]} to {sums[-1]}" if len(sums) > 1 else sums[0]
            yield f"{name} has {counted(count, 'cell')}, which can make {span}, not {cage.total}."


def _about_regions(draft: Draft) -> Iterator[str]:
    size, regions = draft.board.size, draft.regions
    sizes = sorted(Counter(regions.values()).items())
    for label, count in [(label, count) for label, count in sizes if count != size][:_MOST_TOLD]:
        needs = f"needs {size - count} more" if count < size else f"must lose {count - size}"
        yield f"Region {label} has {counted(count, 'cell')}, and {needs}."
    if free := size**2 - len(regions):
        yield f"{counted(free, 'cell is', 'cells are')} in no region."


def _scattered(draft: Draft) -> Iterator[str]:
    """Name each region or cage that is in pieces: that is allowed, but more often a slip."""
    groups = {f"The cage at {cage.cells[0]}": set(cage.cells) for cage in draft.cages}
    for cell, label in draft.regions.items():
        groups.setdefault(f"Region {label}", set()).add(cell)
    for name, cells in groups.items():
        reached = [min(cells)]
        for cell in reached:  # it grows as cells are reached
            reached += cells.intersection(beside(cell)).difference(reached)
        if apart := cells.difference(reached):
            yield f"{name} is in pieces: {min(apart)} is not joined to the rest."
