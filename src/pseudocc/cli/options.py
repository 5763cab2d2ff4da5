"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

TESTS = typer.Option(help="A folder or a zip of inputs and their answers, or a SPoC test file.")
Tests = Annotated[Path | None, TESTS]
Budget = Annotated[int, typer.Option(min=1, help="The most programs to try.")]
Compare = Annotated[Literal["tokens", "exact"], typer.Option(help="How to compare output.")]
Tolerance = Annotated[
    float | None, typer.Option(min=0, help="The absolute or relative error allowed in reals.")
]
Strict = Annotated[
    bool, typer.Option("--strict", help="Never contradict the pseudocode to pass a test.")
]
Style = Annotated[str | None, typer.Option(help="The notation, if the detected one is wrong.")]
Reader = Annotated[
    str | None,
    typer.Option(metavar="DIR|off", help="The model that reads free English, or off for none."),
]
Model = Annotated[Path | None, typer.Option(help="A model folder, in place of the built-in one.")]
Prompts = Annotated[bool, typer.Option(help="Print the prompts that come before reading input.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Worker processes; by default one a core.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask scheduler at this address.")
]
TimeLimit = Annotated[float, typer.Option(metavar="SECONDS", help="CPU time for each run.")]
WallLimit = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="Wall time for each run; by default 2 × CPU time + 1."),
]
MemoryLimit = Annotated[float, typer.Option(metavar="MB", help="Memory for each run.")]
OutputLimit = Annotated[float, typer.Option(metavar="MB", help="Output for each run.")]
Force = Annotated[
    bool,
    typer.Option("--force", help="Replace what is in the output's place, unless it is an input."),
]


def reader_place(reader: str | None) -> str | None:
    """As other processes, which may start in other folders, can find it."""
    return reader if reader in (None, "off") else str(Path(reader or "").resolve())
