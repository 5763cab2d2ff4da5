"""A whole program as Python."""

from dataclasses import replace
from itertools import groupby

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import constant
from pseudocc.ir.effects import EffectFinder, namesakes
from pseudocc.ir.passes.signs import with_plain_division
from pseudocc.ir.walking import all_in, changed, has_jump, names_in, operations_in, types_in, walk
from pseudocc.targets.listing import Listing, Row, UnspeakableError, text_of
from pseudocc.targets.python import classes, declarations, routines
from pseudocc.targets.python.copies import Sharing
from pseudocc.targets.python.expressions import Locals, Speller
from pseudocc.targets.python.first_uses import FirstUses
from pseudocc.targets.python.jumps import without_gotos
from pseudocc.targets.python.loops import LoopRewriter
from pseudocc.targets.python.names import Marked, Names
from pseudocc.targets.python.passing import boxed_in, with_values_returned
from pseudocc.targets.python.statements import Writer, suite
from pseudocc.targets.python.streams import reader_for

_BLANK = Row("")
_DEEP_CALLS = "sys.setrecursionlimit(10**6)  # Python allows only 1,000 calls within calls."
_BYTES = 'sys.{}.reconfigure(encoding="ascii", errors="surrogateescape")  # Text is bytes.'


def spell(program: ir.Program) -> Listing:
    """Raises UnspeakableError for the parts that only C++ has."""
    for node in walk(program.statements):
        _check_speakable(node)
        if isinstance(node, ir.Call) and node.function.name not in program.functions:
            raise UnspeakableError(f"a call of `{node.function.name}`, not defined,", node.span)
    program = with_values_returned(with_plain_division(program, rounds_down=True))
    file = _File(program)
    # The program's own names give way only to those of Python and of ours that it really uses.
    used = file.names_used(file.rows(Marked(file.scoped, (), file.is_script)))
    rows = file.rows(Names(file.scoped, used, file.is_script))
    definitions = routines.definitions(file.reader).items()
    parts = [[*map(Row, each.text.splitlines())] for name, each in definitions if name in used]
    imports = _imports(used)
    rows = _apart([*parts, rows])
    is_spaced = imports and rows and rows[0].code.startswith(("def ", "class ", "@"))
    return Listing((*[_BLANK] * bool(is_spaced), *rows), "#", imports)


def _check_speakable(node: ir.Node) -> None:
    if isinstance(node, ir.Opaque):
        raise UnspeakableError(f"the C++ `{node.code.strip()}`", node.span)
    if isinstance(node, ir.Native):
        raise UnspeakableError(f"C++'s `{node.name}`" if node.name else "this C++", node.span)
    for type_ in types_in(node):
        if type_.is_native:
            raise UnspeakableError(f"C++'s `{type_.spelling or type_.kind}`", node.span)
        if type_.kind in ("set", "map") and not _is_hashable(type_.member):
            raise UnspeakableError(f"looking up a {d.describe(type_.member)}", node.span)


def _is_hashable(type_: d.DataType) -> bool:
    return not type_.is_compound and all(map(_is_hashable, type_.parts))


def _imports(used: set[str]) -> tuple[str, ...]:
    lines = [line for name, line in routines.IMPORTS.items() if name in used]
    found = []
    for start, group in groupby(lines, key=lambda line: line.rpartition(" ")[0]):
        names = [line.rpartition(" ")[2] for line in group]
        together = [f"{start} {', '.join(names)}"]
        found += [f"import {name}" for name in names] if start == "import" else together
    return tuple(found)


def _apart(parts: list[list[Row]]) -> list[Row]:
    rows: list[Row] = []
    for part in filter(None, parts):
        rows += [*[_BLANK] * 2 * bool(rows), *part]
    return rows


