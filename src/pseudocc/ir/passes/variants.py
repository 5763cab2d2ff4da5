"""Many versions of a program as one, which first reads the number of the version to be.

Starting a program costs far more than running a small one, so this is how to try many changes.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import integer, shifted
from pseudocc.ir.walking import changed, spliced

_VERSION = ir.variable(ir.Symbol("version_to_run", d.LONG, 0, True))
_SIMPLE = (ir.Evaluate, ir.Print, ir.Return, ir.Read, ir.Jump, ir.Remark, ir.Unpack)


def can_merge(old: Any, new: Any) -> bool:
    """Whether they differ only in values, and in statements that declare and open nothing."""
    old, new = _plain(old), _plain(new)
    if old == new or (_is_simple(old) and _is_simple(new)):
        return True
    if isinstance(old, _SIMPLE):
        return False
    if isinstance(old, ir.Expression):
        return isinstance(new, ir.Expression) and old.type == new.type
    if type(old) is tuple and type(new) is tuple:
        return len(old) == len(new) and all(
            can_merge((one,), (other,))
            if isinstance(one, _SIMPLE) and len(old) > 1
            else can_merge(one, other)
            for one, other in zip(old, new, strict=True)
        )
    if not isinstance(old, ir.Node) or type(old) is not type(new):
        return False
    is_same_loop = getattr(old, "counter", None) == getattr(new, "counter", None)
    fields = (name for name in vars(old) if name != "span")
    return is_same_loop and all(can_merge(vars(old)[x], vars(new)[x]) for x in fields)


def merged(old: Any, versions: Mapping[int, Any]) -> Any:
    """The statements of a line, with those of each numbered version that `can_merge`."""
    old = _plain(old)
    others = {number: new for number, each in versions.items() if (new := _plain(each)) != old}
    if not others:
        return old
    if _is_simple(old):
        branches = [ir.Branch(_is(number), new) for number, new in others.items()]
        return (ir.Select((*branches, ir.Branch(None, old))),)
    if isinstance(old, ir.Expression):
        for number, new in others.items():
            old = ir.Conditional(old.type, _is(number), new, old)
        return old
    if type(old) is tuple:
        return spliced(
            merged((part,), {number: new[at : at + 1] for number, new in others.items()})
            if isinstance(part, _SIMPLE)
            else merged(part, {number: new[at] for number, new in others.items()})
            for at, part in enumerate(old)
        )
    fields = (name for name in vars(old) if name != "span")
    return changed(
        old,
        **{x: merged(vars(old)[x], {n: vars(new)[x] for n, new in others.items()}) for x in fields},
    )


def reading_version(program: ir.Program) -> ir.Program:
    main = program.functions["main"]
    first = changed(main, body=(ir.Read((_VERSION,)), *main.body))
    statements = (first if each is main else each for each in program.statements)
    return replace(program, statements=(ir.Declare(_VERSION.symbol), *statements))


def _is(number: int) -> ir.Expression:
    return ir.truth("equal", _VERSION, integer(number))


def _is_simple(body: Any) -> bool:
    return type(body) is tuple and bool(body) and all(isinstance(each, _SIMPLE) for each in body)


def _plain(node: Any) -> Any:
    """A counting loop that takes its end in, so that where it ends is only a value."""
    if isinstance(node, ir.For) and not node.inclusive and node.stop.type.is_integer:
        stop = shifted(node.stop, 1 if node.direction == "down" else -1)
        return changed(node, inclusive=True, stop=stop)
    return node
