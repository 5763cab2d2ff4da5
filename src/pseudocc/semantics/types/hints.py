"""What suggests a type where nothing proves one: names, prompts and operators."""

import re
from itertools import pairwise

from pseudocc.ir import types as d
from pseudocc.semantics.model import Program, Step, Symbol
from pseudocc.semantics.trees import children, is_builtin
from pseudocc.semantics.types.evidence import Evidence
from pseudocc.semantics.types.lattice import NUMERIC, sequence_of
from pseudocc.syntax import tree as t

_TEXT_WORDS = frozenset(
    """address city colour color command country email firstname forename greeting
    lastname letter line message name names password phrase reply response sentence str string
    surname text title town username word words""".split()
)
_REAL_WORDS = frozenset(
    """average celsius cost fahrenheit height interest price prices radius rate salary temperature
    temperatures wage weight""".split()
)
_LIST_WORDS = frozenset("arr array data items list numbers nums scores marks values".split())
_COUNT_WORDS = frozenset("age count id index length many num number size total".split())
_ADDING, _ORDERING = ("+", "&"), ("<", "<=", ">", ">=")
_GOING_BY_ORDER = "min max sort sort_descending sorted lower_bound upper_bound distinct".split()


def follow_hints(
    program: Program, evidence: Evidence, inputs: list[Symbol], read_whole: set[Symbol]
) -> set[Symbol]:
    """The strongest first. Gives the inputs whose type is still a mere guess."""
    _follow_members(program, evidence)
    _tell_strings_from_lists(program, evidence, read_whole)
    _follow_names(program, evidence)
    _follow_files(program, evidence)
    _follow_operators(program, evidence, _ADDING, joining=False)
    unfounded = _follow_orderings(program, evidence)
    _follow_operators(program, evidence, _ADDING, joining=True)
    unfounded |= {s for s in inputs if s.type.innermost.kind == "unknown" and not s.marks}
    return unfounded - _lengths_of_lists(program)


def _words(text: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text)}


def _names_one_text(symbol: Symbol) -> bool:
    return bool(_words(symbol.name) & _TEXT_WORDS) and not symbol.name.endswith("s")


def _tell_strings_from_lists(program: Program, evidence: Evidence, read_whole: set[Symbol]) -> None:
    for symbol in program.symbols:
        type_ = symbol.type
        if type_.kind == "char" and symbol in read_whole and not type_.fixed:
            if _is_compared_with_string(program, symbol):
                evidence.replace(symbol, d.STRING)
        elif type_.kind == "list" and symbol in read_whole and not symbol.declared:
            is_word = not type_.element.is_number and _names_one_text(symbol)
            if type_.element.kind == "char" or is_word:
                evidence.replace(symbol, d.STRING)  # Appending does not make a word a list.
        elif type_.kind == "sequence" and symbol in read_whole and _is_number(program, symbol):
            evidence.replace(symbol, d.DataType("long", fixed=True))  # "the length of n"
        elif type_.kind == "sequence" and symbol.is_input and not type_.parts[0].is_text:
            element, words = type_.element, _words(symbol.name)
            if symbol in read_whole:
                listed = element.is_number or element.is_container or words & _LIST_WORDS
                is_string = _names_one_text(symbol) or not listed
            elif symbol.passing:
                is_string = element.kind == "char" or bool(words & (_TEXT_WORDS | {"s"}))
            else:  # Read row by row, and then indexed: the rows are strings.
                is_string = False
                if element.kind == "sequence" and _rows_are_read(program, symbol):
                    evidence.replace(symbol, sequence_of(d.STRING, type_.parts[0]))
            if is_string:
                evidence.replace(symbol, d.STRING)
            elif symbol in read_whole:
                message = f"`{symbol.name}` is read as a list of all the values on one line"
                hint = "To read a given number of them, read each element in a loop."
                program.report("warning", message, symbol.span, hint)
    evidence.settle()


def _is_compared_with_string(program: Program, symbol: Symbol) -> bool:
    return program.dialect.single_quotes == "string" or any(
        isinstance(node, t.Text) and node.quote != "'"
        for step in program.steps_about(symbol.name)
        if not isinstance(step.action, t.Print | t.Read)
        for node in (*step.nodes, *_case_values(step))
    )


def _case_values(step: Step) -> list[t.Expression]:
    cases = (step.statement.body or ()) if isinstance(step.action, t.Switch) else ()
    return [v for case in cases for r in case.readings[:1] for v in getattr(r, "values", ())]


def _is_number(program: Program, symbol: Symbol) -> bool:
    """Whether arithmetic is done on it as a whole, or on each of its digits."""
    loops = (step.action for step in program.steps_about(symbol.name))
    by_digit = any(isinstance(x, t.ForEach) and "digit" in x.variable.lower() for x in loops)
    is_plural = symbol.name.lower().endswith("s")
    return (by_digit and symbol.type.element.is_number and not is_plural) or any(
        isinstance(node, t.Binary)
        and node.operator in ("-", "*", "/", "mod", "div")
        and t.Name(symbol.name) in (node.left, node.right)
        for _, node in program.nodes(symbol.name)
    )


def _rows_are_read(program: Program, symbol: Symbol) -> bool:
    return any(
        isinstance(target, t.Index) and target.base == t.Name(symbol.name)
        for step in program.steps_about(symbol.name)
        if isinstance(step.action, t.Read)
        for target in step.action.targets
    )


