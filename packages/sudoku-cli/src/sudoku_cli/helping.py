"""Help that is easy to scan: what most people need comes first, and the rest under headings."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import click


class SectionedCommand(click.Command):
    """A command whose `sections` give headings, each with the long flags that stand under it.

    All other options come first, under "Options".
    """

    def __init__(self, *args: Any, sections: Mapping[str, str] | None = None, **kwargs: Any):
        super().__init__(*args, **kwargs)
        self.sections = sections or {}

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = {
            max(param.opts, key=len): row
            for param in self.get_params(ctx)
            if isinstance(param, click.Option) and (row := _row(param, ctx))
        }
        later = {
            heading: [options.pop(flag) for flag in flags.split()]
            for heading, flags in self.sections.items()
        }
        for heading, rows in {"Options": list(options.values()), **later}.items():
            with formatter.section(heading):
                formatter.write_dl(rows, col_max=22)


def _row(option: click.Option, ctx: click.Context) -> tuple[str, str] | None:
    """Leave out click's `[1<=x<=256]`. A number out of range gets an error that gives the range."""
    if (row := option.get_help_record(ctx)) is None:
        return None
    return row[0], row[1].removesuffix(f"  [{option.get_help_extra(ctx).get('range')}]")
