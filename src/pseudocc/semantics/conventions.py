"""How a program as a whole prints."""

import re
from itertools import pairwise

from pseudocc.semantics.choices import in_order
from pseudocc.semantics.model import Program, Step
from pseudocc.semantics.trees import is_input
from pseudocc.semantics.types.rules import Typing
from pseudocc.syntax import tree as t


def find_conventions(program: Program) -> None:
    """Settles `digits`, `true` and `prompts`."""
    program.digits, program.true = _digits(program), _truth(program)
    program.prompts = frozenset(
        step.statement
        for step, after in pairwise(program.steps)
        if _is_message(step) and any(map(is_input, after.nodes)) and after.leads
        if program.parents[step.statement] is program.parents[after.statement]
    )


def _digits(program: Program) -> int:
    options = program.dialect.digits
    for step in program.steps if options[1:] else ():
        if isinstance(step.action, t.Print) and step.action.decimals is None:
            typing = Typing(program, step.routine)
            parts = (part for item in step.action.items for part in _joined(item))
            if any(typing.of(part).innermost.kind == "real" for part in parts):
                about = "the digits of a printed real"
                return int(program.chooser.choose("digits", step.span, about, in_order(*options)))
    return options[0]


def _joined(item: t.Expression) -> list[t.Expression]:
    if isinstance(item, t.Binary) and item.operator in ("+", "&"):
        return [*_joined(item.left), *_joined(item.right)]
    return [item]


def _is_message(step: Step) -> bool:
    items = step.action.items if isinstance(step.action, t.Print) and step.leads else ()
    return bool(items) and all(isinstance(item, t.Text) for item in items)


def _truth(program: Program) -> str:
    """The writer's own spelling of `true`, or else the dialect's."""
    for step in program.steps if program.dialect.true != "1" else ():
        has_truth = t.Constant("true") in step.nodes or t.Constant("false") in step.nodes
        if found := has_truth and re.search(r"(?i)(?<![\\\w])(true|false)\b", step.statement.text):
            return "TRUE" if found[0].isupper() else "True" if found[0].istitle() else "true"
    return program.dialect.true
