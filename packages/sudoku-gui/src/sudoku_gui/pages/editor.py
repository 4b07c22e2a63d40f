"""Setting a puzzle, typing one in, or checking a picture. The core's `Editor` does the work."""

from __future__ import annotations

import io
import tkinter as tk
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain, zip_longest
from typing import Any

import attrs

from sudoku_core import SIZES, Grid, Puzzle, Record, SudokuError, printable, sentence, solving
from sudoku_core.desk import Action, Draft, Field, Form, Option, Paragraph, Tool, Walk
from sudoku_core.desk.editor import DIGITS, REGIONS, Editor, all_tools
from sudoku_core.desk.forms import asking, listing, with_delete
from sudoku_core.desk.judge import PATIENCE, Judge, draft_scene, draft_words
from sudoku_core.drawing import Scene
from sudoku_core.logic import Step, explain
from sudoku_core.play import OutsideHelp
from sudoku_core.rules import variant_words
from sudoku_core.storage import Summary
from sudoku_gui import sharing
from sudoku_gui.keys import ARROWS, Key
from sudoku_gui.shell import BoardPage, Shell
from sudoku_gui.widgets import Button, Buttons, Chart, Pad, after, on

_DOUBT, _SELECTED = "#f29900", "#2f7bf0"  # They lie on a photo, whatever the theme.
_FIRST_TOOLS = ("digits", "cage", "regions", "thermometer", "arrow", "difference")
_KEPT_TOOLS = 3  # the others make way for those that are taken up

# How to use a tool, by its name or else by its gesture.
_HOW = {
    "digits": "Type the digits row by row, with 0 or Space for a blank. Tab takes the next tool, "
    "R lists all the rules, and Enter plays.",
    "regions": "Drag over a region, or go over it with Shift and the arrows and press Space. "
    "A drag from a region adds to it, and a right click frees a cell.",
    "fog": "Drag over the cells that are lit at the start. Do this last: fog hides all the rest.",
    "cell": "Click a cell, or press Space on it.",
    "cells": "Drag over the cells, or go over them with Shift and the arrows. "
    "A drag from a group adds to it, and a right click frees a cell.",
    "path": "Drag along the line, or go along it with Shift and the arrows. "
    "A drag from its end makes it longer or shorter.",
    "edge": "Click between two cells, or cross there with Shift and an arrow.",
    "corner": "Click a corner, or move there with the arrows.",
    "outside": "Click a place round the grid, or move there with the arrows.",
    "switch": "Click the board or press Space to turn this rule on or off.",
}
_SETTING = (
    "Click a cell and type a given, or take a rule and draw it: “Rules…” lists them all. "
    "Small digits will show what each cell can still be."
)
_CHECKING = (
    "Type over a wrong digit. M or a right click makes a digit your own entry, or a given again. "
    "Draw any rules over the picture or the board. Enter plays."
)
_DOUBTING = "Type the right digit, or 0 for a blank. N says that the marked cell is right as it is."
_HEADINGS = {
    "path": "Lines",
    "cells": "Groups of cells",
    "cell": "In a cell",
    "edge": "Between cells",
    "corner": "On a corner",
    "outside": "Outside the grid",
    "switch": "The whole board",
}
_ROWS = 20  # in the list of rules


def type_in(shell: Shell, *states: Draft) -> None:
    """Turn to the editor, with some states of a draft or else with what was typed before."""
    page = shell.made(EditorPage)
    if states and states[-1].scan:
        page.judge.full = False  # a photo's solver does not want its answer
    elif not (states or page.judge.full):
        draft = page.editor.draft  # which may have been typed in, and be in play
        states = (Draft(),) if _holds_game(shell, draft) or page.games_in(draft) else ()
    _show(shell, *states)


def set_puzzle(shell: Shell) -> None:
    shell.made(EditorPage).judge.full = True
    _show(shell)


