"""How far variables reach, and what may change them."""

import ast
import copy
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import takewhile

from pseudocc.reader.answers import Row, Rows, nodes_in, set_names, used_names
from pseudocc.reader.subset import FUNCTIONS, LOOKS_BACK

_READS = ("read", "read_word", "read_line")
_Comprehension = ast.ListComp | ast.GeneratorExp | ast.SetComp | ast.DictComp


def body_of(rows: Rows, at: int) -> Rows:
    return tuple(takewhile(lambda row: row.depth > rows[at].depth, rows[at + 1 :]))


def headers_around(rows: Rows, at: int) -> Iterator[int]:
    """The innermost first."""
    for above in reversed(range(at)):
        if rows[above].depth < rows[at].depth:
            yield (at := above)


def loops_around(rows: Rows, at: int) -> list[int]:
    """The innermost first."""
    return [k for k in headers_around(rows, at) if rows[k].is_loop]


def may_change(rows: Rows, names: set[str]) -> bool:
    """A function of the program's own may change any."""
    for node in nodes_in(rows):
        match node:
            case ast.Name(name, ast.Store()) if name in names:
                return True
            case ast.Call(ast.Name(name)) if name not in FUNCTIONS | LOOKS_BACK:
                return True
            case (
                ast.Attribute(items)
                | ast.Subscript(items, _, ast.Store() | ast.Del())
                | ast.Call(ast.Name("heappush" | "heappop"), [items, *_])
            ) if names & used_names(ast.walk(items)):
                return True
    return False


def with_own_variables(rows: Rows, names: Collection[str]) -> Rows:
    """A comprehension becomes a loop, which must not overwrite a variable of the same name."""
    if not any(_clashes(each, names) for each in _comprehensions(rows)):
        return rows
    rows = tuple(replace(row, node=copy.deepcopy(row.node)) for row in rows)
    for each in _comprehensions(rows):
        clashes, outside = _clashes(each, names), list(ast.walk(each.generators[0].iter))
        for node in ast.walk(each):
            if isinstance(node, ast.Name) and node.id in clashes and node not in outside:
                node.id = f"each_{node.id}"
    return rows


def uses_spent_variable(rows: Rows, above: Rows) -> bool:
    """Whether they use the counter of a loop that has run to its end, or what each round read."""
    nodes = nodes_in(rows[:1])
    kept = [arg for node in nodes if _is_call_of("every", node) for arg in ast.walk(node)]
    wanted = used_names(n for n in nodes if n not in kept) - set(set_names(nodes_in(rows)))
    together = above + rows[:1]
    for at in reversed(range(len(above))):
        if names := wanted & above[at].sets:
            start = next(headers_around(above, at), None) if is_read(above[at]) else at
            if start is not None:
                body = body_of(together, start)
                if start + len(body) < len(above) and _leaves_nothing(above[start], body, names):
                    return True
            wanted -= names
    return False


def sums_up_open_loop(rows: Rows, above: Rows) -> bool:
    """Whether they fold the values of a loop that they stand in, which has not had them all."""
    together = above + rows
    for at, row in enumerate(rows, len(above)):
        for node in row.nodes:
            match node:
                case ast.Call(_, [ast.Call(ast.Name("every"), [ast.Name(name)])]):
                    setter = next((k for k in range(at)[::-1] if name in together[k].sets), at)
                    if {*loops_around(together, setter)[:1]} & {*loops_around(together, at)}:
                        return True
    return False


def loses_value(rows: Rows, above: Rows) -> bool:
    """Whether they read over a value that was just read, or start again what has been set."""
    together = above + rows
    for at, row in enumerate(rows, len(above)):
        if any(_is_call_of("initially", node) for node in row.nodes):
            if any(row.sets & each.sets and each.depth < row.depth for each in above):
                return True
        elif is_read(row):
            mentions = (
                e for e in together[at - 1 :: -1] if row.sets & (e.sets | used_names(e.nodes))
            )
            last = next(mentions, None) if at else None
            if (
                last
                and is_read(last)
                and last.depth == row.depth
                and (last in rows or not row.depth)
            ):
                return True
    return False


def _is_call_of(name: str, node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) == name


def is_read(row: Row) -> bool:
    """Into a plain variable, and not into an element or a total."""
    match row.node:
        case ast.Assign([ast.Name()], ast.Call(ast.Name(name))):
            return name in _READS
    return False


def _leaves_nothing(loop: Row, body: Rows, names: Collection[str]) -> bool:
    """A search leaves what it found. A loop that stops at a sentinel leaves only that."""
    exits = [body[at - 1].node for at, row in enumerate(body) if isinstance(row.node, ast.Break)]
    match loop.word, exits:
        case "for", []:
            return True
        case "while", [ast.If(ast.Compare(ast.Name(name), [ast.Eq()], [sentinel]))]:
            return name in names and not used_names(ast.walk(sentinel))
    return False


def _comprehensions(rows: Rows) -> Iterator[_Comprehension]:
    return (node for node in nodes_in(rows) if isinstance(node, _Comprehension))


def _clashes(node: _Comprehension, names: Collection[str]) -> set[str]:
    own = (name for each in node.generators for name in set_names(ast.walk(each.target)))
    return {name for name in own if name in names and name != "_"}
