"""Groups the symbols that may hold the same array or string, and so must be laid out alike."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pseudocc.frozen import frozen
from pseudocc.semantics.model import Flow, Program, Step, Symbol
from pseudocc.semantics.names.overriding import is_real
from pseudocc.semantics.trees import bare
from pseudocc.syntax import tree as t


@frozen
class Access:
    """One use of a position. `depth` is 0 for `A[i]` and 1 for the `j` of `A[i][j]`."""

    step: Step
    place: t.Expression
    index: t.Expression
    depth: int
    in_string: bool


@dataclass(eq=False)
class Family:
    """Symbols that are assigned or passed to one another, with all their uses."""

    symbols: list[Symbol]
    accesses: list[Access] = field(default_factory=list)
    sources: list[Flow] = field(default_factory=list)
    """The assignments of a whole new value."""
    whole_uses: set[str] = field(default_factory=set)
    """What is done with it as a whole, other than passing it on: `length`, `each`, `print`..."""
    depths_used_whole: set[int] = field(default_factory=set)
    """1 if that is done with a row, as in `for v in adj[u]`, and so on."""

    @property
    def shapes(self) -> list[tuple[t.Dimension, ...]]:
        """The dimensions of each line that declares or makes it."""
        made = [f.value.type.dimensions for f in self.sources if isinstance(f.value, t.New)]
        return [s.dimensions for s in self.symbols if s.dimensions] + made


def depth_of(expression: t.Expression) -> int:
    expression = bare(expression)
    return 1 + depth_of(expression.base) if isinstance(expression, t.Index) else 0


def find_families(program: Program) -> list[Family]:
    """The families of all the containers and strings."""
    family_of = {
        symbol: Family([symbol])
        for symbol in program.symbols
        if symbol.type.is_container or symbol.type.kind == "string"
    }
    if not family_of:
        return []
    fresh: list[tuple[Symbol, Flow]] = []
    for flow in (each for whole in program.flows for each in _through_tuples(program, whole)):
        target = program.target_of(flow)
        source = program.source_of(flow)
        if target not in family_of or not isinstance(flow.target, t.Name | t.Member):
            continue
        if not is_real(program, flow):
            continue
        if source in family_of and source.type.depth == target.type.depth:
            both = family_of[source], family_of[target]
            small, large = sorted(both, key=lambda family: len(family.symbols))
            if small is not large:
                large.symbols += small.symbols
                family_of.update(dict.fromkeys(small.symbols, large))
        else:
            fresh.append((target, flow))
    for target, flow in fresh:
        family_of[target].sources.append(flow)
    for step in program.steps:
        for place, base, index in _positions(step):
            if (symbol := program.root(step.routine, base)) in family_of:
                in_string = program.type_of(step.routine, base).kind == "string"
                access = Access(step, place, index, depth_of(base), in_string)
                family_of[symbol].accesses.append(access)
    for symbol, depth, use in _whole_uses(program):
        if symbol in family_of and not depth:
            family_of[symbol].whole_uses.add(use)
        elif symbol in family_of and depth < symbol.type.depth:
            family_of[symbol].depths_used_whole.add(depth)
    return list(dict.fromkeys(family_of.values()))


def _through_tuples(program: Program, flow: Flow) -> Iterator[Flow]:
    """In `a, b = f()`, each name gets its part of whatever `f` returns."""
    match flow.value:
        case t.Builtin("unpacked", (t.Call(name), t.Number(place))) if name in program.functions:
            for step in program.functions[name].steps:
                whole = step.action.value if isinstance(step.action, t.Return) else None
                parts = whole.arguments if isinstance(whole, t.Builtin) else ()
                yield from (replace(flow, step=step, value=x) for x in parts[int(place) :][:1])
        case _:
            yield flow


def _whole_uses(program: Program) -> Iterator[tuple[Symbol, int, str]]:
    for step, node in program.nodes():
        match node:
            case t.Builtin(name, arguments):
                operands = arguments if name == "pair" else arguments[:1]
            case t.ForEach(_, collection):
                name, operands = "each", (collection,)
            case t.Print(items):
                name, operands = "print", items
            case t.Read(targets):
                name, operands = "read", targets
            case t.Binary(name, left, right) | t.Assign(left, right, name) if name:
                operands = (left, right)
            case _:
                continue
        for operand in operands:
            is_plain = isinstance(operand, t.Name | t.Member | t.Index | t.Call)
            if is_plain and (symbol := program.root(step.routine, operand)):
                yield symbol, depth_of(operand), name


def _positions(step: Step) -> Iterator[tuple[t.Expression, t.Expression, t.Expression]]:
    for node in step.nodes:
        match node:
            case t.Index(base, index):
                yield node, base, index
            case t.Builtin("slice" | "substring" | "insert" | "remove_at", (base, index, *_)):
                yield node, base, index
