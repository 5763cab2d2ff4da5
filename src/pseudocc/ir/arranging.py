"""From the statements at the top level to a program: main, and the variables that it shares."""

from pseudocc.ir import nodes as ir
from pseudocc.ir.effects import is_plain
from pseudocc.ir.operations import OPERATIONS
from pseudocc.ir.walking import changed, declared_by, operations_in, symbols_in


def is_function(node: ir.Statement) -> bool:
    return isinstance(node, ir.Function) or (isinstance(node, ir.Opaque) and node.is_function)


def arranged(file_scope: ir.Body, top: ir.Body) -> ir.Body:
    """Unless there is a main, or nothing to run, the statements outside functions form one."""
    functions = tuple(filter(is_function, top))
    rest = tuple(each for each in top if not is_function(each))
    has_main = any(symbol.name == "main" for each in functions for symbol in declared_by(each)[:1])
    only_declares = all(isinstance(each, ir.Declare | ir.Remark) for each in rest)
    if has_main or (functions and only_declares):
        return file_scope + rest + functions
    wanted, constants = symbols_in(functions), _constants(rest)
    shared: list[ir.Statement] = []
    body: list[ir.Statement] = []
    # From the last line up, since a shared array makes the constant that sizes it shared too.
    for statement in reversed(rest):
        if not isinstance(statement, ir.Declare | ir.Opaque) or _is_private(statement, wanted):
            body.append(statement)
        elif isinstance(statement, ir.Opaque) or _is_fixed(statement, constants):
            shared.append(statement)
            wanted |= _inputs(statement)
        else:
            outside, inside = _split(statement)
            shared.append(outside)
            body.append(inside)
    main = ir.Function(ir.MAIN, (), tuple(reversed(body)))
    return (*file_scope, *reversed(shared), *functions, main)


def _is_private(statement: ir.Declare | ir.Opaque, wanted: set[ir.Symbol]) -> bool:
    return wanted.isdisjoint(declared_by(statement)) or getattr(statement, "body", None) is not None


def _inputs(statement: ir.Statement) -> set[ir.Symbol]:
    sizes = statement.symbol.sizes if isinstance(statement, ir.Declare) else ()
    return symbols_in([statement, *sizes])


def _constants(statements: ir.Body) -> set[ir.Symbol]:
    constants: set[ir.Symbol] = set()
    for each in statements:
        if isinstance(each, ir.Declare) and each.is_constant and _is_fixed(each, constants):
            constants.add(each.symbol)
    return constants


def _is_fixed(declaration: ir.Declare, constants: set[ir.Symbol]) -> bool:
    """Whether its value is known before the program reads anything."""
    may_fail = any(OPERATIONS[name].check == "own" for name in operations_in([declaration]))
    return _inputs(declaration) <= constants and is_plain(declaration) and not may_fail


def _split(declaration: ir.Declare) -> tuple[ir.Statement, ir.Statement]:
    """The declaration of a shared variable, and the assignment that main makes to it."""
    symbol, span = declaration.symbol, declaration.span
    value = declaration.value or ir.New(symbol.type, symbol.sizes, span=span)
    target = changed(ir.variable(symbol), span=span)
    unsized = ir.Symbol(symbol.name, symbol.type, symbol.depth, symbol.is_ours)
    setting = ir.Evaluate(ir.Store(symbol.type, target, value, span=span), span=span)
    return ir.Declare(unsized, span=span), setting
