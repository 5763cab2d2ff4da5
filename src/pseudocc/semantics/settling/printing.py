"""Settling output: every piece that is printed, with the spaces and the line end among them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from pseudocc.dialects import cpp_library
from pseudocc.semantics.line_ends import ends_in_space, is_space
from pseudocc.semantics.names.overriding import may_run
from pseudocc.semantics.settling.expressions import Settler
from pseudocc.semantics.trees import bare, constant, is_builtin, parts_of
from pseudocc.syntax import tree as t

NEWLINE, SPACE = t.Constant("newline"), t.Constant("space")


def printed(*pieces: t.Expression, decimals: t.Expression | None = None) -> t.Print:
    """A settled Print adds nothing to its pieces."""
    return t.Print(pieces, False, "", decimals)


def output(c: Settler, action: t.Print) -> t.Action:
    """One line, with a space between two values that have no text between them."""
    items = [c.value(_as_text(c, bare(item))) for item in action.items]
    if len(items) == 1 and c.type(items[0]).depth == 2 and c.dialect.converts_freely:
        row = c.fresh("row")
        listed = t.Builtin("linked", (t.Name(row), t.Text(action.separator or " ")))
        return t.ForEach(row, items[0], (printed(listed, NEWLINE),))
    if len(items) == 1 and c.type(items[0]).kind == "pair" and isinstance(items[0], t.Call):
        held = t.Variable(c.fresh("result", "value"), None, items[0])
        return t.Sequence((t.Declare((held,)), printed(t.Name(held.name), NEWLINE)), is_scope=True)
    groups = [list(_pieces(c, item)) for item in items]
    shown = [_shown(c, piece, action) for piece in groups[0]] if groups else []
    for before, after in pairwise(groups):
        shown += _separator(c, action, before[-1], after[0])
        shown += [_shown(c, piece, action) for piece in after]
    shown += _ending(c, action, items, groups[-1][-1] if groups else None)
    return _calls_first(c, printed(*shown, decimals=action.decimals and c.value(action.decimals)))


def _calls_first(c: Settler, action: t.Print) -> t.Action:
    """What a function or a prompt prints comes before this line, not in the middle of it."""
    items = list(action.items)
    last = max((at for at, item in enumerate(items) if _prints(c, parts_of(item))), default=0)
    if c.dialect.knows_cpp or not last:
        return action
    variables = []
    for at, item in enumerate(items[: last + 1]):  # In order, since a call may change the others.
        if not _is_text(item):
            variables.append(t.Variable(c.fresh("result", "value"), None, item))
            items[at] = t.Name(variables[-1].name)
    rest = replace(action, items=tuple(items))
    return t.Sequence((t.Declare(tuple(variables)), rest), is_scope=True)


def _prints(c: Settler, nodes: Iterable[t.Node]) -> bool:
    """Whether any of them prints, by itself or through any chain of calls."""
    pending, seen = list(nodes), set()
    while pending:
        match pending.pop():
            case t.Print() | t.Builtin("input" | "prompted", (_, *_)):
                return True
            case t.Read(prompt=prompt) if prompt:
                return True
            case t.Call(name) if name not in seen:
                seen.add(name)
                routines = may_run(c.program, name)
                pending += (n for each in routines for step in each.steps for n in step.nodes)
    return False


def _as_text(c: Settler, item: t.Expression) -> t.Expression:
    """Where quotes are dropped, only the scope tells a message from a name."""
    if c.dialect.drops_quotes and isinstance(item, t.Name) and not c.sees(item.text):
        known = c.known(item)
        if (not c.dialect.infers or (known and known.declared)) and not _is_manipulator(c, item):
            return t.Text(item.text, "")
    return item


def _pieces(c: Settler, item: t.Expression) -> Iterator[t.Expression]:
    """What is joined is printed piece by piece, which needs no conversion to text."""
    inner = bare(item)
    if isinstance(inner, t.Builtin) and inner.name == "concatenate":
        yield from (piece for part in inner.arguments for piece in _pieces(c, part))
        return
    terms = _terms(inner)
    ends = (terms[0], terms[-1]) if len(terms) > 2 and c.dialect.converts_freely else ()
    if {c.type(end).kind for end in ends} == {"char"}:
        yield from map(bare, terms)  # Nobody adds up two letters and a number.
        return
    is_made_text = isinstance(inner, t.Cast) and inner.type.name == "string"
    operand = bare(inner.operand) if isinstance(inner, t.Cast) and is_made_text else inner
    yield inner if is_builtin(operand, "input", "prompted") else operand


def _terms(value: t.Expression) -> list[t.Expression]:
    if isinstance(value, t.Binary) and value.operator == "+":
        return [*_terms(value.left), value.right]
    return [value]


def _is_text(piece: t.Expression) -> bool:
    return isinstance(piece, t.Text) or piece in (NEWLINE, SPACE)


def _is_named_text(c: Settler, piece: t.Expression) -> bool:
    """In an exam's notation, a constant such as `Currency = "$"` is as good as its quotation."""
    if not isinstance(piece, t.Name) or c.dialect.logic != "operators":
        return False
    actions = (step.action for step in c.program.steps_about(piece.text))
    constants = (v for x in actions if isinstance(x, t.Declare) and x.constant for v in x.variables)
    return any(v.name == piece.text and isinstance(v.value, t.Text) for v in constants)