def edit_game(shell: Shell) -> None:
    """Edit the game in play: in the draft that it came from, if that is at hand."""
    page, view = shell.made(EditorPage), shell.desk.view
    givens = shell.desk.session.game.puzzle.givens
    is_at_hand = page.judge.givens == givens and not page.editor.draft.scan
    _show(shell, *([] if is_at_hand else [Draft.of(givens, title=view.title)]))


def _show(shell: Shell, *states: Draft) -> None:
    page = shell.made(EditorPage)

    def show() -> None:
        if states:  # before the page shows, or it would start on the old draft's verdict
            page.editor.load(*states)
        shell.show(EditorPage)

    draft = states[-1] if states else page.editor.draft
    if _holds_game(shell, draft):
        shell.desk.give_away("Open the game in the editor?", show)
    elif any(game.sets_a_time for game in page.games_in(draft)):
        text = "You have an unfinished game of it, which will then count as helped."
        ways = {"Cancel": None, "New draft": partial(_show, shell, Draft()), "Yes": show}
        shell.ask(Form("Open this puzzle in the editor?", [Paragraph(text)], ways))
    else:
        show()


def _holds_game(shell: Shell, draft: Draft) -> bool:
    desk = shell.desk
    return not (desk.empty or desk.view.solved) and draft.tells(desk.session.game.puzzle)


