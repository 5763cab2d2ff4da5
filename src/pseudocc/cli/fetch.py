"""`pseudocc fetch`."""

from pathlib import Path
from typing import Annotated

import typer

from pseudocc.cli.messages import say
from pseudocc.cli.progress import progress_bar
from pseudocc.spoc.download import URL, fetch_spoc


def fetch(
    folder: Annotated[Path, typer.Argument(help="The folder to put spoc/ in.")] = Path("data"),
    url: Annotated[str, typer.Option(help="Where spoc.zip is.")] = URL,
    force: Annotated[
        bool, typer.Option("--force", help="Rename a spoc/ that is in the way to spoc.old.")
    ] = False,
) -> None:
    """Download the SPoC data set (Kulal et al. 2019, CC BY 4.0)."""
    with progress_bar() as progress:
        root = fetch_spoc(folder, url, progress, force)
    say(f"The data set is in {root}. To run a sample of its development split:")
    say(f"  pseudocc benchmark {root}/train/split/spoc-train-test.tsv --out runs/dev --sample 50")