def _separator(
    c: Settler, action: t.Print, before: t.Expression, after: t.Expression
) -> list[t.Expression]:
    if NEWLINE in (before, after) or _is_manipulator(c, before) or _is_manipulator(c, after):
        return []
    if action.separator is not None:
        between = action.separator
    elif _is_named_text(c, before) or _is_named_text(c, after):
        between = ""
    elif _is_text(before) or _is_text(after):
        # Words without quotes have lost the space that stood next to them.
        unquoted = any(isinstance(p, t.Text) and not p.quote for p in (before, after))
        spaced = is_space(before) or is_space(after)
        spaced_in = ("after", "either side") if _is_text(before) else ("either side",)
        is_word = c.dialect.spaces_words in spaced_in and _meet_at_a_word(before, after)
        between = " " if (unquoted or is_word) and not spaced else ""
    elif c.dialect.knows_cpp and _may_end_line(after):
        between = ""
    elif c.dialect.knows_cpp and all(_is_letter_of_text(c, each) for each in (before, after)):
        chosen = c.choose_by_evidence("what stands between letters", "a space", "nothing", 2, True)
        between = " " * (chosen == "a space")
    else:
        chosen = c.choose("what stands between values", "a space", nothing=2.0, a_line_end=3.0)
        between = {"a space": " ", "a line end": "\n"}.get(chosen, "")
    return [] if not between else [NEWLINE] if between == "\n" else [t.Text(between)]


def _is_letter_of_text(c: Settler, piece: t.Expression) -> bool:
    return isinstance(piece, t.Index) and c.type(piece).kind == "char"


def _meet_at_a_word(before: t.Expression, after: t.Expression) -> bool:
    """`"sum:", x` and `n, "moves"` do, but not `"x", i` or `n, "th"`."""
    if isinstance(before, t.Text):
        return not _is_text(after) and bool(re.search(r"(?:[^\W\d]{2}\.?|\w:| =)$", before.value))
    return isinstance(after, t.Text) and bool(
        re.match(r"(?!(st|nd|rd|th)\b)[^\W\d]{2}", after.value)
    )


