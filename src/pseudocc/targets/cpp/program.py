"""A whole program, or one line of it, as C++."""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from pseudocc.diagnostics import Span
from pseudocc.ir import nodes as ir
from pseudocc.ir.arranging import is_function
from pseudocc.ir.effects import EffectFinder
from pseudocc.ir.passes.signs import with_plain_division
from pseudocc.ir.walking import (
    all_in,
    called_in,
    changed,
    declared_by,
    has,
    has_jump,
    names_in,
    operations_in,
    types_in,
    walk,
)
from pseudocc.targets.cpp import classes, letters, routines, streams
from pseudocc.targets.cpp.declarations import Storage, enumeration, function_header, record
from pseudocc.targets.cpp.expressions import Speller
from pseudocc.targets.cpp.names import Names
from pseudocc.targets.cpp.statements import Writer
from pseudocc.targets.cpp.text import library
from pseudocc.targets.cpp.text.tokens import tokenize
from pseudocc.targets.listing import INDENT, Listing, Row, indented

_BLANK = Row("")
_USUAL_HEADERS = frozenset(
    "algorithm cctype climits cmath cstdio cstdlib cstring iomanip iostream string vector".split()
)
_CONTAINER_HEADERS = frozenset("deque map numeric queue set sstream stack".split())
_IMPLIED_HEADERS = frozenset("cstdint functional iterator utility".split())


def spell_line(statements: ir.Body, taken: Container[str] = ()) -> str:
    """Whole statements, or a header without its brace. `taken` are the names in scope."""
    rows = Writer(Speller(Names(taken))).rows(statements)
    return " ".join(filter(None, (row.code.strip() for row in rows)))


def routines_used_by(code: str, taken: Container[str] = ()) -> tuple[str, ...]:
    """The definitions that must come before a result of `spell_line`."""
    text = "\n".join(row.code for row in _routines(Names(taken), [Row(code)])).strip()
    return (text,) if text else ()


def spell(program: ir.Program) -> Listing:
    volume = streams.volume_of(program)
    program = with_plain_division(program)
    nodes = list(walk(program.statements))
    used, taken = operations_in(program.statements), names_in(program)
    taken.update([name.partition(".")[2] for name in taken if "." in name])
    outermost = [symbol for each in program.statements for symbol in declared_by(each)[:1]]
    is_wide = letters.counts_letters(program)
    speller = Speller(
        Names(taken, outermost, has_tables="start_tracing" not in used),
        EffectFinder(program.functions.values()),
        takes_line_ends=streams.reads_line_after_value(program),
        reads_much="reads" in volume and not is_wide,
        flushes=not volume,
        drops_returns=program.counts_letters,
        prints_short_reals="short_real" in used and not any(map(_is_manipulator, nodes)),
        has_constructors=classes.has_plain_constructors(program),
    )
    speller.names.checks_pointers = "start_checks" in used
    rows = _file_scope(speller, program, used)
    rows = [*_routines(speller.names, rows, is_wide), *rows]
    own = {symbol.name for symbol in outermost if symbol.type.kind == "function"}
    headers = library.headers_for([token for row in rows for token in tokenize(row.code)], own)
    if is_wide:
        headers += letters.FILE_HEADERS * ("fstream" in headers)
        rows = _with_setup([Row(letters.widened(code), span) for code, span in rows], letters.SETUP)
    elif speller.reads_much:
        rows = _with_setup(rows, *streams.UNSYNCHRONISED)
    preamble = _preamble([*headers, *letters.HEADERS * is_wide])
    return Listing(tuple(rows), "//", preamble, any(_is_verbatim(x, program) for x in nodes))


def _is_verbatim(node: ir.Node, program: ir.Program) -> bool:
    """Whether only a compiler knows what it does."""
    is_undefined = isinstance(node, ir.Call) and node.function.name not in program.functions
    is_native = isinstance(node, ir.Native | ir.Opaque) or any(x.is_native for x in types_in(node))
    return is_native or is_undefined


def _preamble(headers: Iterable[str]) -> tuple[str, ...]:
    includes = [f"#include <{header}>" for header in sorted(headers)]
    return (*includes, "using namespace std;") if includes else ()


