"""What a newcomer reads: the help, and the answer to a mistyped command."""

import click
import pytest
from click.testing import CliRunner

from sudoku_cli.app import COMMANDS, sudoku


def run(*args):
    return CliRunner().invoke(sudoku, args, terminal_width=80).output


def test_the_first_help_lists_the_usual_commands_first_and_each_on_one_whole_line():
    usual, rare = run("--help").split("\nCommands:\n")[1].split("\nMore commands:\n")
    lines = [*usual.splitlines(), *rare.splitlines()]
    assert [line.split()[0] for line in lines] == list(COMMANDS)
    assert not any(line.endswith("...") for line in lines)
    assert "backup" in rare


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_help_has_each_option_once(name):
    text = run(name, "--help")
    starts = [line.replace(",", "").split()[:2] for line in text.splitlines() if line[:3] == "  -"]
    for option in sudoku.get_command(None, name).params:
        if isinstance(option, click.Option) and not option.hidden:
            assert sum(option.opts[-1] in start for start in starts) == 1, option.opts
    assert "x<=" not in text


def test_a_mistyped_command_gets_a_suggestion():
    assert "Did you mean 'check'?" in run("chek")