def _shown(c: Settler, piece: t.Expression, action: t.Print) -> t.Expression:
    if isinstance(piece, t.Text):
        # Words around a variable's name more likely describe a value that the grammar missed.
        words = piece.value.split() if not piece.quote and c.dialect.drops_quotes else []
        c.doubts += len(words) > 3 or any(len(word) > 1 and c.sees(word) for word in words[1:])
        return piece
    type_ = c.type(piece)
    if type_.is_container and type_.kind != "array":
        c.doubts += c.dialect.knows_cpp
        is_plain = action.separator in (None, " ", "")
        return piece if is_plain else t.Builtin("linked", (piece, t.Text(action.separator or "")))
    is_open = type_.is_integer and _may_be_letter(c, piece)
    if is_open and c.choose("the sum", "a number", a_letter=1.0) == "a letter":
        return t.Cast(t.Type("char"), piece)
    if action.decimals is not None and type_.is_integer and len(action.items) <= 2:
        return t.Cast(t.Type("real"), piece)
    return piece


def _may_be_letter(c: Settler, piece: t.Expression) -> bool:
    """Whether it is a sum such as `'a' + i` or `digit + 48`."""
    if not (isinstance(piece, t.Binary) and piece.operator in ("+", "-")):
        return False
    sides = (piece.left, piece.right)
    is_code = c.dialect.knows_cpp and any(constant(side) in (48, 65, 97) for side in sides)
    return is_code or any(c.type(side).kind == "char" for side in sides)


def _ending(
    c: Settler, action: t.Print, items: list[t.Expression], last: t.Expression | None
) -> list[t.Expression]:
    if action.newline is False or (last and _may_end_line(last)):
        return []
    if action.newline or last is None:
        return [NEWLINE]
    is_indented = c.dialect.blocks == "indented"
    cost = 1.0 if c.dialect.knows_cpp else 3.0
    ending = c.program.endings.get(c.statement, "line")
    is_spaced = (ends_in_space if c.dialect.knows_cpp else is_space)(last)
    if ending == "spaced" and c.type(last).is_number:
        c.is_informed = True
        chosen = c.choose("what ends the output", "a space", a_line_end=cost, nothing=2.0)
    elif ending == "row" and _is_number_in_row(c, last):
        chosen = c.choose("what ends the output", "a space", nothing=cost, a_line_end=2.0)
    elif ending in ("row", "none"):
        chosen = c.choose("what ends the output", "nothing", a_line_end=2.0, a_space=2.5)
    elif is_indented and (is_spaced or all(_is_manipulator(c, item) for item in items)):
        chosen = c.choose("what ends the output", "nothing", a_line_end=cost)
    elif is_indented and not _is_text(items[-1]) and _may_be_in_row(c, items):
        chosen = c.choose("what ends the output", "a line end", nothing=cost, a_space=2.0)
    else:
        chosen = c.choose("what ends the output", "a line end", nothing=cost)
    return [] if chosen == "nothing" else [SPACE if chosen == "a space" else NEWLINE]


def _may_end_line(piece: t.Expression) -> bool:
    if isinstance(inner := bare(piece), t.Conditional):
        return _may_end_line(inner.then) or _may_end_line(inner.otherwise)
    if isinstance(inner, t.Index):  # " \n"[i == n]
        return _may_end_line(inner.base)
    return inner == NEWLINE or (isinstance(inner, t.Text) and inner.value.endswith("\n"))


def _is_number_in_row(c: Settler, piece: t.Expression) -> bool:
    """Numbers that ran together could not be told apart."""
    return isinstance(piece, t.Index) and c.type(piece).kind in ("int", "long", "real")


def _is_manipulator(c: Settler, piece: t.Expression) -> bool:
    """Such as `fixed`, which prints nothing."""
    if not c.dialect.knows_cpp:
        return False
    if isinstance(piece, t.Name):
        return piece.text in cpp_library.MANIPULATORS and not c.sees(piece.text)
    return isinstance(piece, t.Call) and piece.name in ("setprecision", "setw", "setfill")


def _may_be_in_row(c: Settler, items: list[t.Expression]) -> bool:
    """Whether it may be one value of a row, whose spaces the writer did not mention."""
    return c.scope.in_loop or any(isinstance(item, t.Index) for item in items)