def with_shared_headers(listings: Sequence[Listing], is_lean: bool = False) -> list[Listing]:
    """One list of headers for a batch, out of few: the judge precompiles each that it meets.

    Even precompiled, `cmath` adds a third to a small compile, so a lean list has it only if needed.
    """
    lines = " ".join(line for listing in listings for line in listing.preamble)
    needed = set(re.findall(r"<(\w+)>", lines)) - _IMPLIED_HEADERS
    containers = _CONTAINER_HEADERS if needed - _USUAL_HEADERS else frozenset()
    usual = _USUAL_HEADERS - {"cmath"} if is_lean else _USUAL_HEADERS
    shared = _preamble(needed | usual | containers)
    return [replace(listing, preamble=shared) for listing in listings]


def _is_manipulator(node: ir.Node) -> bool:
    return isinstance(node, ir.Native) and node.name in ("fixed", "setprecision", "precision")


def _file_scope(s: Speller, program: ir.Program, used: set[str]) -> list[Row]:
    writer, rows = Writer(s), [*map(Row, classes.announcements(s, program))]
    functions = [each for each in program.statements if is_function(each)]
    for node in program.statements:
        if isinstance(node, ir.Class):
            rows += [*classes.definition(s, node, program, "note" in used), _BLANK]
        elif isinstance(node, ir.Record):
            rows += [*record(s, node, "note" in used), _BLANK]
        elif isinstance(node, ir.Enumeration):
            head, *rest = enumeration(s, node, bool(used & {"member_name", "member_names", "note"}))
            rows += [Row(head, node.span), *map(Row, rest), _BLANK]
    others = (x for x in program.statements if not isinstance(x, ir.Record | ir.Enumeration))
    rows += writer.rows(tuple(each for each in others if not is_function(each)))
    early = [each for each in _called_early(functions) if "." not in each.symbol.name]
    for function in early:
        span = Span(function.span.line, part=function.span.part)
        rows.append(Row(f"{function_header(s, function)};", span))
    for node in functions:
        rows += [_BLANK] * (bool(rows) and rows[-1] != _BLANK)
        rows += _function(writer, node, with_defaults=node not in early)
    return rows


def _called_early(functions: list[ir.Statement]) -> list[ir.Function]:
    mentioned: set[str] = set()
    early = []
    for function in functions:
        if isinstance(function, ir.Function) and function.symbol.name in mentioned - {"main"}:
            early.append(function)
        mentioned |= called_in([function])
        mentioned.update(each.name for line in all_in([function], ir.Opaque) for each in line.uses)
    return early


def _function(outer: Writer, node: ir.Statement, with_defaults: bool) -> list[Row]:
    jumps = has_jump([node], "goto")
    writer = Writer(outer.speller, Storage.JUMPED_OVER if jumps else Storage.LOCAL, outer.constants)
    if not isinstance(node, ir.Function):
        return writer.rows((node,))
    node, inherited = classes.split_off_parent(outer.speller, node)
    is_main = node.symbol.name == "main"
    storage = Storage.ONCE if is_main else Storage.LOCAL
    # No jump passes over the declarations before the first jump or label.
    straight = takewhile(lambda each: not has([each], ir.Label, ir.Jump, ir.Opaque), node.body)
    start = tuple(straight) if jumps else node.body
    body = Writer(outer.speller, storage, outer.constants).rows(start)
    body += writer.rows(node.body[len(start) :])
    if is_main and not (node.body and isinstance(node.body[-1], ir.Return)):
        body.append(Row("return 0;"))
    header = function_header(outer.speller, changed(node, body=()), with_defaults)
    return [Row(f"{header}{inherited} {{", node.span), *indented(body), Row("}")]


def _routines(names: Names, rows: list[Row], is_wide: bool = False) -> list[Row]:
    renamed = {names.routine(name): name for name in routines.definitions()}
    tokens = {token for row in rows for token in tokenize(row.code)}
    found: list[Row] = []
    for name in routines.needed_by(renamed[token] for token in tokens & renamed.keys()):
        text = (is_wide and letters.ROUTINES.get(name)) or routines.definitions()[name]
        text = re.sub(r'"(?:[^"\\\n]|\\.)*"|\w+', lambda word: _own_name(names, word[0]), text)
        found += [*map(Row, text.splitlines()), _BLANK]
    return found


def _own_name(names: Names, word: str) -> str:
    return names.routine(word) if word in routines.definitions() else word


def _with_setup(rows: list[Row], *setup: str) -> list[Row]:
    start = next((at for at, row in enumerate(rows) if row.code.startswith("int main(")), None)
    if start is None:
        return rows
    return [*rows[: start + 1], *(Row(INDENT + each) for each in setup), *rows[start + 1 :]]
