"""`pseudocc model train`."""

from pathlib import Path
from typing import Annotated

import typer

from pseudocc.cli.model.extra import train_extra
from pseudocc.cli.model.options import Overrides
from pseudocc.cli.options import Force
from pseudocc.control_codes import harmless_name


def train(
    recipe: Annotated[Path, typer.Argument(help="A TOML recipe.")],
    overrides: Overrides = None,
    out: Annotated[Path | None, typer.Option(help="The model's folder.")] = None,
    restart: Annotated[
        bool, typer.Option("--restart", help="Discard the folder's earlier run.")
    ] = False,
    force: Force = False,
) -> None:
    """Train a recipe. Run it again to go on after an interruption."""
    from pseudocc.cli.model.progress import shown_progress
    from pseudocc.cli.model.tasks import PSEUDOCODE_TASKS
    from pseudocc.seq2seq.recipe import read_recipe, with_values

    settings = read_recipe(recipe, overrides or ())
    if out:
        settings = with_values(settings, {"out": str(out)})
    with train_extra(), shown_progress() as show:
        from pseudocc.seq2seq import experiments
        from pseudocc.seq2seq.training.processes import is_main_process

        runs = experiments.train(settings, PSEUDOCODE_TASKS, show, restart, force)
    for run in sorted(runs, key=lambda run: run.loss) if is_main_process() else ():
        result = run.validation
        scores = f"  loss {result.loss:.4f}  exact {result.exact:.2f}%" if result else ""
        print(harmless_name(run.folder) + scores)
