"""The lines of a C++ programmer's English on which the model may overrule the grammar."""

import re

from pseudocc.ir import nodes as ir
from pseudocc.ir.scope import Scope
from pseudocc.propose.candidate import Candidate
from pseudocc.semantics.model import Program
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement
from pseudocc.targets.cpp.program import spell_line
from pseudocc.targets.cpp.text.library import is_library
from pseudocc.targets.cpp.text.tokens import names_in

_STRAINED = 9
_MESSAGE = re.compile(r"[A-Z\d]\w*( \w+){1,3}")
_ENGLISH = re.compile(r"\b(and|if|else|times|to|then|with|in|on)\b")


def overrules(best: Candidate, statement: Statement, scope: Scope) -> bool:
    """Not if it only adds a variable to the grammar's reading, nor if it loses one of its calls."""
    if best.origin == "grammar" or best.hoisted:
        return False
    if best.line.has(ir.Native, ir.Opaque):  # No type check has vouched for it.
        return False
    calls = {node.name for node in t.descend(statement.readings[0]) if isinstance(node, t.Call)}
    lost = calls.difference(names_in(spell_line(best.line.statements, scope)))
    return not any(name in scope or is_library(name) for name in lost)


def respelling(written: t.Action, guess: t.Action) -> tuple[str, str] | None:
    """The variable that a guess takes for a slip, and the one that it puts in its place."""
    old, new = ({name.text for name in t.all_in(each, t.Name)} for each in (written, guess))
    return ((old - new).pop(), (new - old).pop()) if len(old - new) == len(new - old) == 1 else None


def strained_lines(program: Program) -> list[Statement]:
    """Those that the grammar read only by its rarest rules."""
    costly = (s for s in program.readings if s.readings and s.strain >= _STRAINED)
    return [s for s in costly if not prints_message(s)]


def prints_message(statement: Statement) -> bool:
    """As `print No solution` does. The model cannot copy words that it knows as English."""
    match statement.readings[:1]:
        case (t.Print((t.Text(words, ""),)),):
            return bool(_MESSAGE.fullmatch(words)) and not _ENGLISH.search(words)
    return False


def stray_lines(program: Program) -> list[Statement]:
    """Those that change a variable which nothing declares or looks at.

    It is likelier a word of English, as in `sort elements from a to b`, or a slip.
    """
    found: list[Statement] = []
    for routine in program.routines:
        for name, symbol in routine.symbols.items():
            roles: dict[Statement, set[str]] = {}
            for step in () if symbol.declared else program.steps_about(name):
                own = (role for mentioned, role in step.mentions if mentioned == name)
                roles.setdefault(step.statement, set()).update(own)
            if all(each & {"set", "change"} and "loop" not in each for each in roles.values()):
                found += (s for s in roles if s.body is None and name not in program.unread_words)
    return found
