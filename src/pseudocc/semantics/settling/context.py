"""The state of settling one reading under one set of answers."""

import re

from pseudocc.ir.scope import Scope
from pseudocc.ir.types import DataType
from pseudocc.semantics.choices import Chooser
from pseudocc.semantics.lowering.expressions import Lowerer
from pseudocc.semantics.model import Program, Symbol
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement

_SAYS_WORD = re.compile(r"(?<![a-zA-Z])(?i:(word|token)s?)(?![a-z])|[a-z](Word|Token)")
_QUOTED = re.compile(r'"[^"]*"')


class UnsettledError(Exception):
    """A reading has no meaning here."""


class Context:
    """Types come from lowering what has been settled already."""

    def __init__(
        self, program: Program, statement: Statement, scope: Scope, chooser: Chooser, prompts: bool
    ) -> None:
        self.program = program
        self.dialect = program.dialect
        self.statement = statement
        self.prompts = prompts
        self.lowerer = Lowerer(program, statement, scope)
        self.routine = self.lowerer.routine
        self.doubts = 0
        """How many things make the reading unlikely, although they don't rule it out."""
        self.is_informed = False
        """Whether other lines settled something, which a model of one line cannot know."""
        self._chooser = chooser
        self._fresh: set[str] = set()

    def choose(self, about: str, usual: str, **others: float) -> str:
        """One of a line's own choices. Each other option is given with its cost."""
        options = {usual: 0.0} | {name.replace("_", " "): cost for name, cost in others.items()}
        return self._chooser.choose(about, self.statement.span, about, options)

    def choose_between(self, about: str, first: str, second: str, cost: float, swap: bool) -> str:
        usual, other = (second, first) if swap else (first, second)
        return self.choose(about, usual, **{other: cost})

    def choose_by_evidence(
        self, about: str, first: str, second: str, cost: float, shown: bool
    ) -> str:
        """The second is the usual one if the rest of the program has `shown` that it is meant."""
        self.is_informed |= shown
        return self.choose_between(about, first, second, cost, shown)

    @property
    def scope(self) -> Scope:
        return self.lowerer.scope

    def type(self, settled: t.Expression) -> DataType:
        return self.lowerer.type_of(settled)

    def sees(self, name: str) -> bool:
        return self.lowerer.find(name) is not None

    def known(self, place: t.Expression) -> Symbol | None:
        return self.program.root(self.routine, place)

    def reads_words(self) -> bool:
        """Whether a string that this line reads ends at a space."""
        units = self.dialect.string_inputs
        says_so = units[1:] and _SAYS_WORD.search(_QUOTED.sub("", self.statement.text))
        return bool(says_so) or units[0] == "word"

    def fresh(self, *names: str) -> str:
        """A name for a variable of our own."""
        program = self.program
        numbered = (f"{names[0]}{number}" for number in range(2, 10**6))
        taken = (self.scope, program.names, program.functions, self._fresh)
        name = next(n for each in (names, numbered) for n in each if not any(n in x for x in taken))
        self._fresh.add(name)
        return name
