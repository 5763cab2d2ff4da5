"""Filling in the report's template."""

import base64
import re
from collections.abc import Sequence
from pathlib import Path

import jinja2

from pseudocc.diagnostics import InputError
from pseudocc.outputs import Inputs, Kind, claim, peek
from pseudocc.spoc import published
from pseudocc.spoc.report.charts import oracle_charts, success_charts
from pseudocc.spoc.report.runs import Run, load_runs
from pseudocc.spoc.scores import BUDGETS, RANKS

_OPENING = re.compile(r"\s*<!doctype html>\n(?:.*\n){0,8}<title>SPoC benchmark: ")
PAGE = Kind("a report that pseudocc wrote", lambda path: bool(_OPENING.match(peek(path))), ".html")


def write_report(folders: Sequence[Path], path: Path, force: bool = False) -> None:
    """Write one page on the runs in these folders. It needs no other file and no network."""
    output = claim(path, PAGE, Inputs(*folders), force)
    try:
        page = _render(load_runs(folders))
    except (KeyError, TypeError, jinja2.UndefinedError) as error:
        hint = "Repeat its `pseudocc benchmark` command, which writes the summary again."
        raise InputError(f"a run's summary is damaged: {error!r}", hint=hint) from error
    output.write(page)


def _render(runs: list[Run]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["base64"] = lambda text: base64.b64encode(text.encode()).decode()
    searched = [run for run in runs if "success" in run.summary]
    return environment.get_template("page.html").render(
        runs=runs,
        searched=searched,
        with_oracles=[run for run in runs if "oracle" in run.summary],
        with_ceiling=[run for run in runs if "ceiling" in run.summary],
        budgets=sorted({*BUDGETS, *(run.summary["budget"] for run in searched)}),
        ranks=RANKS,
        published=published,
        success_charts=success_charts(runs),
        oracle_charts=oracle_charts(runs),
    )
