"""One training run, from the checks before it to the saved model."""

import contextlib
import dataclasses
import hashlib
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch.utils.tensorboard import SummaryWriter

from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.seq2seq.building import build_model
from pseudocc.seq2seq.data import Pair, TaskData
from pseudocc.seq2seq.model import Model, save_model
from pseudocc.seq2seq.networks.adapters import add_adapters, merge_adapters
from pseudocc.seq2seq.settings import Recipe, TrainSettings
from pseudocc.seq2seq.training.checkpoint import History, RunFolder
from pseudocc.seq2seq.training.events import Event, Listener, Progress, Validation, ignore
from pseudocc.seq2seq.training.examples import Examples, encode_pairs
from pseudocc.seq2seq.training.learner import Learner
from pseudocc.seq2seq.training.loop import Loop
from pseudocc.seq2seq.training.processes import join_processes, keep_freed_memory
from pseudocc.seq2seq.training.sampling import Sampler
from pseudocc.seq2seq.weights import assign_weights, read_tensors

_UNLIMITED = 10**9


def train_once(
    recipe: Recipe, data: TaskData, listen: Listener = ignore, restart: bool = False
) -> History:
    """Train into the folder `recipe.out`, going on from its checkpoint if it has one."""
    accelerator = join_processes()
    # cuDNN's attention plans anew for each shape, and batches by length have many shapes.
    torch.backends.cuda.enable_cudnn_sdp(False)
    listen = listen if accelerator.is_main_process else ignore
    data = _reduced(recipe, data)
    processes = accelerator.num_processes
    _check(recipe, data, processes)
    with accelerator.main_process_first():  # The others then find the downloads in the cache.
        model = build_model(recipe, data)
    if recipe.train.freeze_warm_steps:
        _check_freezing(model)
    if recipe.model.adapter_rank and model.manifest.setup != "llama":
        _adapt(model, recipe)
    pairs = [pair for pool in data.pools.values() for pair in pool]
    examples = encode_pairs(model, pairs, recipe.data.too_long, "training", listen)
    validation = encode_pairs(model, data.validation, "truncate", "validation", listen)
    sizes = {name: len(pool) for name, pool in data.pools.items()}
    sampler = Sampler(examples, sizes, recipe.data.shares, recipe.train, recipe.seed)

    folder = RunFolder(recipe, _digest(examples, validation))
    if restart and accelerator.is_main_process:
        folder.clear()
    accelerator.wait_for_everyone()
    if history := folder.finished():
        listen(Diagnostic("note", f"{folder.path} is already trained"))
        return history
    keep_freed_memory()
    learner = Learner(model, recipe.train, accelerator)
    limit = _step_limit(recipe.train, int(np.count_nonzero(examples.weights)))
    history = folder.resume(learner) or History(limit)
    if folder.format == 1 and model.manifest.opens_targets:
        model.network.opens_targets = False
        manifest = dataclasses.replace(model.manifest, opens_targets=None)
        model = dataclasses.replace(model, manifest=manifest)
    listen(Diagnostic("note", _summary(model, learner, len(examples), history, processes)))
    with _logged(folder, history, listen, accelerator) as log:
        loop = Loop(recipe, model, learner, folder, history, accelerator, log)
        loop.run(examples, sampler, validation, limit)
    if accelerator.is_main_process:
        with learner.evaluating():
            if recipe.train.patience:
                assign_weights(model.network.model, read_tensors(folder.best)[0], folder.best)
            merge_adapters(model.network.model)
            save_model(model, folder.path, recipe.train.save_float16, recipe.train.save_int8)
        folder.finish(history)
    accelerator.wait_for_everyone()
    return history


def _reduced(recipe: Recipe, data: TaskData) -> TaskData:
    def sample(pairs: Sequence[Pair], count: int, seed: int) -> Sequence[Pair]:
        if count >= len(pairs):
            return pairs
        order = np.random.default_rng([seed, 4]).permutation(len(pairs))
        return [pairs[index] for index in np.sort(order[:count])]

    if recipe.model.setup == "mlm":
        texts = {name: _as_texts(pool) for name, pool in data.pools.items()}
        data = dataclasses.replace(data, pools=texts, validation=_as_texts(data.validation))
    pools = {
        name: sample(pool, math.ceil(len(pool) * recipe.data.fraction), recipe.seed)
        for name, pool in data.pools.items()
    }
    # Whatever their seeds, runs are compared on the same pairs.
    validation = sample(data.validation, recipe.data.max_validation or _UNLIMITED, 0)
    return dataclasses.replace(data, pools=pools, validation=validation)