class EditorPage(BoardPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.editor = editor = Editor()
        if stored := shell.desk.settings.draft:  # where a store of version 2 has its one draft
            shell.store.save_draft(editor.draft.key, stored)
            shell.lobby.remember(draft="")
        for key, stored in list(shell.store.drafts().items())[:1]:
            editor.load(*Editor.states(stored, key))
        self.judge = Judge(shell.jobs, shell.refresh)
        self._kept = editor.draft  # the one in the store
        self._scan: object = None  # the one whose notice is showing
        self._told: set[Grid] = set()  # the solutions that have shown
        self._puzzles: dict[str, Puzzle] = {}  # of stored games, which are slow to load
        self._is_dragging = False
        self._tools = [all_tools()[name] for name in _FIRST_TOOLS]
        self._tool_box = self.buttons(even=False)
        pad = self._pad = Pad(self.panel, self.theme, shell.refresh)
        pad.press, pad.choose, pad.is_low = editor.type, editor.type, True
        self._photo = lru_cache(2)(self._part_of_photo)
        self.picture = Chart(self, self.theme, self._draw_picture)
        self.picture.configure(width=self.board.cget("width"))
        self.follow_pointer(self.picture)
        on(self.board, "<Configure>", self.picture.show)
        self.commands = {
            "undo": editor.undo,
            "redo": editor.redo,
            "copy": lambda: self._copy(Record(editor.draft.givens(), title=editor.draft.title)),
            "copy-link": partial(self._share, partial(self._copy, format="sudokupad")),
            "export": partial(self._share, partial(sharing.export, shell)),
            "print": partial(self._share, partial(sharing.Sheets, shell)),
        }

    def on_show(self) -> None:
        self._count_as_help()

    def on_hide(self) -> None:
        self.judge.rest()
        self._scan = None

    def on_key(self, key: Key) -> bool:
        editor, value = self.editor, self.editor.value
        letters = list("ABCDEFG"[: max(self._pad_size() - 9, 0)])
        if key.name in letters and not (key.control or key.alt):
            editor.type(10 + letters.index(key.name))
        elif key.digit is not None and key.alt:
            for chosen in editor.tool.values[key.digit - 1 : key.digit]:
                editor.choose(chosen)
        elif key.digit is not None and not key.control:
            editor.type_figure(key.digit)
        elif key.name in ARROWS:
            editor.step(*ARROWS[key.name], extend=key.shift, hover=key.control)
        elif value and value.kind == "text" and len(key.chord) == 1:
            editor.write(key.name.replace(",", " "))
        else:
            return super().on_key(key)
        self.refresh()
        return True

    def shortcuts(self) -> Mapping[str, Action]:
        shell, editor, size = self.shell, self.editor, self.editor.draft.board.size
        is_drawing = editor.tool is not DIGITS and len(editor.cells) > 1
        return {
            **dict.fromkeys(("Space", "Shift+Space", "."), editor.space),
            "Ctrl+Space": lambda: editor.extend(editor.cursor),
            "Enter": editor.space if is_drawing and editor.tool.gesture == "cells" else self._play,
            "Escape": self._escape,
            "Delete": editor.erase,
            "Backspace": editor.back,
            "Tab": lambda: editor.use(after(self._tools, editor.tool)),
            "Shift+Tab": lambda: editor.use(after(self._tools, editor.tool, -1)),
            "R": partial(_choose_tool, shell, editor),
            "S": partial(editor.resize, next((side for side in SIZES if side > size), SIZES[0])),
            "Shift+S": partial(_ask_size, shell, editor),
            "T": partial(_describe, shell, editor),
            "O": partial(_choose_draft, shell, editor.draft.key),
            "V": self._flip_candidates,
            "W": self._show_path,
            "X": editor.flip_diagonals,
            "M": editor.flip_entries,
            "N": editor.accept,
            "Shift+N": editor.clear,
            "Shift+Delete": self._drop_fixed_rules,
            "Ctrl+Shift+L": self._ask_how_to_share,
        }

    def on_pointer(self, gesture: str, x: float, y: float) -> None:
        editor, self._is_dragging = self.editor, gesture not in ("release", "right")
        if gesture == "release":
            editor.release()
        elif gesture in ("drag", "extend"):
            editor.drag(x, y, jump=gesture == "extend")
        else:
            (editor.drop if gesture == "right" else editor.press)(x, y)
        self.shell.refresh()

    def refresh(self) -> None:
        editor, judge, draft = self.editor, self.judge, self.editor.draft
        editor.stays = judge.full
        if judge.follow(draft):
            self.after(round(1000 * PATIENCE) + 1, self.shell.refresh)
            self._count_as_help()
        if judge.candidates and judge.puzzle:
            self._count_as_seen(judge.puzzle)
        letters = self.shell.desk.settings.colour_letters
        self.board.show(attrs.evolve(draft_scene(editor, judge), colour_help=letters))
        if draft.scan is not self._scan:
            self._scan, notice = draft.scan, draft.scan.notice if draft.scan else ""
            self.shell.banner.offer(notice and sentence(notice))
        if draft.scan:
            self.picture.show().pack(before=self.board, side="left", fill="both", expand=True)
        else:
            self.picture.pack_forget()
        self.make_room(2 if draft.scan else 1)
        self._show_panel()
        if draft is not self._kept and not self._is_dragging:
            self._kept = draft
            self.update_idletasks()  # the change shows before the disk is waited for
            self.shell.store.save_draft(draft.key, editor.stored())

    # The editor can tell a game's answer

    def games_in(self, draft: Draft) -> list[Summary]:
        """Return the unaided, unfinished games of which a draft has the clues."""
        store, games = self.shell.store, []
        with suppress(SudokuError):
            variant = draft.shape().variant
            alike = (own for own in store.unfinished() if own.variant == variant and not own.helped)
            for game in (own for own in alike if draft.has_most_of(own.givens)):
                if game.uid not in self._puzzles:
                    self._puzzles[game.uid] = store.load(game.id).game.puzzle
                if draft.tells(self._puzzles[game.uid]):
                    games.append(game)
        return games

    def _count_as_seen(self, puzzle: Puzzle) -> None:
        """Store an unlisted attempt, so that no later game of the puzzle is a first one."""
        if puzzle.is_proven and puzzle.solution not in self._told:
            self._told.add(puzzle.solution)
            self.shell.lobby.begin(puzzle).play(OutsideHelp())

    def _count_as_help(self) -> None:
        if _holds_game(self.shell, self.editor.draft):
            self.shell.desk.set_paused(False)  # a pause must hide the board that is in play
            self.shell.desk.session.play(OutsideHelp())
        for game in self.games_in(self.editor.draft):
            self.shell.lobby.resume(game.id).play(OutsideHelp())

    # The panel

    def _show_panel(self) -> None:
        editor, judge, draft, keys = self.editor, self.judge, self.editor.draft, self.shortcuts()
        if editor.tool not in self._tools:
            self._tools = [*self._tools[:_KEPT_TOOLS], editor.tool, *self._tools[_KEPT_TOOLS:-1]]
        titles = {tool: printable(tool.title) for tool in self._tools}
        titles = {tool: own if len(own) < 15 else f"{own[:12]}…" for tool, own in titles.items()}
        job = printable(draft.title)[:60] or ("Set a puzzle" if judge.full else "Type in a puzzle")
        about = {"Rules…": "R", "Size…": "Shift+S", "Title…": "T", "Drafts…": "O"}
        is_typing = editor.tool in (DIGITS, REGIONS) or editor.value
        undo = Button("Undo", editor.undo if editor.past else None)
        redo = Button("Redo", editor.redo if editor.future else None)
        advice = (Paragraph(own, "faint") for own in self._advice())
        drop = Button("Drop the drawings and unread parts", self._drop_fixed_rules)
        path = Button("Solving path", self._show_path if self._proven() else None)
        share = Button("Share…", self._ask_how_to_share if judge.givens else None)
        can_play = judge.puzzle or judge.answers.get("verdict", True) is None  # or it was too slow
        play = Button("Play", self._play if can_play else None, "Row.Accent")
        self.stack(
            self.heading.show("Check the picture" if draft.scan else job),
            self._tool_box.show_choice(titles, editor.tool, editor.use, _KEPT_TOOLS),
            [Button(label, keys[chord]) for label, chord in about.items()],
            self._pad.show_digits(self._pad_size()) if is_typing else None,
            [*self._tool_buttons()],
            [undo, redo, Button("Remove", editor.erase)],
            self.prose.show(*draft_words(editor, judge), *advice),
            [drop] if draft.fixed_rules else None,
            [Button(f"{'Hide' if judge.full else 'Show'} candidates", keys["V"]), path],
            [Button("Back", self.back), share, play],
            grows=self.prose,
        )

    def _tool_buttons(self) -> Iterator[Button]:
        editor, draft = self.editor, self.editor.draft
        if editor.tool is REGIONS:
            yield Button("Boxes", lambda: editor.change(draft.boxed()))
        elif editor.tool is DIGITS:
            yield Button("Blank", editor.space)
            if draft.scan or draft.entries:
                yield Button("Mine or given", editor.flip_entries)
            label = "It is right" if draft.doubtful else "New draft"
            yield Button(label, editor.accept if draft.doubtful else editor.clear)
        elif editor.value and editor.value.kind in ("number", "text"):
            yield Button("0", partial(editor.type, 0))
        for value in (value for value in editor.tool.values if value is not editor.value):
            label = f"{value.name}…"
            if value.kind == "choice":
                choice = value.spell(editor.values[value.name])
                label = choice if len(choice) > 5 else f"{value.name}: {choice}"
            yield Button(label[:1].upper() + label[1:], partial(editor.choose, value))

    def _advice(self) -> Iterator[str]:
        """Yield what to do next, how the tool is used, and what the picked rule means."""
        editor, is_large = self.editor, self._pad_size() > 9
        tool, value, draft = editor.tool, editor.value, editor.draft
        if value and value.kind == "cells":
            yield f"Now go over the cells of its {value.name}. By keys, press Space after them."
        elif draft.scan and tool is DIGITS:
            yield _DOUBTING if draft.doubtful else _CHECKING
        elif self.judge.full and tool is DIGITS:
            yield _SETTING
        else:
            yield _HOW.get(tool.name) or _HOW[tool.gesture]
            if value:
                yield f"Then type its {value.name}{'' if value.is_needed else ', if it has one'}."
        if is_large:
            yield "A to G give 10 to 16." + " So do two figures; Space ends a 1." * (not value)
        if editor.picked:
            yield printable(editor.picked.description)

    def _pad_size(self) -> int:
        value = self.editor.value
        return 9 if value and value.kind != "digits" else self.editor.draft.board.size

    def _draw_picture(self, chart: Chart) -> None:
        """Draw the straightened picture with its marks, and under it the cursor's cell larger."""
        editor, draft, at, px = self.editor, self.editor.draft, self.board.at, self.px
        if not draft.scan:
            return
        png, size, (row, col) = draft.scan.picture, draft.board.size, editor.cursor
        chart.create_image(at.left, at.top, image=self._photo(png, at.cell * size), anchor="nw")
        for cell in draft.doubtful:
            chart.create_rectangle(at.box(cell), outline=_DOUBT, width=px(6), tags="doubt")
        for cell in editor.cells:
            chart.create_rectangle(at.box(cell), outline=_SELECTED, width=px(2))
        x, bottom = at.pixel((size / 2, size))
        side = min(px(130), chart.winfo_height() - bottom - px(24))
        if side > 1.5 * at.cell and editor.tool.gesture != "outside":
            close_up = self._photo(png, side, col / size, row / size, 1 / size)
            chart.create_image(x, bottom + px(12), image=close_up, anchor="n")

    def _part_of_photo(
        self, png: bytes, side: int, x: float = 0, y: float = 0, share: float = 1
    ) -> tk.PhotoImage:
        """Return a square part of a picture at some size. Tk can only drop or repeat pixels."""
        from PIL import Image

        photo, scaled = Image.open(io.BytesIO(png)).convert("RGB"), io.BytesIO()
        left, top, right, bottom = (round(at * photo.width) for at in (x, y, x + share, y + share))
        photo.crop((left, top, right, bottom)).resize((side, side)).save(scaled, "PPM")
        return tk.PhotoImage(master=self, data=scaled.getvalue())

    # Commands

    def _escape(self) -> None:
        if not self.editor.cancel():
            self.back()

    def _flip_candidates(self) -> None:
        self.judge.full = not self.judge.full

    def _drop_fixed_rules(self) -> None:
        """Drop what no tool can change. Rules that were guessed from a drawing take its place."""
        draft, puzzle = self.editor.draft, self.judge.puzzle
        guessed = (r for r in puzzle.shape.as_read.rules if r not in draft.rules) if puzzle else ()
        self.editor.change(draft.with_rules(*guessed, gone=draft.fixed_rules))

    def _proven(self) -> Puzzle | None:
        """Return the puzzle, if its solving path may be shown."""
        puzzle = self.judge.puzzle
        return puzzle if puzzle and puzzle.is_proven and not self.editor.draft.fog else None

    def _show_path(self) -> None:
        if puzzle := self._proven():
            self._count_as_seen(puzzle)
            call = partial(explain, puzzle, friendly=True)
            self.shell.wait_for("Solving…", call, partial(_list_steps, self.shell))

    def _ask_how_to_share(self) -> None:
        ways = {"Cancel": None, "PDF…": self.commands["print"]}
        ways["Picture or file…"] = self.commands["export"]
        ways["f-puzzles link"] = partial(self._share, partial(self._copy, format="link"))
        ways["SudokuPad link"] = self.commands["copy-link"]
        text = "A link holds the whole puzzle, with its solution if it has exactly one."
        self.shell.ask(Form("Share the puzzle", [Paragraph(text)], ways))

    def _copy(self, record: Record, format: str | None = None) -> None:
        self.shell.banner.offer(sharing.copy(self.shell, record, format))

    def _share(self, then: Callable[[Record], object]) -> None:
        """Pass on the draft with its solution, for which the verdict may have to be waited for."""

        def share() -> None:
            grid, puzzle = self.editor.draft.givens(), self.judge.puzzle
            if puzzle and puzzle.is_proven:
                grid = Grid(grid.cells, puzzle.shape.credited(solution=puzzle.solution.cells))
            then(Record(grid, title=self.editor.draft.title))

        self._once_judged(share, "verdict" in self.judge.answers)

    def _play(self) -> None:
        def begin() -> None:
            draft, desk = self.editor.draft, self.shell.desk
            if puzzle := self.judge.puzzle:
                entries = draft.position(puzzle.shape) if draft.entries else None
                desk.begin(puzzle, draft.title or "Typed in", keep=True, entries=entries)

        self._once_judged(begin, self.judge.verdict is not None)

    def _once_judged(self, then: Action, is_judged: bool) -> None:
        if is_judged or not (givens := self.judge.givens):
            then()
            return

        def judged(verdict: object) -> None:
            self.judge.take(givens, "verdict", verdict)
            then()

        self.shell.wait_for("Proving the puzzle…", partial(solving.judge, givens), judged)


def _choose_tool(shell: Shell, editor: Editor) -> None:
    """List every rule. Typing narrows the list, and Enter takes the first that is left."""

    def take(tool: Tool, values: dict[str, Any]) -> None:
        dialog.close()
        editor.use(tool, **values)
        if tool.gesture == "switch":
            editor.space()

    def narrow() -> None:
        words, columns = entry.get().strip().casefold(), list[list[Button]]()
        for gesture, heading in _HEADINGS.items():
            group = [Button(heading, style="Bold.List.Flat")]
            for label, sign, tool, values in _entries(editor, gesture):
                action = partial(take, tool, values) if words in label.casefold() else None
                group.append(Button(label + sign, action, "List.Flat"))
            if columns and len(columns[-1] + group) <= _ROWS:
                columns[-1] += group
            else:
                columns.append(group)
        rows = zip_longest(*columns, fillvalue=Button("", style="List.Flat"))
        table.show([*chain(*rows)], len(columns))

    def take_first(_: object) -> str:
        narrow()  # the last key may not be released yet
        words = entry.get().strip().casefold()
        left = {own.label.casefold(): own.action for own in table.shown if words and own.action}
        if best := min(left, key=lambda own: (not own.startswith(words), len(own)), default=""):
            dialog.press(left[best])
        return "break"

    field = Field("name", "Choose a rule, or type its name")
    dialog = shell.dialog(Form("Rules", (), {"Cancel": None}, lambda: [field], {"name": ""}))
    dialog.heading.pack_forget()  # a low screen has no room for it
    _, entry, _ = dialog.fields.rows["name"]
    table = Buttons(dialog.body, shell.theme, shell.refresh, even=False)
    table.pack()
    narrow()
    on(entry, "<KeyRelease>", narrow)
    entry.bind("<Return>", take_first)
    entry.bind("<KP_Enter>", take_first)
    dialog.open()


def _entries(editor: Editor, gesture: str) -> Iterator[tuple[str, str, Tool, dict[str, Any]]]:
    """Yield each tool's label and a sign of its use. A switch has one for each of its choices."""
    counts = Counter(rule.name for rule in editor.draft.rules if not editor.draft.fog)
    for tool in sorted(all_tools().values(), key=lambda tool: tool.title):
        if tool.gesture != gesture or tool in (DIGITS, REGIONS):
            continue
        title, count = printable(tool.title), counts[tool.name]
        if gesture != "switch":
            yield title, f" ({count})" if count else "", tool, {}
            continue
        kinds = {
            f"{title}: {word}": {value.name: own}
            for value in tool.values[:1]
            for word, own in value.choices.items()
        }
        for label, values in (kinds or {title: {}}).items():
            yield label, " ✓" if editor.switched_on(tool, **values) else "", tool, values


def _ask_size(shell: Shell, editor: Editor) -> None:
    note = "A side of 5, 7, 11 or 13 has no boxes: draw its regions."
    field = Field("side", "Side", [Option(own, f"{own}x{own}") for own in range(4, 17)], note)
    shell.ask(asking("Size of the board", field, editor.draft.board.size, "OK", editor.resize))


def _describe(shell: Shell, editor: Editor) -> None:
    """Ask for the title, the setter and the rules in words."""
    draft, theme = editor.draft, shell.theme
    values = {"title": draft.title, "setter": draft.setter}
    fields = [Field(name, name.title()) for name in values]

    def keep() -> None:
        editor.change(draft.told(**values, words=text.get("1.0", "end")))

    buttons = {"Cancel": None, "OK": keep}
    dialog = shell.dialog(Form("Title, setter and rules", (), buttons, lambda: fields, values))
    dialog.say("The rules, as solvers will read them")
    text = tk.Text(dialog.body, width=62, height=10, wrap="word", font=theme.font(), undo=True)
    text.configure(background=theme.colour("card"), foreground=theme.colour("ink"), relief="flat")
    text.configure(insertbackground=theme.colour("ink"), padx=theme.px(8), pady=theme.px(6))
    text.insert("1.0", draft.words or "\n".join(draft.sentences))
    text.pack(fill="both", expand=True)
    text.bindtags((str(text), "Text"))  # Enter begins a line, and does not close the form
    text.bind("<Tab>", f"focus {dialog.default}; break")
    on(text, "<Escape>", dialog.close)
    dialog.say("The solver follows the rules that you draw, and not these words.", "Faint", 560)
    dialog.open()


def _choose_draft(shell: Shell, current: str) -> None:
    """List the stored drafts, to go on with one or to delete it."""

    def delete(key: str) -> None:
        shell.store.save_draft(key, "")
        if key == current:
            _show(shell, Draft())

    def open_it(key: str) -> None:
        if key != current:
            _show(shell, *Editor.states(stored[key], key))

    stored, rows = shell.store.drafts(), []
    for key, text in stored.items():
        if draft := Draft.from_text(text.partition("\n")[0], key):
            grid = draft.position(draft.board.with_rules(*draft.rules))
            title, kind = printable(draft.title) or "Untitled", variant_words(grid.shape.variant)
            label = f"{title}\t{grid.shape} {kind}"
            rows.append(Option(key, label, scene=partial(Scene.of_grid, grid)))
    if rows:
        form = listing("Drafts", "Title\tKind", rows, "Open", open_it)
        shell.ask(with_delete(form, lambda _: "A draft cannot be brought back.", delete))
    else:
        shell.banner.offer("There are no drafts yet. Each is saved as you change it.")


def _list_steps(shell: Shell, steps: Sequence[Step]) -> None:
    """List the steps of a solve, each with its picture and its reason."""
    walk, values = Walk(steps), {"index": 0}

    def show(links: int) -> None:
        walk.turn_to(values["index"])
        walk.follow(links)
        fields.board.show(walk.drawn_on(Scene.of_step(walk.step)))
        fields.prose.show(*walk.reason(), lines=6)

    if not steps:
        return
    rows = enumerate("\t".join(map(str, row)) for row in walk.contents())
    options = [Option(at, row, row, partial(Scene.of_step, steps[at])) for at, row in rows]
    field = Field("index", "No.\tStep\tResult", options, is_list=True)
    dialog = shell.dialog(Form("Solving path", fields=lambda: [field], values=values))
    fields = dialog.fields
    fields.board.configure(width=shell.theme.px(420), height=shell.theme.px(420))
    for event, links in (("<<TreeviewSelect>>", 0), ("<comma>", -1), ("<period>", 1)):
        on(dialog, event, show, links)
    show(0)
    dialog.open()
