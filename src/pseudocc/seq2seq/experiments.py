"""All the runs of a recipe: one, a sweep over values, or a search for layers."""

import dataclasses
import itertools
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.files import write_atomically
from pseudocc.outputs import Inputs, Kind, claim, json_keys
from pseudocc.seq2seq import manifest
from pseudocc.seq2seq.building import checkpoints_of
from pseudocc.seq2seq.data import TaskData, TaskLoader
from pseudocc.seq2seq.folders import ANY_MODEL, RUN, claim_model_folder, inputs_of
from pseudocc.seq2seq.model import WEIGHTS_FILE
from pseudocc.seq2seq.recipe import with_values
from pseudocc.seq2seq.settings import Recipe
from pseudocc.seq2seq.tasks.catalogue import load_task
from pseudocc.seq2seq.training.events import Listener, Validation, ignore
from pseudocc.seq2seq.training.processes import is_main_process
from pseudocc.seq2seq.training.run import train_once

SUMMARY_FILE = "runs.json"
_SUMMARY = Kind(
    "a list of runs that pseudocc wrote", lambda at: json_keys(at) == {"format", "runs"}
)
_FIRST_STEP_SIZE = 1.0


@dataclass(frozen=True)
class Run:
    """A finished run: its folder, what set it apart, and how its saved weights validated."""

    folder: str
    values: Mapping[str, Any]
    validation: Validation | None

    @property
    def loss(self) -> float:
        return self.validation.loss if self.validation else math.inf


def train(
    recipe: Recipe,
    tasks: Mapping[str, TaskLoader] | None = None,
    listen: Listener = ignore,
    restart: bool = False,
    force: bool = False,
) -> list[Run]:
    """Train whatever of the recipe is not trained yet. `tasks` adds the caller's own, by name."""
    loaded: dict[str, TaskData] = {}

    def claim_for(variant: Recipe, task_files: Iterable[str] = ()) -> bool:
        """Returns whether the folder holds something else, which `force` lets the run discard."""
        kind = ANY_MODEL if restart else RUN
        folder, inputs = Path(variant.out), inputs_of(variant)
        is_overruled = variant.out and claim_model_folder(folder, kind, inputs, force, task_files)
        return bool(is_overruled) and not RUN.recognise(folder)

    if recipe.sweep or recipe.search.layers:
        claim(Path(recipe.out) / SUMMARY_FILE, _SUMMARY, Inputs(), force)
    planned = [] if recipe.search.layers else sweep(recipe)
    for values in planned:
        claim_for(_variant(recipe, values))

    def run(values: Mapping[str, Any]) -> Run:
        variant = _variant(recipe, values)
        if (key := repr(variant.task)) not in loaded:
            loaded.clear()
            loaded[key] = load_task(variant.task, tasks)
        if recipe.search.layers and not loaded[key].validation:
            raise InputError("a search needs validation data", hint="Set `task.validation`.")
        if values and is_main_process():
            listen(Diagnostic("note", f"next: {variant.out}"))
        is_foreign = claim_for(variant, loaded[key].files)
        history = train_once(variant, loaded[key], listen, restart or is_foreign)
        last = history.validations[-1] if history.validations else None
        return Run(variant.out, values, history.best if variant.train.patience else last)

    runs = []
    for finished in _search(recipe, run) if recipe.search.layers else map(run, planned):
        runs.append(finished)
        if finished.values and is_main_process():
            summary = {"format": 1, "runs": [dataclasses.asdict(each) for each in runs]}
            write_atomically(Path(recipe.out) / SUMMARY_FILE, json.dumps(summary, indent=2) + "\n")
    return runs


def sweep(recipe: Recipe) -> list[dict[str, Any]]:
    """Every combination of the swept values, all checked before the first is trained."""
    if empty := [key for key, values in recipe.sweep.items() if not values]:
        raise InputError(f"the sweep over `{empty[0]}` has no values")
    products = itertools.product(*recipe.sweep.values())
    combinations = [dict(zip(recipe.sweep, values, strict=True)) for values in products]
    variants = [_variant(recipe, values) for values in combinations]
    if len({variant.out for variant in variants}) < len(variants):
        raise InputError(
            "two runs of the sweep would share a folder", hint="Remove repeated values."
        )
    for variant in variants if recipe.sweep else ():
        checkpoints_of(variant)
    return combinations


def _variant(recipe: Recipe, values: Mapping[str, Any]) -> Recipe:
    if not values:
        return recipe
    name = ",".join(
        key.rpartition(".")[2] + "=" + re.sub(r"[^\w.]+", "-", str(value)).strip("-")
        for key, value in values.items()
    )
    return with_values(recipe, {**values, "out": f"{recipe.out}/{name}", "sweep": {}, "search": {}})


def _search(recipe: Recipe, run: Callable[[Mapping[str, Any]], Run]) -> Iterator[Run]:
    """CMA-ES scores each of the checkpoint's layers; a trial takes those that score highest."""
    import cma

    settings = recipe.search
    depth = min((c.config.num_hidden_layers for c in checkpoints_of(recipe).values()), default=0)
    if settings.layers >= depth:
        raise InputError(f"`search.layers` must be less than the checkpoint's {depth} layers")
    random = np.random.default_rng(recipe.seed)
    options = {
        "popsize": settings.population,
        "randn": lambda *shape: random.standard_normal(shape),
        "seed": math.nan,
        "verbose": -9,
    }
    strategy = cma.CMAEvolutionStrategy(np.zeros(depth), _FIRST_STEP_SIZE, options)
    tried: dict[tuple[int, ...], Run] = {}
    for _ in range(settings.generations):
        points = strategy.ask()
        subsets = [tuple(sorted((np.argsort(p)[-settings.layers :] + 1).tolist())) for p in points]
        for layers in subsets:
            if layers not in tried:
                tried[layers] = run({"model.layers": list(layers)})
                _keep_only_best(list(tried.values()))
                yield tried[layers]
        strategy.tell(points, [tried[layers].loss for layers in subsets])


def _keep_only_best(runs: list[Run]) -> None:
    """A search would otherwise fill the disk. The losers' records stay, so it can resume."""
    for loser in sorted(runs, key=lambda run: run.loss)[1:]:
        for name in (manifest.FILE, WEIGHTS_FILE):
            (Path(loser.folder) / name).unlink(missing_ok=True)
