"""The state of lowering one line: what is in scope, and the faults so far."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pseudocc.dialects import Dialect
from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.scope import TOP_LEVEL, Scope
from pseudocc.ir.types import DataType
from pseudocc.semantics.arrays.families import depth_of
from pseudocc.semantics.model import Program, Symbol
from pseudocc.semantics.trees import ONE, ZERO
from pseudocc.semantics.types.lattice import declared_type
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement


class Fault(NamedTuple):
    """Why a line cannot stand: a name that is `undeclared` or `redeclared`, or what is wrong with
    a `type` or with its `form`."""

    kind: str
    subject: str = ""


class Context:
    """With a `dialect` of its own, the line is read apart from what the analysis found."""

    def __init__(
        self, program: Program, statement: Statement, scope: Scope, dialect: Dialect | None = None
    ) -> None:
        self.program = program
        self.statement = statement
        self.scope = scope
        self.dialect = dialect or program.dialect
        self.integer = d.INT if dialect else program.integer
        self.routine = program.routine_of.get(statement, program.top)
        self.faults: list[Fault] = []
        self.block: Scope | None = None
        """The scope of the lines that are indented under this one."""
        self._is_apart = dialect is not None

    def fault(self, kind: str, subject: str = "") -> None:
        self.faults.append(Fault(kind, subject))

    def find(self, name: str) -> ir.Symbol | None:
        """A function's own variable is not the top level's of the same name."""
        symbol = self.scope.symbol(name)
        if symbol and symbol.depth <= TOP_LEVEL and self.routine.header:
            known = self.routine.symbols.get(name)
            return None if known and not known.shared else symbol
        return symbol

    def known(self, name: str) -> Symbol | None:
        """What the analysis learnt of a variable."""
        return None if self._is_apart else self.routine.symbols.get(name)

    def marks_of(self, node: t.Expression) -> set[str]:
        symbol = None if self._is_apart else self.program.root(self.routine, node)
        return symbol.marks if symbol else set()

    def first_value(self, array: t.Expression) -> t.Expression | None:
        """What its elements start as, if the text does not say and that is not zero."""
        return t.Constant("null") if "unset" in self.marks_of(array) else None

    def free_name(self, name: str) -> str:
        """For a variable of our own."""
        while name in self.scope or name in self.program.names:
            name += "_"
        return name

    def declare(self, name: str, type_: DataType, *sizes: ir.Expression) -> ir.Symbol:
        if name in self.scope.names:
            self.fault("redeclared", name)
        is_ours = self.program.dialect.infers and name not in self.routine.symbols
        is_ours = is_ours and name not in re.findall(r"\w+", self.statement.text)
        symbol = ir.Symbol(name, type_, self.scope.depth, is_ours, sizes)
        self.scope = self.scope.declare([symbol])
        return symbol

    @contextlib.contextmanager
    def entering(self, function: ir.Symbol | None = None, loop: bool = False) -> Iterator[None]:
        outside, self.scope = self.scope, self.scope.enter(function, loop)
        try:
            yield
        finally:
            self.scope = outside

    def origin(self, collection: t.Expression, type_: DataType) -> t.Expression:
        """The index of the collection's first element."""
        symbol = None if self._is_apart else self.program.root(self.routine, collection)
        if symbol and (depth := depth_of(collection)) < len(symbol.bases):
            return symbol.bases[depth]
        bases = self.dialect.string_bases if type_.is_text else self.dialect.array_bases
        return ONE if bases == (1,) else ZERO

    def written_type(self, written: t.Type | None) -> DataType:
        """Parts of it may be undecided."""
        type_ = declared_type(written, self.integer)
        if written and written.spelling == "c":
            return _as_c_array(type_, len(written.dimensions) or 1)
        return type_

    def concrete(self, type_: DataType) -> DataType:
        """The type as the IR has it, with defaults for what is undecided."""
        if type_.kind in ("unknown", "numeric"):
            return self.integer
        if type_.kind == "record":
            return self._named_type(type_.spelling)
        if not (type_.parts or type_.fixed):
            return type_
        parts = tuple(map(self.concrete, type_.parts))
        if type_.kind == "sequence":
            return d.list_of(parts[1])
        is_telling = type_.spelling in ("min", d.ONLY_INDEXED) or type_.refers
        keeps_spelling = self.dialect.knows_cpp or is_telling
        return DataType(type_.kind, parts, type_.spelling if keeps_spelling else "")

    def _named_type(self, name: str) -> DataType:
        if name in self.program.enumerations:
            return DataType("enumeration", (), name)
        if name in self.program.records:
            return DataType("record", (), name)
        if not self.dialect.knows_cpp or not (name in self.scope or name.endswith("stream")):
            self.fault("form", name)
        return DataType("native", (), name)


def _as_c_array(type_: DataType, dimensions: int) -> DataType:
    if not dimensions:
        return type_
    return replace(type_, kind="array", parts=(_as_c_array(type_.element, dimensions - 1),))
