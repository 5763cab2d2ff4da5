"""The tasks on pseudocode, which the task-neutral trainer does not know by itself."""

import importlib
from collections.abc import Mapping
from typing import Any

from pseudocc.seq2seq.data import TaskData, TaskLoader


def _lazily(module: str, function: str) -> TaskLoader:
    def load(options: Mapping[str, Any]) -> TaskData:
        return getattr(importlib.import_module(module), function)(options)

    return load


PSEUDOCODE_TASKS = {
    "reader": _lazily("pseudocc.reader.training.task", "load"),
    "spoc-lines": _lazily("pseudocc.spoc.training.task", "load"),
    "spoc-prefix": _lazily("pseudocc.spoc.paper.task", "load"),
    "spoc-code": _lazily("pseudocc.spoc.paper.task", "load_code"),
}
