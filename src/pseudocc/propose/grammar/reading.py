"""Input as C++."""

from pseudocc.analyse import datatypes as d
from pseudocc.analyse.datatypes import DataType
from pseudocc.analyse.shapes import extent
from pseudocc.propose.grammar import code as c
from pseudocc.propose.grammar.assignments import place
from pseudocc.propose.grammar.code import Code, UnwritableError
from pseudocc.propose.grammar.printing import output
from pseudocc.propose.grammar.writer import Writer
from pseudocc.pseudocode import tree as t


def prompt(w: Writer, text: t.Expression | None) -> list[str]:
    if text is None or text == t.Text("") or not w.prompts:
        return []
    return [output(w, t.Print((text,), newline=True))]


def read(w: Writer, action: t.Read) -> str:
    statements = prompt(w, action.prompt)
    words: list[str] = []

    def flush() -> None:
        if words:
            statements.append(f"cin >> {' >> '.join(words)};")
            if w.conventions.reads_empty_lines:
                statements.append("cin.ignore();")
            words.clear()

    for target in action.targets:
        special = _special(w, target, action.whole_line)
        if special:
            flush()
            statements.append(special)
        else:
            words.append(place(w, target).at(c.SUM))
    flush()
    if not statements:
        raise UnwritableError
    return " ".join(statements)


def _special(w: Writer, target: t.Expression, whole_line: bool) -> str | None:
    """The statement for a target that `>>` does not serve."""
    if isinstance(target, t.Builtin) and target.name == "leading":
        items, count = (w.code(argument) for argument in target.arguments)
        i = w.fresh("i", "j", "k")
        first, sign = ("1", "<=") if w.like_cpp and w.fork("from one", -1.5) else ("0", "<")
        head = f"for (int {i} = {first}; {i} {sign} {count.at(c.SHIFT)}; {i}++)"
        return f"{head} cin >> {items.text}[{i}];"
    type_ = w.type(target)
    if type_.kind == "string":
        # `input name and mark` is English for values that share a line.
        shares_line = " and " in w.statement.text.partition('"')[0] and not w.like_cpp
        by_line = whole_line or (w.program.style.reads_lines and not shares_line)
        return (
            f"{_line(w, target).text};" if by_line != bool(w.fork("line or word", -4.0)) else None
        )
    if type_.kind == "array" and type_.element.kind == "char":
        where = w.code(target).text
        return f"cin.getline({where}, sizeof({where}));" if whole_line else None
    if type_.kind == "char" and w.like_cpp and w.fork("any character", -2.0):
        return f"{place(w, target).text} = getchar();"
    if isinstance(target, t.Binary) and w.type(target.left).kind == "array":
        return f"cin >> {w.code(target).text};"  # `read s + 1`
    if type_.kind == "boolean" and not w.like_cpp:
        return f"{place(w, target).text} = {w.helper('read_truth')}();"
    if not type_.is_container:
        return None
    w.faults += w.like_cpp and type_.kind == "array"
    if type_.kind == "list" and not _has_size(w, target):
        return f"{w.helper('read_list')}({place(w, target).text});"
    item = w.fresh("item", "value")
    w.declare(item, type_.element)
    inner = _special(w, t.Name(item), False) if type_.depth == 1 else None
    if type_.depth == 2:
        cell = w.fresh("cell")
        inner = f"for (auto& {cell} : {item}) cin >> {cell};"
    return f"for (auto& {item} : {place(w, target).text}) {inner or f'cin >> {item};'}"


def _has_size(w: Writer, target: t.Expression) -> bool:
    symbol = w.symbol(target)
    if symbol is None or symbol.passing or any(map(extent, symbol.dimensions)):
        return True
    return any(
        isinstance(node, t.New) and any(map(extent, node.type.dimensions))
        for step in w.program.steps_about(symbol.name)
        for node in step.nodes
    )


def _line(w: Writer, target: t.Expression) -> Code:
    """After `>>` the end of that line is still to come, and must not count as an empty one."""
    skips = w.conventions.reads_words and not w.conventions.reads_empty_lines
    if w.like_cpp and w.fork("rest of the line", -1.5):
        skips = not skips
    return c.call("getline", "cin >> ws" if skips else "cin", place(w, target))


def input_test(w: Writer, name: str, targets: tuple[t.Expression, ...]) -> Code:
    """A read that is true if it worked."""
    if name == "more_input":
        return Code("(cin >> ws).good()")
    if not targets:
        raise UnwritableError
    by_line = w.program.style.reads_lines and w.type(targets[0]).kind == "string"
    if len(targets) == 1 and (name == "read_line" or by_line):
        return _line(w, targets[0])
    return Code(f"cin >> {' >> '.join(place(w, target).at(c.SUM) for target in targets)}", c.SHIFT)


def input_value(w: Writer, node: t.Builtin, wanted: DataType) -> Code:
    """The next value of the input, inside an expression."""
    if wanted.kind == "string" and w.program.style.reads_lines:
        code = c.call(w.helper("read_line"))
    elif wanted.is_container:
        raise UnwritableError
    else:
        code = c.call(f"{w.helper('read_value')}<{w.spell(d.settled(wanted))}>")
    shown = prompt(w, node.arguments[0] if node.arguments else None)
    return Code(f"({shown[0].removesuffix(';')}, {code.text})") if shown else code