def _as_texts(pairs: Sequence[Pair]) -> list[Pair]:
    """Pre-training reads each side of a pair as a text of its own."""
    return [Pair(text, "", p.weight) for p in pairs for text in (p.source, p.target) if text]


def _check(recipe: Recipe, data: TaskData, processes: int) -> None:
    settings = recipe.train
    if not recipe.out:
        raise InputError("the recipe names no `out` folder")
    if not (settings.steps or settings.epochs or settings.minutes):
        hint = "Set `train.steps`, `train.epochs` or `train.minutes`."
        raise InputError("the recipe does not say when to stop", hint=hint)
    if not any(data.pools.values()):
        raise InputError("there are no pairs to train on")
    if settings.patience and not data.validation:
        raise InputError("`train.patience` needs validation data", hint="Set `task.validation`.")
    if settings.batch_size < settings.accumulate * processes:
        parts = f"{settings.accumulate} parts on each of {processes} processes"
        raise InputError(f"a batch of {settings.batch_size} cannot be split into {parts}")


def _check_freezing(model: Model) -> None:
    if len(model.warm) in (0, len(list(model.network.parameters()))):
        problem = "leaves nothing to train" if model.warm else "finds nothing warm to freeze"
        hint = "It is for setups that take some of their weights from a checkpoint."
        raise InputError(f"`train.freeze_warm_steps` {problem}", hint=hint)


def _adapt(model: Model, recipe: Recipe) -> None:
    if recipe.train.freeze_warm_steps:
        raise InputError("`model.adapter_rank` and `train.freeze_warm_steps` exclude each other")
    network = model.network.model
    trained = dict(network.named_parameters()) if recipe.model.start_from else model.warm
    add_adapters(network, recipe.model.adapter_rank, trained)


def _step_limit(settings: TrainSettings, examples: int) -> int:
    by_epochs = math.ceil(settings.epochs * examples / settings.batch_size)
    return min(settings.steps or _UNLIMITED, by_epochs or _UNLIMITED)


def _digest(*parts: Examples) -> str:
    digest = hashlib.sha256()
    for part in parts:
        for array in (part.sources.tokens, part.targets.tokens, part.sources.starts, part.weights):
            digest.update(array.data)
    return digest.hexdigest()[:16]


def _summary(
    model: Model, learner: Learner, examples: int, history: History, processes: int
) -> str:
    parameters = sum(p.numel() for p in model.network.parameters() if p.requires_grad)
    precision = str(learner.dtype).removeprefix("torch.")
    place = f"{learner.device}" if processes == 1 else f"{processes} processes"
    resuming = f"; resuming after step {history.step:,}" if history.step else ""
    return (
        f"training {parameters:,} parameters with a vocabulary of {len(model.target):,} "
        f"on {examples:,} pairs, in {precision} on {place}{resuming}"
    )


@contextlib.contextmanager
def _logged(
    folder: RunFolder, history: History, listen: Listener, accelerator: Any
) -> Iterator[Listener]:
    """A listener that also writes TensorBoard's logs."""
    if not accelerator.is_main_process:
        yield listen
        return
    try:
        writer = SummaryWriter(str(folder.logs), purge_step=history.step + 1)
    except OSError as error:
        raise InputError(f"cannot write here: {error.strerror}", file=str(folder.path)) from error

    def log(event: Event) -> None:
        if isinstance(event, Progress) and event.loss is not None:
            writer.add_scalar("train/loss", event.loss, event.step)
            writer.add_scalar("train/learning_rate", event.learning_rate, event.step)
        elif isinstance(event, Validation):
            writer.add_scalar("validation/loss", event.loss, event.step)
            writer.add_scalar("validation/exact", event.exact, event.step)
        listen(event)

    with writer:
        yield log
