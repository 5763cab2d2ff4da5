"""`pseudocc fetch`."""

from pathlib import Path
from typing import Annotated

import typer

from pseudocc.cli.messages import say
from pseudocc.cli.progress import progress_bar
from pseudocc.diagnostics import InputError
from pseudocc.spoc.download import URL, fetch_spoc


def fetch(
    folder: Annotated[Path, typer.Argument(help="The folder to put spoc/ in.")] = Path("data"),
    url: Annotated[str, typer.Option(help="Where spoc.zip is.")] = URL,
    force: Annotated[
        bool, typer.Option("--force", help="Rename a spoc/ that is in the way to spoc.old.")
    ] = False,
    reader: Annotated[
        bool, typer.Option("--reader", help="Get the model that reads free English instead.")
    ] = False,
) -> None:
    """Download the SPoC data set (Kulal et al. 2019, CC BY 4.0), or the reader."""
    if reader:
        _fetch_reader()
        return
    with progress_bar() as progress:
        root = fetch_spoc(folder, url, progress, force)
    say(f"The data set is in {root}. To run a sample of its development split:")
    say(f"  pseudocc benchmark {root}/train/split/spoc-train-test.tsv --out runs/dev --sample 50")


def _fetch_reader() -> None:
    from pseudocc.options import READER_OFF, Options
    from pseudocc.reader.checkpoint import UnavailableError
    from pseudocc.reader.opening import BUILT_IN, graph_of

    chosen = Options().reader_folder
    try:
        graph = graph_of(BUILT_IN if chosen in (None, READER_OFF) else Path(chosen or ""), say)
    except UnavailableError as error:
        raise InputError(str(error), hint="Check the network and the free disk space.") from error
    say(f"The reader is ready, in {graph.parent}. It needs no network from now on.")