class _File:
    """The program's own part of the file. Its main is the top level, unless it has to be called."""

    def __init__(self, program: ir.Program) -> None:
        self._effects = EffectFinder(program.functions.values())
        loops = LoopRewriter(program, self._effects, names_in(program))
        self.scoped = replace(program, statements=loops.body(program.statements))
        statements = tuple(
            changed(each, body=without_gotos(each.body, loops))
            if isinstance(each, ir.Function)
            else each
            for each in self.scoped.statements
        )
        self._program = replace(program, statements=statements)
        self._nodes = list(walk(statements))
        used = operations_in(statements)
        self._is_checked, self._is_traced = "start_checks" in used, "note" in used
        self._shared = [x for x in statements if isinstance(x, ir.Declare | ir.Remark)]
        self._calls = _calls_made(self._program)
        self._sharing = Sharing(self._program, self._effects)
        self._first_uses = FirstUses(self._effects.of([]).seen_by)
        self._boxed = boxed_in(self._program)
        self.reader = reader_for(self._nodes)
        self._copies_deeply = False
        main = program.functions.get("main")
        is_called = any("main" in names for names in self._calls.values())
        self.is_script = not (self._is_checked or is_called or (main and main.span.line))

    def names_used(self, rows: list[Row]) -> set[str]:
        try:
            compile(text := text_of(rows), "", "exec", dont_inherit=True)
        except (SyntaxError, RecursionError, MemoryError) as error:
            if isinstance(error, SyntaxError) and not error.msg.startswith("too many"):
                raise
            row = rows[min((getattr(error, "lineno", 0) or 1), len(rows)) - 1]
            raise UnspeakableError("anything nested this deeply", row.span) from error
        ours = {name for name in routines.names_used(text) if not name.startswith("user_")}
        used = routines.with_all_they_use(ours, self.reader)
        self._copies_deeply = bool(used & {"copy", "overwrite"})
        return used | {"mro"}

    def rows(self, names: Names) -> list[Row]:
        program, functions = self._program, dict(self._program.functions)
        s = Speller(
            program,
            names,
            self._effects,
            self._sharing,
            self._first_uses,
            self.reader,
            self._is_checked,
            not program.counts_letters and any(map(_counts_bytes, self._nodes)),
        )
        parts, is_traced = [[*map(Row, self._setup(s))]], self._is_traced
        for node in program.statements:
            if isinstance(node, ir.Enumeration):
                parts.append([*declarations.enumeration(s, node, is_traced)])
            elif isinstance(node, ir.Class):
                own = [functions.pop(x) for x in list(functions) if x.startswith(f"{node.name}.")]
                methods = {each.symbol.name: self._function(s, each) for each in own}
                parts.append(classes.definition(s, node, methods, is_traced, self._copies_deeply))
            elif isinstance(node, ir.Record):
                parts.append([*declarations.record(s, node, is_traced)])
        main = functions.pop("main", None)
        parts.append(self._variables(s, main))
        parts += [self._function(s, function) for function in functions.values()]
        if main and self.is_script:
            parts.append(self._body(s, main, is_top_level=True))
        elif main:
            parts += [self._function(s, main), [Row(self._start(main, names.of(main.symbol)))]]
        return _apart(parts)

    def _setup(self, s: Speller) -> list[str]:
        is_recursive = any(name in reached for name, reached in self._calls.items())
        lines = [_DEEP_CALLS] * (is_recursive and not self._is_checked)
        return lines + [_BYTES.format(stream) for stream in ("stdin", "stdout")] * s.counts_bytes

    def _start(self, main: ir.Function, name: str) -> str:
        if self._is_checked:
            return f"run_checked({name})"
        results = (node.value for node in all_in(main.body, ir.Return))
        has_status = any(value and constant(value) != 0 for value in results)
        return f"sys.exit({name}())" if has_status else f"{name}()"

    def _variables(self, s: Speller, main: ir.Function | None) -> list[Row]:
        rows = []
        s.locals = Locals(boxed=self._boxed["main"])
        for at, node in enumerate(self._shared):
            if not isinstance(node, ir.Declare):
                rows.append(Row("", node.span))
                continue
            later = (*self._shared[at + 1 :], *main.body) if main else None
            is_set = later is not None and s.first_uses.is_set_first(node.symbol, later)
            rows += [Row(text, node.span) for text in declarations.declaration(s, node, is_set)]
        return rows

    def _function(self, s: Speller, function: ir.Function) -> list[Row]:
        body = self._body(s, function)
        shared = (x.symbol for x in self._shared if isinstance(x, ir.Declare))
        assigned = [s.names.of(symbol) for symbol in shared if symbol in s.locals.assigned]
        opening = [Row(f"global {', '.join(assigned)}")] * bool(assigned)
        for parameter in function.parameters:
            if parameter.symbol in s.locals.boxed and (
                parameter.passing != "reference" or parameter.symbol.type.is_compound
            ):
                opening.append(Row("{0} = Ref({0})".format(s.names.of(parameter.symbol))))
        header = Row(declarations.function_header(s, function), function.span)
        return [header, *suite(opening + body)]

    def _body(self, s: Speller, function: ir.Function, is_top_level: bool = False) -> list[Row]:
        s.locals = Locals(self._sharing.kept_in(function), self._boxed[function.symbol.name])
        own = {node.symbol for node in all_in(function.body, ir.Declare)}
        changes = self._effects.of(function.body).changed
        own |= {x.symbol for x in function.parameters if x.passing == "value"} & changes
        body, last = function.body, function.body[-1:]
        if function.symbol.name == "main" and last and isinstance(last[0], ir.Return):
            is_idle = is_top_level and constant(last[0].value) == 0
            body = (*body[:-1], ir.Remark(span=last[0].span)) if is_idle else body
        original = self.scoped.functions[function.symbol.name].body
        declared = [isinstance(node, ir.Declare) for node in walk(original)]
        opening = next((at for at, x in enumerate(original) if not isinstance(x, ir.Declare)), 0)
        scopes_hold = not has_jump(original, "goto") or sum(declared) == opening
        return Writer(s, is_top_level, own, scopes_hold).rows(body)


def _calls_made(program: ir.Program) -> dict[str, set[str]]:
    """For each function, those that it may call, directly or through others."""
    functions = program.functions
    direct: dict[str, set[str]] = {name: set() for name in functions}
    for name, function in functions.items():
        for call in all_in(function.body, ir.Call):
            direct[name].update(namesakes(call.function.name, () if call.is_super else functions))
    for reached in direct.values():
        while more := {other for each in reached for other in direct[each]} - reached:
            reached |= more
    return direct


def _counts_bytes(node: ir.Node) -> bool:
    """Whether a letter of several bytes could make a difference."""
    if isinstance(node, ir.ForEach):
        return node.collection.type.kind == "string"
    if isinstance(node, ir.Op) and node.operands and node.operands[0].type.kind == "string":
        return node.name not in ("concatenate", "equal", "unequal")
    is_letter = isinstance(node, ir.Expression) and node.type.innermost.kind == "char"
    return is_letter and not isinstance(node, ir.Literal)
