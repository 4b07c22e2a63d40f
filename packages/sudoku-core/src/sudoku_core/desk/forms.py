"""Words and dialogs as data, which each frontend draws in its own way."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import attrs

from sudoku_core.drawing import Scene

Action = Callable[[], object]
Take = Callable[[Any], object]


class Paragraph(NamedTuple):
    """Words for the player, in a `style`: "", `bold`, `faint`, `rule`, `good`, `bad` or `triumph`.

    A chain's `branch`, counted from 0, has that branch's colour. `stress` is the span of the text
    that tells the link being looked at. A tab in the text sets the rest against the right edge.
    """

    text: str
    style: str = ""
    branch: int | None = None
    stress: tuple[int, int] | None = None


class Option(NamedTuple):
    """A value that a field can take, with some words `about` it and a call for its picture.

    One that is `closed` cannot be chosen while the other fields are as they are.
    """

    value: Any
    label: str
    about: str = ""
    scene: Callable[[], Scene | None] = lambda: None
    closed: bool = False
    key: str = ""  # that a terminal shows beside it


class Field(NamedTuple):
    """A choice among `options`, or with none a line of text. A form has its value by `name`.

    The value of one that takes `several` is a tuple, and choosing the option "" empties it. One
    that is `rare` may be kept behind a button. One that `is_list` is long, and its form's only
    field; tabs in its label and in its options' labels part columns.
    """

    name: str
    label: str
    options: Sequence[Option] = ()
    about: str = ""
    several: bool = False
    rare: bool = False
    is_list: bool = False


@attrs.frozen
class Form:
    """A title over some words and a `scene`, then fields, then buttons. No text is markup.

    A frontend writes each change into `values`, and then asks for the `fields` again, since one
    may depend on another. Escape presses the first button, and Enter the `default`. A button closes
    the dialog, and the `Form` that its action may return is shown next. If the action raises a
    `SudokuError`, the dialog stays and tells why.
    """

    title: str
    words: Sequence[Paragraph] = ()
    buttons: Mapping[str, Action | None] = {"Close": None}
    fields: Callable[[], Iterable[Field]] = tuple
    values: dict[str, Any] = attrs.field(factory=dict)
    scene: Scene | None = None

    @property
    def default(self) -> str:
        """The last button, or else the first if a stray Enter would delete something."""
        labels = list(self.buttons)
        return labels[0] if labels[-1] == "Delete" else labels[-1]


def asking(title: str, field: Field, value: Any, verb: str, take: Take, *words: Paragraph) -> Form:
    """Return a form whose one field begins at a `value`. Its button passes the choice to `take`."""
    values = {field.name: value}
    buttons = {"Cancel": None, verb: lambda: take(values[field.name])}
    return Form(title, words, buttons, lambda: [field], values)


def listing(
    title: str, headings: str, options: Sequence[Option], verb: str, take: Take, first: Any = None
) -> Form:
    """Return a list to choose a `row` from. It begins at the value `first`, or else at the top."""
    start = next((own for own in options if own.value == first), options[0])
    return asking(title, Field("row", headings, options, is_list=True), start.value, verb, take)


def with_delete(form: Form, warning: Callable[[Any], str], delete: Take) -> Form:
    """Return a `listing` with one more button, which deletes the chosen row after a question."""

    def ask() -> Form:
        row = form.values["row"]
        ways: dict[str, Action] = {"Keep it": lambda: changed, "Delete": partial(delete, row)}
        return Form("Delete it?", [Paragraph(warning(row))], ways)

    changed = attrs.evolve(form, buttons={"Cancel": None, "Delete…": ask, **form.buttons})
    return changed
