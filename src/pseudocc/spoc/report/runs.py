"""A finished run, as the report reads it from its folder."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pseudocc.files import read_versioned
from pseudocc.spoc.published import SplitKind, is_report_only, split_kind

VERSION = 1
SUMMARY = "summary.json"
FAILURES = "failures.json"


@dataclass(frozen=True)
class Run:
    name: str
    summary: dict[str, Any]
    failures: list[dict[str, Any]]

    @property
    def split(self) -> str:
        return str(self.summary["signature"]["split"])

    @property
    def kind(self) -> SplitKind:
        return split_kind(self.split)


def load_runs(folders: Sequence[Path]) -> list[Run]:
    """The runs, each named after its folder, or by its path where two names are the same."""
    uses = Counter(folder.resolve().name for folder in folders)
    runs = []
    for folder in folders:
        name = folder.resolve().name
        summary = _load(folder / SUMMARY)
        hidden = is_report_only(summary["signature"]["split"]) or not (folder / FAILURES).exists()
        failures = [] if hidden else _load(folder / FAILURES)["failures"]
        runs.append(Run(name if uses[name] == 1 else str(folder), summary, failures))
    return runs


def _load(path: Path) -> dict[str, Any]:
    hint = "Name the --out folder of a `pseudocc benchmark` that has finished."
    return read_versioned(path, "version", VERSION, hint)
