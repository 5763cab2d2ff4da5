"""The calls that look back, put in where an answer plainly needs one and lacks it."""

import ast
from dataclasses import replace

from pseudocc.reader.above import Above
from pseudocc.reader.answers import Row, Rows, rows_of, used_names
from pseudocc.reader.scopes import is_read, loops_around

_FOLDS = ("sum", "max", "min")


def supplied(rows: Rows, above: Above) -> Rows:
    known = {*above.names, *(name for row in rows for name in row.sets)}
    kept = (row.rewritten(lambda node: _all_values(node, rows, above, known)) for row in rows)
    return _with_lists_begun(tuple(kept), above, known)


def _all_values(node: ast.AST, rows: Rows, above: Above, known: set[str]) -> ast.AST | None:
    """`sum(fare)` and `len(fares)` both speak of all the values that a loop gave to `fare`."""
    match node:
        case ast.Name(name, ast.Load()) if name not in known and name not in _appended_to(rows):
            singulars = (x for x in above.names if name in (f"{x}s", f"{x}es", f"{x[:-1]}ies"))
            return next((_every(x) for x in sorted(singulars) if _loops_that_set(x, above)), None)
        case ast.Call(ast.Name(fold) as function, [ast.Name(name)], []) if fold in _FOLDS:
            if name in above.sequences or any(name in row.sets for row in rows):
                return None
            # In its own round, it may be a word whose letters are meant.
            around = () if fold == "sum" else loops_around(above.rows + rows, len(above.rows))
            if _loops_that_set(name, above) - {*around}:
                return ast.Call(function, [_every(name)], [])
    return None


def _loops_that_set(name: str, above: Above) -> set[int]:
    """Those around its last setting, if that gives it one plain value."""
    rows = above.rows
    for at in [k for k, row in enumerate(rows) if name in row.sets][-1:]:
        match rows[at].node:
            case ast.Assign([ast.Name()], value) | ast.AugAssign(ast.Name(), _, value):
                if isinstance(value, ast.BinOp | ast.Constant) or is_read(rows[at]):
                    return set(loops_around(rows, at))
    return set()


def _with_lists_begun(rows: Rows, above: Above, known: set[str]) -> Rows:
    """A list that a loop adds to, and that nothing has made, starts empty."""
    found: list[Row] = []
    for row in rows:
        for name in _appended_to((row,)) - known - used_names(n for x in found for n in x.nodes):
            together = (*above.rows, *found, row)
            if loops_around(together, len(together) - 1):
                start = rows_of(f"{name} = initially([])") or ()
                found += (replace(each, depth=row.depth) for each in start)
        found.append(row)
    return tuple(found)


def _appended_to(rows: Rows) -> set[str]:
    names = set()
    for row in rows:
        match row.node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"))):
                names.add(name)
    return names


def _every(name: str) -> ast.Call:
    return ast.Call(ast.Name("every", ast.Load()), [ast.Name(name, ast.Load())], [])
