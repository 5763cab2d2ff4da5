"""Builders for blocks.lark. A block is a tuple of actions."""

from dataclasses import replace
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build import conditions, input_output, statements
from pseudocc.syntax.grammar.build.expressions import E, bare
from pseudocc.syntax.grammar.chart import Doubt, Unfit
from pseudocc.syntax.lines.marks import Mark

Block = tuple[t.Action, ...]
_LINE_END = t.Print((), newline=True)
_SPACES = (t.Constant("space"), t.Text(" "), t.Text(" ", "'"))
_SEPARATORS = [t.Print((x,)) for x in (*_SPACES, t.Text("\\n"), t.Text("\\n", "'"))]


def line(block: Block) -> t.Action:
    return statements.sequence(block)


def actions(action: t.Action) -> Block:
    return statements.flatten(action)


def joined_actions(first: Block, second: Block) -> Block:
    return first + second


def more_actions(block: Block, action: t.Action) -> Block:
    last = block[-1]
    follows_space = isinstance(last, t.Print) and any(x in _SPACES for x in last.items[-1:])
    if action == _LINE_END or action in _SEPARATORS or follows_space:
        return more_output(block, action)
    match last, action:
        case t.Read(first, None, False), t.Read(second, None, False):
            return (*block[:-1], t.Read(first + second))
    return block + actions(action)


def more_output(block: Block, action: t.Action) -> Block:
    if isinstance(block[-1], t.Print) and isinstance(action, t.Print):
        return (*block[:-1], input_output.print_on(block[-1], action))
    return block + actions(action)


def with_body(head: t.Header, block: Block) -> t.Header:
    """In `for i in 1..n, j in 1..m`, the block is the innermost header's."""
    last = head.inline[-1] if head.inline else None
    if isinstance(last, t.Header) and t.awaits_body(last):
        return replace(head, inline=(*head.inline[:-1], with_body(last, block)))
    return replace(head, inline=head.inline + block)


def inline(head: t.Header, block: Block) -> Block:
    return (with_body(head, block),)


def inline_loop(head: t.Header, block: Block) -> Doubt:
    """In `for i = 1 to n, increment i, read x`, the step is the header's."""
    counters: list[E] = [t.Name(head.variable)] if isinstance(head, t.For) else []
    counters += (x.target for x in getattr(head, "setup", ()) if isinstance(x, t.Assign))
    match block:
        case (t.Evaluate(t.Unary(_, name)) | t.Assign(name, _, "+" | "-"), _, *_):
            return Doubt(inline(head, block), 6 * (name in counters))
    return Doubt(inline(head, block), 0)


def inline_else(head: t.If, block: Block, rest: Block) -> Doubt:
    # An else belongs to the nearest if.
    return Doubt(inline(head, block) + rest, 2 * isinstance(block[-1], t.If))


def inline_flipped_else(block: Block, head: t.If, rest: Block) -> Block:
    return inline(head, block) + rest


def inline_else_if(condition: E, block: Block, rest: Block | None) -> Block:
    return (t.If(bare(condition), block, chained=True), *(rest or ()))


def inline_do(block: Block, tail: t.Tail) -> Block:
    return t.Do(block), tail


def inline_until(block: Block, condition: E) -> Block:
    return inline_do(block, until_tail(condition))


def keep_reading(targets: tuple[E, ...], tail: t.Tail) -> Block:
    return inline_do((t.Read(targets),), tail)


def unless(block: Block, condition: E) -> Block:
    return inline(unless_head(condition), block)


def otherwise(block: Block) -> Block:
    first = block[0]
    is_chain = all(isinstance(a, t.Else) or (isinstance(a, t.If) and a.chained) for a in block[1:])
    if isinstance(first, t.If) and is_chain:
        return (replace(first, chained=True), *block[1:])
    return (t.Else(block),)


def return_assigned(place: E, value: E) -> t.Return:
    return t.Return(t.Assign(place, value))


def returned_after(block: Block, value: E) -> Block:
    """`return print x, 0`, as with C's comma."""
    if not isinstance(block[-1], t.Print):
        raise Unfit
    return (*block, t.Return(value))


def function_line(function: t.Function, block: Block) -> t.Action:
    return replace(function, inline=block)


def if_head(condition: E) -> t.If:
    return t.If(bare(condition))


def unless_head(condition: E) -> t.If:
    return t.If(conditions.opposite(bare(condition)))


def else_head() -> t.Else:
    return t.Else()


def else_if_head(condition: E) -> t.If:
    return t.If(bare(condition), chained=True)


def do_head() -> t.Do:
    return t.Do()


def until_tail(condition: E) -> t.Tail:
    return t.Tail(bare(condition))


def while_tail(condition: E) -> t.Tail:
    return t.Tail(bare(condition), until=False)


def switch(subject: E) -> t.Switch:
    return t.Switch(bare(subject))


def case(values: tuple[E, ...], block: Block = ()) -> t.Case:
    return t.Case(values, block)


def mark(builder: str, *parts: Any) -> Mark:
    names = tuple(part for part in parts if isinstance(part, str))
    if builder.startswith("close_"):
        return Mark("close", builder.removeprefix("close_"), names)
    return Mark(builder.removesuffix("_mark"), names=names)


def step_loop(*parts: Any) -> Mark:
    steps = [part for part in parts if isinstance(part, str)]
    head = next((part for part in parts if part and not isinstance(part, str)), None)
    return Mark("steps", names=(steps[0], steps[-1]), head=head)
