"""Reading recipe files."""

import copy
import dataclasses
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pseudocc.diagnostics import InputError
from pseudocc.files import refuse_newer
from pseudocc.seq2seq.schema import from_table
from pseudocc.seq2seq.settings import Recipe


def read_recipe(path: Path | str | None, overrides: Sequence[str] = ()) -> Recipe:
    """The recipe in a file, or the defaults, changed by overrides such as `train.steps=10`."""
    table = _read_table(Path(path), ()) if path else {}
    for override in overrides:
        key, value = _parse_override(override)
        _assign(table, key, value)
        if isinstance(table.get("sweep"), dict):
            table["sweep"].pop(key, None)  # Setting a swept key picks that one value.
    if path:
        table.setdefault("out", f"runs/{Path(path).stem}")
    try:
        return from_table(Recipe, table)
    except InputError as error:
        problem = error.diagnostic
        raise InputError(problem.message, hint=problem.hint, file=str(path or "")) from error


def with_values(recipe: Recipe, values: Mapping[str, Any]) -> Recipe:
    """A checked copy of the recipe, with new values under dotted keys."""
    table = dataclasses.asdict(recipe)
    for key, value in values.items():
        _assign(table, key, copy.deepcopy(value))
    return from_table(Recipe, table)


def _read_table(path: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    if path.resolve() in children:
        raise InputError("the recipe extends itself", file=str(path))
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read the recipe: {error.strerror}", file=str(path)) from error
    except ValueError as error:
        raise InputError(f"the recipe is not valid TOML: {error}", file=str(path)) from error
    refuse_newer(table.get("format"), Recipe.format, path)
    parent = table.pop("extends", None)
    if parent is None:
        return table
    if not isinstance(parent, str):
        raise InputError("`extends` must be the path of a recipe", file=str(path))
    return _merge(_read_table(path.parent / parent, (*children, path.resolve())), table)


def _merge(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merge(base[key], value) if both_tables else value
    return merged


def _parse_override(override: str) -> tuple[str, Any]:
    key, equals, text = override.partition("=")
    if not equals:
        raise InputError(f"cannot read --set {override}", hint="Write it as train.steps=100.")
    try:
        return key.strip(), tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return key.strip(), text  # Names and paths need no quotes.


def _assign(table: dict[str, Any], key: str, value: Any) -> None:
    # The keys of a sweep are themselves dotted.
    *parents, last = key.split(".", 1 if key.startswith("sweep.") else -1)
    for parent in parents:
        table = table.setdefault(parent, {})
        if not isinstance(table, dict):
            raise InputError(f"cannot set `{key}`: `{parent}` is not a table")
    table[last] = value
