"""Output as C++."""

from collections.abc import Iterator
from itertools import pairwise

from pseudocc.analyse import datatypes as d
from pseudocc.analyse.shapes import bare, constant, parts_of, rewrite
from pseudocc.propose.grammar import code as c
from pseudocc.propose.grammar.code import Code
from pseudocc.propose.grammar.writer import Writer
from pseudocc.pseudocode import tree as t

_NEWLINE, _SPACE = t.Constant("newline"), t.Constant("space")


def output(w: Writer, action: t.Print) -> str:
    """One line, with a space between two values that have no text between them."""
    items = [_as_text(w, bare(item)) for item in action.items]
    if len(items) == 1 and w.type(items[0]).depth == 2 and not w.like_cpp:
        row = w.fresh("row")
        w.declare(row, w.type(items[0]).element)
        line = output(w, t.Print((t.Name(row),), separator=action.separator))
        return f"for (const auto& {row} : {w.code(items[0]).text}) {line}"
    pieces = [list(_pieces(w, item)) for item in items]
    if late := _printing_call(w, [piece for item in pieces for piece in item][1:]):
        # What the function prints comes before this line, not in the middle of it.
        name = w.fresh("result", "value")
        first = f"{w.spell(w.type(late))} {name} = {w.code(late).text};"
        w.declare(name, w.type(late))
        rest = rewrite(action, lambda node: t.Name(name) if node is late else node)
        return f"{{ {first} {output(w, rest)} }}"
    shown = [_shown(w, piece, action) for piece in pieces[0]] if pieces else []
    for before, after in pairwise(pieces):
        shown += _separator(w, action, before[-1], after[0])
        shown += [_shown(w, piece, action) for piece in after]
    if action.decimals is not None:
        shown[:0] = [w.library("fixed"), f"setprecision({w.code(action.decimals).text})"]
        if w.conventions.prints_plain_reals:
            shown += ["defaultfloat", f"setprecision({w.conventions.digits})"]
    if _is_one_of_many(w, action, items) and w.fork("space after", -2.0):
        shown.append('" "')
    elif _ends_line(w, action, pieces[-1][-1] if pieces else None):
        shown.append("endl")
    return f"cout << {' << '.join(shown)};" if shown else ""


def _printing_call(w: Writer, pieces: list[t.Expression]) -> t.Call | None:
    calls = (part for piece in pieces for part in parts_of(piece) if isinstance(part, t.Call))
    for call in calls if not w.like_cpp else ():
        steps = w.program.functions[call.name].steps if call.name in w.program.functions else ()
        actions = (step.action for step in steps)
        if any(isinstance(a, t.Print) or getattr(a, "prompt", None) for a in actions):
            return call
    return None


def _is_one_of_many(w: Writer, action: t.Print, items: list[t.Expression]) -> bool:
    """Whether it may be one value of a row, whose spaces the writer did not mention."""
    open_ended = w.program.style.name in ("english", "spoc") and action.newline is None
    in_loop = w.scope.in_loop or w.statement in w.program.steps_in
    in_row = in_loop or any(isinstance(item, t.Index) for item in items)
    return open_ended and in_row and bool(items) and not _is_text(items[-1])


def _as_text(w: Writer, item: t.Expression) -> t.Expression:
    """SPoC's writers leave out quotes, and only the scope tells a message from a name."""
    if w.like_cpp and isinstance(item, t.Name) and not w.sees(item.text):
        symbol = w.symbol(item)
        if w.program.literal or (symbol and symbol.declared):
            return t.Text(item.text, "")
    return item


def _pieces(w: Writer, item: t.Expression) -> Iterator[t.Expression]:
    """What is joined is printed piece by piece, which needs no conversion to text."""
    inner = bare(item)
    if isinstance(inner, t.Binary) and w.typing.joins(
        inner, w.type(inner.left), w.type(inner.right)
    ):
        yield from _pieces(w, inner.left)
        yield from _pieces(w, inner.right)
        return
    terms = _terms(inner)
    if len(terms) > 2 and not w.like_cpp and {w.type(terms[n]).kind for n in (0, -1)} == {"char"}:
        yield from map(bare, terms)  # Nobody adds up two letters and a number.
        return
    if isinstance(inner, t.Cast) and inner.type.name == "string":
        inner = bare(inner.operand)
    yield inner


def _terms(value: t.Expression) -> list[t.Expression]:
    if isinstance(value, t.Binary) and value.operator == "+":
        return [*_terms(value.left), value.right]
    return [value]


def _is_text(piece: t.Expression) -> bool:
    return isinstance(piece, t.Text) or piece in (_NEWLINE, _SPACE)


def _separator(w: Writer, action: t.Print, before: t.Expression, after: t.Expression) -> list[str]:
    if _NEWLINE in (before, after):
        return []
    if action.separator is not None:
        between = action.separator
    elif _is_text(before) or _is_text(after):
        # Words without quotes have lost the space that stood next to them.
        unquoted = any(isinstance(p, t.Text) and not p.quote for p in (before, after))
        spaced = _SPACE in (before, after) or t.Text(" ") in (before, after)
        between = " " if unquoted and not spaced else ""
    else:
        between = (" ", "", "\n")[w.fork("separator", -2.0, -3.0)]
    return [] if not between else ["endl"] if between == "\n" else [c.quoted(between).text]


def _shown(w: Writer, piece: t.Expression, action: t.Print) -> str:
    type_ = w.type(piece)
    if piece == _NEWLINE:
        return "endl"
    if isinstance(piece, t.Text):
        # Words around a variable's name more likely describe a value that the grammar missed.
        words = piece.value.split() if not piece.quote and w.like_cpp else []
        w.faults += len(words) > 3 or any(len(word) > 1 and w.sees(word) for word in words[1:])
        return w.code(piece, d.STRING).text
    if type_.is_container and type_.kind != "array":
        w.faults += w.like_cpp
        between = [c.quoted(action.separator)] if action.separator not in (None, " ") else []
        return c.call(w.helper("listed"), w.code(piece), *between).text
    w.faults += type_.kind == "void" or (type_.kind == "array" and type_.element.kind != "char")
    if type_.kind == "boolean" and w.conventions.true:
        return w.code(piece, d.STRING).text.removeprefix("string")
    code: Code = w.code(
        piece, d.SIZE if isinstance(piece, t.Builtin) and type_ == d.INT else d.UNKNOWN
    )
    if type_.is_integer and _may_be_letter(w, piece) and w.fork("as a letter", -1.0):
        code = c.prefix("(char)", code)
    if action.decimals is not None and type_.is_integer and len(action.items) <= 2:
        code = c.prefix("(double)", code)
    return code.at(c.SUM)


def _may_be_letter(w: Writer, piece: t.Expression) -> bool:
    """Whether it is a sum such as `'a' + i` or `digit + 48`."""
    if not (isinstance(piece, t.Binary) and piece.operator in ("+", "-")):
        return False
    sides = (piece.left, piece.right)
    return any(w.type(side).kind == "char" or constant(side) in (48, 65, 97) for side in sides)


def _ends_line(w: Writer, action: t.Print, last: t.Expression | None) -> bool:
    if last == _NEWLINE or action.newline is False:
        return False
    if isinstance(last, t.Text) and w.code(last, d.STRING).text.replace("\\\\", "").endswith(
        '\\n"'
    ):
        return False
    if action.newline or last is None:
        return True
    trailing_space = last == _SPACE or (isinstance(last, t.Text) and last.value == " ")
    usual = not (trailing_space and (w.like_cpp or w.program.style.name == "english"))
    return usual != bool(w.fork("line end", -1.0 if w.like_cpp else -3.0))
