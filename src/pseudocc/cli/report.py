"""`pseudocc report`."""

from pathlib import Path
from typing import Annotated

import typer

from pseudocc.cli import options
from pseudocc.cli.messages import say


def report(
    runs: Annotated[list[Path], typer.Argument(help="The --out folders of benchmark runs.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The page to write.")] = Path(
        "report.html"
    ),
    force: options.Force = False,
) -> None:
    """Compare benchmark runs in one HTML page."""
    from pseudocc.spoc.report import write_report

    write_report(runs, output, force)
    say(f"Wrote {output}")
