"""The trainer beside Transformers' Seq2SeqTrainer with its defaults, on one core.

python benchmarks/trainer.py SPLIT.tsv [--rounds N]    lines a CPU second
python benchmarks/trainer.py SPLIT.tsv --losses STEPS  both losses, on the same batches
"""

import argparse
import contextlib
import random
import tempfile
import time

import numpy as np
import torch
import transformers as hf

from pseudocc.seq2seq import Pair, TaskData, build_model, read_recipe
from pseudocc.seq2seq.training.events import Progress, ignore
from pseudocc.seq2seq.training.examples import IGNORED, collate, encode_pairs
from pseudocc.seq2seq.training.learner import Learner
from pseudocc.seq2seq.training.processes import join_processes
from pseudocc.seq2seq.training.run import train_once
from pseudocc.seq2seq.training.sampling import ROUND
from pseudocc.seq2seq.training.schedule import learning_rate
from pseudocc.spoc.paper import task

BATCH = 8
THEIR_DEFAULTS = ["model.setup=bart", f"train.batch_size={BATCH}", "train.learning_rate=5e-5"]
VARIANTS = {
    "pseudocc": [],
    "with vocabulary.trim": ["vocabulary.trim=true"],
    "and adapters of rank 16": ["vocabulary.trim=true", "model.adapter_rank=16"],
}


class Finished(Exception):
    """Ends a run before it saves."""


class Stopwatch(hf.TrainerCallback):
    def on_train_begin(self, *_, **__):
        self.start = time.process_time()

    def on_step_end(self, *_, **__):
        self.seconds = time.process_time() - self.start


def their_trainer(model, tokenizer, examples, folder, **arguments):
    settings = hf.Seq2SeqTrainingArguments(
        folder, num_train_epochs=1, save_strategy="no", use_cpu=True, disable_tqdm=True, **arguments
    )
    collator = hf.DataCollatorForSeq2Seq(tokenizer, model)
    trainer = hf.Seq2SeqTrainer(model, settings, collator, examples)
    trainer.remove_callback(hf.PrinterCallback)
    return trainer


def their_seconds(name: str, pairs: list[Pair]) -> float:
    tokenizer, watch = hf.AutoTokenizer.from_pretrained(name), Stopwatch()
    examples = [tokenizer(pair.source, text_target=pair.target) for pair in pairs]
    with tempfile.TemporaryDirectory() as folder:
        model = hf.AutoModelForSeq2SeqLM.from_pretrained(name)
        trainer = their_trainer(model, tokenizer, examples, folder)
        trainer.add_callback(watch)
        trainer.train()
    return watch.seconds


def our_seconds(name: str, pairs: list[Pair], others: list[Pair], overrides: list[str]) -> float:
    """The `others` are never drawn, but a trimmed vocabulary must serve them too."""
    watch = Stopwatch()

    def listen(event):
        if not isinstance(event, Progress):
            watch.on_train_begin()
        elif event.step == event.steps:
            watch.on_step_end()
            raise Finished

    data = TaskData({"train": pairs + [Pair(p.source, p.target, weight=0) for p in others]})
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(Finished):
        run = [f"model.bart={name}", "train.epochs=1", f"out={folder}", *overrides]
        train_once(read_recipe(None, THEIR_DEFAULTS + run), data, listen)
    return watch.seconds


def their_losses(name: str, pairs: list[Pair]) -> list[float]:
    tokenizer = hf.AutoTokenizer.from_pretrained(name)
    still = dict.fromkeys(("dropout", "attention_dropout", "activation_dropout"), 0.0)
    model = hf.AutoModelForSeq2SeqLM.from_pretrained(name, **still)
    examples = [tokenizer(pair.source, text_target=pair.target) for pair in pairs]
    with tempfile.TemporaryDirectory() as folder:
        order = {"train_sampling_strategy": "sequential", "logging_steps": 1}
        trainer = their_trainer(model, tokenizer, examples, folder, **order)
        collator = trainer.data_collator

        def without_the_opening(rows):  # We give the decoder `<s>`, and don't ask it for it.
            batch = collator(rows)
            batch["labels"][:, 0] = IGNORED
            return batch

        trainer.data_collator = without_the_opening
        trainer.train()
    return [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]


def our_losses(name: str, pairs: list[Pair]) -> list[float]:
    still = [f"model.bart={name}", "model.dropout=0", "train.precision=float32"]
    recipe = read_recipe(None, THEIR_DEFAULTS + still)
    model = build_model(recipe)
    examples = encode_pairs(model, pairs, "error", "training", ignore)
    learner = Learner(model, recipe.train, join_processes())
    learner.network.train()
    batches, losses = np.arange(len(pairs)).reshape(-1, BATCH), []
    for step, rows in enumerate(batches, start=1):
        batch = collate(model, examples, rows, np.random.default_rng(0))
        tokens = float(examples.predictions[rows].sum())
        rate = learning_rate(recipe.train, step, len(batches), model.network.width)
        losses.append(learner.learn([batch], tokens, rate, step).item() / tokens)
    return losses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("splits", nargs="+")
    parser.add_argument("--bart", default="facebook/bart-base")
    parser.add_argument("--rounds", type=int, default=1, help=f"of {ROUND} steps")
    parser.add_argument("--losses", type=int, metavar="STEPS")
    given = parser.parse_args()
    torch.set_num_threads(1)
    lines = list(task.load({"train": given.splits, "tokenizer": "builtin"}).pools["train"])
    pairs = random.Random(0).sample(lines, BATCH * (given.losses or ROUND * given.rounds))
    if given.losses:
        both = zip(their_losses(given.bart, pairs), our_losses(given.bart, pairs), strict=True)
        for step, (theirs, ours) in enumerate(both, start=1):
            print(f"step {step}: Seq2SeqTrainer {theirs:.6f}, pseudocc {ours:.6f}")
        return
    theirs = their_seconds(given.bart, pairs)  # First, since ours tunes the process's allocator.
    print(f"Seq2SeqTrainer: {len(pairs) / theirs:.2f} lines a CPU second", flush=True)
    for label, overrides in VARIANTS.items():
        ours = our_seconds(given.bart, pairs, lines, overrides)
        print(f"{label}: {len(pairs) / ours:.2f}, {theirs / ours:.2f} times", flush=True)


if __name__ == "__main__":
    main()