def _prompts(program: Program) -> dict[Symbol | None, str]:
    """The question that is asked before each variable is read."""
    found: dict[Symbol | None, str] = {}
    for before, step in pairwise(program.steps[:1] + program.steps):
        if isinstance(step.action, t.Read) and len(step.action.targets) == 1:
            asking = step.nodes + (before.nodes if isinstance(before.action, t.Print) else ())
            text = " ".join(node.value for node in asking if isinstance(node, t.Text))
            found.setdefault(program.root(step.routine, step.action.targets[0]), text)
    return found


def _follow_names(program: Program, evidence: Evidence) -> None:
    """A `name` is text and a `price` is real, unless anything firmer says otherwise."""
    prompts = _prompts(program)
    for symbol in program.symbols:
        words = _words(f"{symbol.name} {prompts.get(symbol, '')}")
        unknown = symbol.type.innermost.kind == "unknown" and "counted" not in symbol.marks
        if unknown and words & _TEXT_WORDS and not words & _COUNT_WORDS:
            evidence.raise_to(symbol, symbol.type.with_innermost(d.STRING))
        elif symbol.is_input and words & _REAL_WORDS and not words & (_COUNT_WORDS - {"total"}):
            symbol.marks.add("fractional")
    evidence.settle()


def _follow_members(program: Program, evidence: Evidence) -> None:
    """What nothing else gives a type is of the one class that brings in the member it has."""
    for step, node in program.nodes() if program.classes else ():
        match node:
            case t.Member(owner, name, None):
                found = [x for x in program.classes.values() if name in x.fields]
            case t.Call(name, (owner, *_)) if name.startswith("."):
                found = [x for x in program.classes.values() if name[1:] in x.methods]
            case _:
                continue
        symbol = program.root(step.routine, owner)
        is_one_family = found and all(found[0] in each.lineage for each in found)
        if is_one_family and not (symbol and symbol.is_input):
            evidence.suggest(step.routine, owner, found[0].type)
            evidence.settle()


def _follow_files(program: Program, evidence: Evidence) -> None:
    """What is read from a file is text, unless it is used as a number."""
    for flow in program.flows:
        parts = children(flow.value) if is_builtin(flow.value, "unpacked") else (flow.value,)
        if not any(is_builtin(part, "file_value", "file_values") for part in parts):
            continue
        read = evidence.typing[flow.into].of(flow.target)
        if (symbol := program.target_of(flow)) and not read.fixed:
            if read.kind == "sequence" and isinstance(flow.target, t.Name):
                evidence.raise_to(symbol, d.STRING)
            elif read.kind in ("unknown", "numeric", "char"):
                symbol.marks.update(["line"] * (read.kind == "unknown"))
                found = d.NUMBER if read.kind == "numeric" else d.STRING
                evidence.raise_to(symbol, symbol.type.with_innermost(found))
    evidence.settle()


def _follow_operators(
    program: Program, evidence: Evidence, signs: tuple[str, ...], joining: bool
) -> None:
    """What is ordered or added is likely a number; what is only joined to text is a string."""
    for step, node in program.nodes():
        routine, typing = step.routine, evidence.typing[step.routine]
        if not (isinstance(node, t.Binary | t.Assign) and node.operator in signs):
            continue
        if isinstance(node, t.Assign):
            node = t.Binary(node.operator, node.target, node.value)
        left, right = typing.of(node.left), typing.of(node.right)
        if typing.appends(node, left) or typing.joins(node, left, right) != joining:
            continue
        for side in (node.left, node.right):
            symbol = program.root(routine, side)
            if typing.of(side).kind == "unknown":
                is_text = joining and not (symbol and symbol.marks)
                evidence.suggest(routine, side, d.STRING if is_text else NUMERIC)
    evidence.settle()


def _follow_orderings(program: Program, evidence: Evidence) -> set[Symbol]:
    """What is only compared may be kept `as typed`. Gives the inputs whose type is a mere guess."""
    unknown = [s for s in program.symbols if s.type.innermost.kind == "unknown"]
    _follow_operators(program, evidence, _ORDERING, joining=False)
    ordered = [s for s in unknown if s.type.innermost.kind == "numeric"]
    inputs = {s for s in ordered if s.is_input and not s.passing}
    if not inputs or program.dialect.compared_inputs == "numbers":
        return set()
    prompts, of_numbers = _prompts(program), _COUNT_WORDS | _LIST_WORDS
    numbers = {s for s in inputs if s.marks or _words(f"{s.name} {prompts.get(s)}") & of_numbers}
    is_sorted = any(
        isinstance(node, t.Builtin)
        and node.name in _GOING_BY_ORDER
        and any(program.root(step.routine, each) in ordered for each in node.arguments)
        for step, node in program.nodes()
    )
    if numbers or is_sorted:
        return inputs - numbers
    for symbol in ordered:
        symbol.marks.add("as typed")
        evidence.replace(symbol, symbol.type.with_innermost(d.STRING))
    return set()


def _lengths_of_lists(program: Program) -> set[Symbol]:
    """What is read just before a list, and serves nothing else, says how long that is."""
    reads = (step for step in program.steps if isinstance(step.action, t.Read))
    inputs = [program.root(x.routine, y) for x in reads for y in getattr(x.action, "targets", ())]
    return {
        first
        for first, second in pairwise(inputs)
        if first and second and second.type.is_container and not first.type.is_container
        if len(program.steps_about(first.name)) == 1
    }
