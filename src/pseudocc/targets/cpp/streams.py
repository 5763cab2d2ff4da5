"""Input and output as C++."""

from collections.abc import Iterator
from itertools import pairwise

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import constant
from pseudocc.ir.effects import EffectFinder
from pseudocc.ir.walking import has, walk
from pseudocc.targets.cpp import code as c
from pseudocc.targets.cpp.expressions import Speller

UNSYNCHRONISED = ("ios::sync_with_stdio(false);", "cin.tie(nullptr);")


def volume_of(program: ir.Program) -> set[str]:
    """Which of `reads` and `writes` a batch program does as often as its input says.

    One that prints just before it reads is talking to someone, and C's functions share a buffer
    with nothing else.
    """
    if not program.may_be_batch:
        return set()
    for node in walk(program.statements):
        if ir.is_op(node, "prompted", "start_checks") or isinstance(node, ir.Native | ir.Opaque):
            return set()
        steps = [each for each in getattr(node, "body", None) or () if type(each) is not ir.Declare]
        for before, after in pairwise(steps):
            if isinstance(before, ir.Print) and _starts_by_reading(after):
                return set()
    counted = filter(_is_counted_by_input, walk(program.statements))
    return EffectFinder(program.functions.values()).of(counted).outside & {"reads", "writes"}


def _starts_by_reading(node: ir.Statement) -> bool:
    body = getattr(node, "body", None)
    own = [body[0]] if body and isinstance(node, ir.For) else [] if body else [node]
    return "reads" in EffectFinder().of(own).outside


def _is_counted_by_input(node: ir.Node) -> bool:
    if isinstance(node, ir.For):
        return constant(node.start) is None or constant(node.stop) is None
    return isinstance(node, ir.While) and has([node.condition], ir.Store)


def output(s: Speller, items: tuple[ir.Expression, ...]) -> str:
    pieces = [piece for item in items for piece in _pieces(s, item)]
    if s.prints_short_reals and s.names.ours("fixed") in pieces:
        ends_line = pieces[-1] in ("endl", r"'\n'")
        pieces.insert(len(pieces) - ends_line, "defaultfloat << setprecision(6)")
    return f"cout << {' << '.join(pieces)};" if pieces else ""


def _pieces(s: Speller, item: ir.Expression) -> Iterator[str]:
    """A stream makes most values into text by itself."""
    match item:
        case ir.Literal(_, str(text)) if item.type.is_text:
            yield from [c.quoted(text.removesuffix("\n"))] * bool(text.removesuffix("\n"))
            yield from ["endl" if s.flushes else r"'\n'"] * text.endswith("\n")
        case ir.Op(_, "concatenate", parts):
            yield from (piece for part in parts for piece in _pieces(s, part))
        case ir.Op(_, "fixed", (value, places)):
            yield from (s.names.ours("fixed"), f"setprecision({s.code(places).text})")
            yield s.typed(value).at(c.SUM)
        case ir.Op(_, "short_real", (value,)):
            yield s.typed(value).at(c.SUM)
        case ir.Op(_, "truth_text", (test, yes, no)):
            yield s.code(ir.Conditional(d.STRING, test, yes, no)).at(c.SUM)
        case ir.Convert(_, value):
            if isinstance(value, ir.Convert) and value.operand.type.kind == "size":
                value = value if value.is_written else value.operand
            code = s.code(value)
            yield (s.typed(value) if "char" in (code.kind, value.type.kind) else code).at(c.SUM)
        case _:
            yield s.code(item).at(c.SUM)


def reads_line_after_value(program: ir.Program) -> bool:
    """Not if main reads all its lines first, with no way back to them."""
    main = program.functions.get("main")
    parts = [(each,) for each in main.body] if main else []
    others = tuple(each for each in program.statements if each is not main)
    units = [{_unit(node, program) for node in walk(part)} - {""} for part in (others, *parts)]
    if not all(any(unit in each for each in units) for unit in ("line", "word")):
        return False
    first_value = next(at for at, each in enumerate(units) if "word" in each)
    is_in_order = not units[0] and not any("goto" in each for each in units)
    return not is_in_order or any("line" in each for each in units[first_value:])


def _unit(node: ir.Node, program: ir.Program) -> str:
    match node:
        case ir.Read(_, unit):
            return unit
        case ir.Jump("goto"):
            return "goto"
        case ir.Op(_, "input_line"):
            return "line"
        case ir.Op(_, "read_line") if program.counts_letters:
            return "line"
    return "word" if ir.is_op(node, "input", "read") else ""


def input_(s: Speller, read: ir.Read) -> list[str]:
    """One or more statements."""
    statements: list[str] = []
    for target in read.targets:
        statement = _one(s, read, s.code(target).at(c.SUM), target.type)
        if statements and statement.startswith("cin >>") and statements[-1].startswith("cin >>"):
            ending = f" >> {s.names.routine('line_end')}"
            statement = statements.pop().removesuffix(";").removesuffix(ending) + statement[3:]
        statements.append(statement)
    return statements


def _one(s: Speller, read: ir.Read, place: str, type_: d.DataType) -> str:
    if type_.is_container and type_.kind != "array":
        item = s.names.fresh("item")
        return f"for (auto& {item} : {place}) {_one(s, read, item, type_.element)}"
    if read.unit == "word":
        ending = f" >> {s.names.routine('line_end')}" * s.takes_line_ends
        if s.reads_much and type_.kind == "number" and not ending:
            return f"{s.names.routine('read_number')}({place});"
        # Rows of several integers are a contest's; a learner's program keeps its plain `cin`.
        is_plain_integer = type_.kind == "long" and not type_.spelling
        if s.reads_much and is_plain_integer and read.targets[1:] and not ending:
            return f"{s.names.routine('read_integer')}({place});"
        if read.site is None or type_.is_native or type_.kind == "array":
            return f"cin >> {place}{ending};"
        return f"{s.names.routine('read_checked')}({place}, {read.site}){ending};"
    if type_.kind == "array":
        source = "(cin >> ws)" if read.unit == "next" else "cin"
        return f"{source}.getline({place}, sizeof({place}));"
    call = f"getline({'cin >> ws' if read.unit == 'next' else 'cin'}, {place})"
    if read.unit == "line":
        call = f"{s.names.routine('read_line')}({place})"
    if read.site is not None:
        call = f"{s.names.routine('received')}((bool){call}, {read.site})"
    return f"{call};"
