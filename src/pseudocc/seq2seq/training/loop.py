"""The training loop."""

import math
import time
from typing import Any

import numpy as np
import torch
from accelerate.utils import broadcast_object_list

from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.seq2seq.model import Model
from pseudocc.seq2seq.settings import Recipe
from pseudocc.seq2seq.training.checkpoint import History, RunFolder
from pseudocc.seq2seq.training.events import Listener, Progress, Validation
from pseudocc.seq2seq.training.examples import IGNORED, Examples, collate
from pseudocc.seq2seq.training.learner import Learner, summed_loss
from pseudocc.seq2seq.training.sampling import ROUND, Sampler
from pseudocc.seq2seq.training.schedule import learning_rate
from pseudocc.seq2seq.weights import distinct_weights, write_tensors


class Loop:
    """Takes a run from wherever its history stands to its end."""

    def __init__(
        self,
        recipe: Recipe,
        model: Model,
        learner: Learner,
        folder: RunFolder,
        history: History,
        accelerator: Any,
        listen: Listener,
    ) -> None:
        self._seed, self._settings = recipe.seed, recipe.train
        self._model, self._learner, self._folder, self._history = model, learner, folder, history
        self._accelerator, self._listen = accelerator, listen
        self._loss = torch.zeros((), device=learner.device)
        self._tokens = 0
        self._started = time.monotonic() - history.seconds

    def run(self, examples: Examples, sampler: Sampler, validation: Examples, limit: int) -> None:
        """Train for at most `limit` steps in all."""
        history, settings = self._history, self._settings
        self._learner.network.train()
        current = None
        while history.step < history.steps and not self._out_of_patience():
            number, place = divmod(history.step, ROUND)
            if current is None or place == 0:
                current = sampler.round(number, number * ROUND / history.steps)
            self._step(examples, current.batches[place], current.tokens)
            if settings.minutes and history.step % ROUND == 0:
                self._fit_to_time(limit)
            last = history.step >= history.steps
            if len(validation) and (last or history.step % settings.validate_every == 0):
                self._validate(validation)
            due = last or history.step % settings.checkpoint_every == 0
            if due and self._accelerator.is_main_process:
                self._folder.save(self._learner, history)
        if self._out_of_patience():
            message = f"stopping early: no better loss in {settings.patience} validations"
            self._listen(Diagnostic("note", message))

    def _step(self, examples: Examples, rows: np.ndarray, tokens: float) -> None:
        history, settings, accelerator = self._history, self._settings, self._accelerator
        step = history.step + 1
        # Seeding each step leaves no random state for checkpoints to hold.
        random = np.random.default_rng([self._seed, 2, step, accelerator.process_index])
        torch.manual_seed(int(random.integers(2**62)))
        mine = rows[accelerator.process_index :: accelerator.num_processes]
        parts = [
            collate(self._model, examples, p, random)
            for p in np.array_split(mine, settings.accumulate)
        ]
        rate = learning_rate(settings, step, history.steps, self._learner.network.width)
        self._loss += self._learner.learn(parts, tokens, rate, step)
        self._tokens += sum(int((part.labels.numpy() != IGNORED).sum()) for part in parts)
        history.step, history.seconds = step, time.monotonic() - self._started
        loss = (
            self._read_loss() if step % settings.log_every == 0 or step == history.steps else None
        )
        left = (history.steps - step) * history.seconds / step
        if settings.minutes:
            left = min(left, max(0.0, settings.minutes * 60 - history.seconds))
        self._listen(Progress(step, history.steps, left, rate, loss))

    def _read_loss(self) -> float:
        sums = torch.stack([self._loss, torch.full_like(self._loss, self._tokens)])
        total, tokens = self._accelerator.reduce(sums, "sum").tolist()
        self._loss.zero_()
        self._tokens = 0
        if not math.isfinite(total):
            hint = "Lower `train.learning_rate`, or lengthen `train.warmup`."
            raise InputError(f"training diverged by step {self._history.step}", hint=hint)
        loss = total / max(tokens, 1)
        self._history.losses.append((self._history.step, loss))
        return loss

    def _fit_to_time(self, limit: int) -> None:
        """Move the last step, and so the schedule, to where the time will run out."""
        history = self._history
        affordable = int(history.step * self._settings.minutes * 60 / history.seconds)
        plan = [min(limit, max(history.step, affordable))]
        history.steps = broadcast_object_list(plan)[0]

    @torch.no_grad()
    def _validate(self, examples: Examples) -> None:
        history, learner, accelerator = self._history, self._learner, self._accelerator
        size = self._settings.batch_size // (self._settings.accumulate * accelerator.num_processes)
        order = np.argsort(examples.sizes(), kind="stable")
        starts = range(0, len(order), size)
        sums = torch.zeros(3, device=learner.device)  # loss, tokens, exact targets
        with learner.evaluating():
            for start in starts[accelerator.process_index :: accelerator.num_processes]:
                random = np.random.default_rng([self._seed, 3, start])
                batch = collate(self._model, examples, order[start : start + size], random)
                source, mask, previous, labels = batch.to(learner.device)
                real = labels != IGNORED
                with learner.autocast():
                    logits = learner.network(source, mask, previous, real)
                exact = (labels.masked_scatter(real, logits.argmax(-1)) == labels).all(-1)
                sums += torch.stack([summed_loss(logits, labels[real]), real.sum(), exact.sum()])
            loss, tokens, exact = accelerator.reduce(sums, "sum").tolist()
            result = Validation(history.step, loss / max(tokens, 1), 100 * exact / len(order))
            history.validations.append(result)
            if self._settings.patience and result is history.best and accelerator.is_main_process:
                write_tensors(self._folder.best, distinct_weights(learner.network.model))
        self._listen(result)

    def _out_of_patience(self) -> bool:
        best = self._history.best
        if not (self._settings.patience and best):
            return False
        return sum(v.step > best.step for v in self._history.validations) >= self._settings.patience
