"""`pseudocc model build`."""

import dataclasses
import json
from pathlib import Path
from typing import Annotated

import typer

from pseudocc.cli.model.extra import train_extra
from pseudocc.cli.model.options import AsJson, Overrides
from pseudocc.cli.options import Force


def build(
    setup: Annotated[
        str,
        typer.Argument(
            help="rnd2rnd, bert2rnd, rnd2bert, bert2bert, bertshare, rnd2gpt, gpt, bert2gpt, "
            "bart, llama, scratch or mlm."
        ),
    ],
    out: Annotated[Path | None, typer.Option(help="Save the model in this folder.")] = None,
    bert: Annotated[str | None, typer.Option(help="A BERT or RoBERTa: hub name or folder.")] = None,
    gpt: Annotated[str | None, typer.Option(help="A GPT-2: hub name or folder.")] = None,
    recipe: Annotated[Path | None, typer.Option(help="Take all else from this recipe.")] = None,
    overrides: Overrides = None,
    as_json: AsJson = False,
    force: Force = False,
) -> None:
    """Warm-start a model, and count its parameters."""
    from pseudocc.cli.model.tasks import PSEUDOCODE_TASKS
    from pseudocc.seq2seq.folders import BUILT, claim_model_folder, inputs_of, remove_model
    from pseudocc.seq2seq.recipe import read_recipe, with_values
    from pseudocc.seq2seq.tasks.catalogue import load_task

    chosen = {"model.setup": setup.lower(), "model.bert": bert, "model.gpt": gpt}
    settings = read_recipe(recipe, overrides or ())
    settings = with_values(settings, {key: value for key, value in chosen.items() if value})
    is_overruled = out and claim_model_folder(out, BUILT, inputs_of(settings), force)
    with train_extra():
        data = load_task(settings.task, PSEUDOCODE_TASKS) if settings.task else None
        from pseudocc.seq2seq.building import build_model, count_parameters
        from pseudocc.seq2seq.model import save_model

        model = build_model(settings, data)
    if out:
        if is_overruled:
            remove_model(out)
        save_model(model, out)
    counts = dataclasses.asdict(count_parameters(model))
    if as_json:
        print(json.dumps({"setup": model.manifest.setup, **counts}))
    else:
        print("\n".join(f"{name:<12}{count:>13,}" for name, count in counts.items()))
