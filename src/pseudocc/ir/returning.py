"""A function that reaches its end gives zero, and not whatever the target makes of that."""

from pseudocc.ir import nodes as ir
from pseudocc.ir.walking import changed, children


def always_returning(node: ir.Statement) -> ir.Statement:
    if not isinstance(node, ir.Function) or node.symbol.name == "main":
        return node
    if node.result.kind == "void" or node.result.is_native or _leaves(node.body):
        return node
    return changed(node, body=(*node.body, ir.Return(ir.New(node.result))))


def _leaves(body: ir.Body) -> bool:
    """Whether no way through the statements gets to their end."""
    match next((each for each in reversed(body) if not isinstance(each, ir.Remark)), None):
        case ir.Return() | ir.Jump("stop" | "goto") | ir.Opaque():
            return True
        case ir.Select(branches):
            return branches[-1].condition is None and all(_leaves(x.body) for x in branches)
        case ir.Block(inner):
            return _leaves(inner)
        case ir.While(test, inner) | ir.DoWhile(inner, ir.Tail(test)):
            return test == ir.TRUE and not any(map(_breaks, inner))
    return False


def _breaks(node: ir.Node) -> bool:
    if isinstance(node, ir.Jump):
        return node.kind == "break"
    return not isinstance(node, ir.LOOPS) and any(map(_breaks, children(node)))
