"""Runs the Python of a paired program. For the project's own data, never for a model's guess."""

import ast
import builtins
import heapq
import io
import math
import random
import re
import sys
from collections import defaultdict
from dataclasses import replace
from functools import partial
from types import FrameType
from typing import Any

from pseudocc.reader.answers import rows_of
from pseudocc.reader.looking_back import NoLoopError, looks_back, spelt_out
from pseudocc.reader.subset import CONSTANTS, FUNCTIONS, outside_subset
from pseudocc.reader.training.pairs import PairedProgram
from pseudocc.reader.turns import step_number

MOST_STEPS = 300_000


class BrokenPairError(Exception):
    pass


class _Jump(Exception):
    pass


class _Stop(Exception):
    pass


class _Input:
    def __init__(self, text: str) -> None:
        self.rest = text

    def read_word(self) -> str:
        found = re.match(r"\s*(\S+)[ \t]*\n?", self.rest)
        if not found:
            raise EOFError("the input has run out")
        self.rest = self.rest[found.end() :]
        return found[1]

    def read(self) -> int | float | str:
        word = self.read_word()
        if re.fullmatch(r"[-+]?\d+", word):
            return int(word)
        return float(word) if re.fullmatch(r"[-+]?\d*\.?\d+(e[-+]?\d+)?", word) else word

    def read_line(self) -> str:
        if not self.rest:
            raise EOFError("the input has run out")
        line, _, self.rest = self.rest.partition("\n")
        return line

    def more_input(self) -> bool:
        return bool(self.rest.strip())


def output_of(program: PairedProgram) -> str:
    """What the program prints for its input, up to its first vague line."""
    try:
        if foreign := outside_subset(ast.parse(program.python)):
            raise BrokenPairError(f"{foreign} is outside the subset")
        program = _spelt_out(program)
        tree = ast.parse(program.python)
        if not tree.body:
            raise BrokenPairError("it has no Python")
        output = io.StringIO()
        _run(tree, _steps(program, tree), _names(tree, _Input(program.input), output))
    except BrokenPairError:
        raise
    except NoLoopError:
        raise BrokenPairError("a call that looks back has no loop, or is out of place") from None
    except Exception as error:
        raise BrokenPairError(f"{type(error).__name__}: {error}") from error
    return output.getvalue()


def _spelt_out(program: PairedProgram) -> PairedProgram:
    answers = [rows_of("\n".join(line.python)) for line in program.lines]
    if not any(rows and looks_back(rows) for rows in answers):
        return program
    if None in answers:
        raise BrokenPairError("each statement must stand on one row")
    placed = spelt_out([rows or () for rows in answers])
    lines = (
        replace(line, python=tuple(str(each.row) for each in placed if each.line == at))
        for at, line in enumerate(program.lines)
    )
    return replace(program, lines=tuple(lines))


def _run(tree: ast.Module, steps: dict[str, int], names: dict[str, Any]) -> None:
    codes = [compile(ast.Module([node], []), "<pair>", "exec") for node in tree.body]
    taken = 0

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal taken
        taken += 1
        if taken > MOST_STEPS:
            raise BrokenPairError("it does not end")
        return count

    for node, code in zip(tree.body, codes, strict=True):
        if isinstance(node, ast.FunctionDef):
            exec(code, names)
    position, tracer = 0, sys.gettrace()
    sys.settrace(count)
    try:
        while position < len(codes):
            try:
                exec(codes[position], names)
                position += 1
            except _Jump as jump:
                if (step := str(jump.args[0])) not in steps:
                    raise BrokenPairError(f"no step {step} outside a block") from None
                position = steps[step]
            except _Stop:
                break
    finally:
        sys.settrace(tracer)


def _steps(program: PairedProgram, tree: ast.Module) -> dict[str, int]:
    """For each step's number, the top-level statement at which it starts."""
    steps: dict[str, int] = {}
    row = 1
    for line in program.lines:
        inside = any(node.lineno < row <= (node.end_lineno or 0) for node in tree.body)
        if (number := step_number(line.text)) and not inside:
            steps.setdefault(number, sum(node.lineno < row for node in tree.body))
        row += len(line.python)
    return steps


def _names(tree: ast.Module, given: _Input, output: io.StringIO) -> dict[str, Any]:
    def goto(step: object) -> None:
        raise _Jump(step)

    def stop() -> None:
        raise _Stop

    library: dict[str, Any] = {"print": partial(print, file=output), "defaultdict": defaultdict}
    library |= {"goto": goto, "stop": stop, "vague": stop}
    for name in (FUNCTIONS | CONSTANTS) - library.keys():
        homes = (given, builtins, math, heapq, random.Random(0))
        library[name] = next(getattr(home, name) for home in homes if hasattr(home, name))
    return {"__builtins__": library} | _unset_variables(tree)


def _unset_variables(tree: ast.Module) -> dict[str, Any]:
    """Pseudocode may add to a total that it never set, or fill an array that it never made."""
    variables: dict[str, Any] = {}
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(value=ast.Subscript(value=ast.Name(id=name)), ctx=ast.Store()):
                variables[name] = defaultdict(lambda: defaultdict(int))
            case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
                variables.setdefault(name, defaultdict(int))
            case ast.Name(id=name, ctx=ast.Store()) if name not in FUNCTIONS | CONSTANTS:
                variables.setdefault(name, 0)
            case ast.AugAssign(target=ast.Name(id=name)):
                variables.setdefault(name, 0)
    return variables
