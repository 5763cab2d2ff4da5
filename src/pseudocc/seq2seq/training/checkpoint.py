"""A run's folder while it trains, and its record afterwards."""

import dataclasses
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pseudocc.diagnostics import InputError
from pseudocc.files import refuse_newer, write_atomically
from pseudocc.seq2seq import manifest
from pseudocc.seq2seq.folders import remove_model
from pseudocc.seq2seq.settings import Recipe
from pseudocc.seq2seq.training import CHECKPOINT_FILE, RECORD_FILE
from pseudocc.seq2seq.training.events import Validation
from pseudocc.seq2seq.training.learner import Learner
from pseudocc.seq2seq.weights import read_tensors, write_tensors

FORMAT = 2
"""In runs of format 1, BART's decoder reads no opening marker."""
_RESTART = "Choose another folder with --out, or start again with --restart."
_HARMLESS = ("out", "train.log_every", "train.checkpoint_every")


@dataclass
class History:
    """How far a run has come. `steps` is where it plans to end."""

    steps: int
    step: int = 0
    seconds: float = 0.0
    losses: list[tuple[int, float]] = field(default_factory=list)
    validations: list[Validation] = field(default_factory=list)

    @property
    def best(self) -> Validation | None:
        return min(self.validations, key=lambda validation: validation.loss, default=None)


class RunFolder:
    """Refuses to mix runs: a folder belongs to one recipe and one set of data."""

    def __init__(self, recipe: Recipe, data_digest: str) -> None:
        self.path = Path(recipe.out)
        self.checkpoint = self.path / CHECKPOINT_FILE
        self.best = self.path / "best.safetensors"
        self.record = self.path / RECORD_FILE
        self.logs = self.path / "tensorboard"
        self._identity = {"format": FORMAT, "recipe": _as_json(recipe), "data": data_digest}

    @property
    def format(self) -> Any:
        """A run keeps the format that it began in."""
        return self._identity["format"]

    def clear(self) -> None:
        """Forget an earlier run. Files that are not the trainer's stay."""
        remove_model(self.path)
        for path in self.logs.glob("events.out.tfevents.*"):
            path.unlink()

    def finished(self) -> History | None:
        """The history of this very run, if it is over."""
        if self.record.exists():
            return self._parse(self.record.read_bytes(), self.record)
        if (self.path / manifest.FILE).exists() and not self.checkpoint.exists():
            raise InputError("the folder already holds a model", None, _RESTART, str(self.path))
        return None

    def resume(self, learner: Learner) -> History | None:
        if not self.checkpoint.exists():
            return None
        state, metadata = read_tensors(self.checkpoint)
        history = self._parse(metadata.get("run", ""), self.checkpoint)
        learner.restore(state, self.checkpoint)
        return history

    def save(self, learner: Learner, history: History) -> None:
        write_tensors(self.checkpoint, learner.state(), run=self._describe(history))

    def finish(self, history: History) -> None:
        write_atomically(self.record, self._describe(history) + "\n")
        self.checkpoint.unlink(missing_ok=True)
        self.best.unlink(missing_ok=True)

    def _describe(self, history: History) -> str:
        return json.dumps({**self._identity, "history": dataclasses.asdict(history)})

    def _parse(self, text: str | bytes, origin: Path) -> History:
        try:
            saved = json.loads(text)
            refuse_newer(saved["format"], FORMAT, origin)
            self._identity["format"] = saved["format"]
            # A key that the run's release lacked had its default.
            before = _flatten({"recipe": _as_json(Recipe())})
            before |= _flatten({key: saved[key] for key in self._identity})
            history = History(**saved["history"])
            history.validations = [Validation(**v) for v in saved["history"]["validations"]]
        except (ValueError, KeyError, TypeError) as error:
            message = "the record of the run in this folder is damaged"
            raise InputError(message, None, _RESTART, str(self.path)) from error
        history.losses = [(step, loss) for step, loss in history.losses]
        now = _flatten(self._identity)
        for key in [*now, *before]:
            name = key.removeprefix("recipe.")
            if name not in _HARMLESS and before.get(key) != now.get(key):
                change = f"`{name}` was {before.get(key)!r}, not {now.get(key)!r}"
                message = f"the folder holds another run: {change}"
                raise InputError(message, None, _RESTART, str(self.path))
        return history


def _as_json(recipe: Recipe) -> dict[str, Any]:
    return json.loads(json.dumps(dataclasses.asdict(recipe), default=str))


def _flatten(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat = {}
    for key, value in table.items():
        nested = isinstance(value, dict)
        flat.update(_flatten(value, f"{prefix}{key}.") if nested else {prefix + key: value})
    return flat
