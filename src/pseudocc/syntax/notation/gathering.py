"""A comprehension becomes loops just before its line, and a name in the line."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.blocks.statements import with_block
from pseudocc.syntax.grammar.build.blocks import with_body
from pseudocc.syntax.grammar.build.expressions import ONE, ZERO
from pseudocc.syntax.grammar.build.notation.heads import nested
from pseudocc.syntax.grammar.build.statements import flatten, sequence
from pseudocc.syntax.lines.vocabulary import definitions
from pseudocc.syntax.notation.survey import NotationError, Place, Survey, each_action
from pseudocc.syntax.outline import Outline, Statement

_ON_ITS_OWN = "Work it out on a line of its own, and use its name here."
_NAMES = {"sum": "total", "count": "tally", "product": "product", "any": "found", "all": "holds"}
_LOOPS = (t.While, t.Do, t.For, t.ForEach, t.Loop, t.Repeat)
_TESTS = ("==", "!=", "<", "<=", ">", ">=", "and", "or")


def with_loops_for_gathering(survey: Survey) -> Outline:
    if not any(isinstance(node, t.Gather) for node in survey.nodes):
        return survey.outline
    outline = survey.outline
    survey = Survey(replace(outline, statements=_with_room(survey, outline.statements)))
    outer = {
        name
        for statement in survey.places
        for name, _ in definitions(t.rewrite(statement.readings[0], _without_gathering))
    }

    def change(place: Place, reading: t.Action) -> t.Action | Statement:
        if not _gathers(reading):
            return reading
        spelt = each_action(reading, lambda action: _Hoister(survey, outer).action(action))
        statement = place.statement
        if not (isinstance(spelt, t.While) and spelt.inline and statement.body):
            return spelt
        test = replace(statement, readings=(sequence(spelt.inline),), body=None, label=None)
        header = replace(spelt, inline=())
        return replace(statement, readings=(header,), body=with_block(test, statement.body))

    return survey.changed(change)


def _with_room(survey: Survey, block: tuple[Statement, ...]) -> tuple[Statement, ...]:
    """No loop can stand before an `else if` or an `until`, so their tests move into blocks."""
    done: list[Statement] = []
    rest = list(block)
    while rest:
        line = rest.pop(0)
        match _steps_of(line):
            case t.If(test, chained=True) as first, *others if _gathers(test):
                alone = sequence((replace(first, chained=False), *others))
                chain = list(takewhile(_continues, rest))
                del rest[: len(chain)]
                inner = replace(line, readings=(alone,), comments=(), label=None)
                line = replace(line, readings=(t.Else(),), body=(inner, *chain))
            case (t.Tail(test) as tail,) if _gathers(test) and done and _runs_to_end(done[-1]):
                name, loop = survey.fresh("is_done" if tail.until else "goes_on"), done.pop()
                last = replace(line, readings=(t.Assign(name, test),))
                done.append(replace(loop, body=(*(loop.body or ()), last)))
                line = Statement(line.text, line.span, None, (replace(tail, condition=name),))
        body = line.body and _with_room(survey, line.body)
        done.append(line if body == line.body else replace(line, body=body))
    return tuple(done)


def _steps_of(line: Statement) -> tuple[t.Action, ...]:
    return tuple(flatten(line.reading)) if line.reading else ()


def _continues(line: Statement) -> bool:
    return any(type(x) is t.Else or getattr(x, "chained", False) for x in _steps_of(line)[:1])


def _runs_to_end(line: Statement) -> bool:
    """Whether it has a block, and no `continue` of its own that would pass over the end of it."""
    inner = (x for x in line.body or () if not any(isinstance(y, _LOOPS) for y in _steps_of(x)))
    return bool(line.body) and not any(
        any(t.Jump("continue") in t.descend(step) for step in _steps_of(each))
        or (each.body and not _runs_to_end(each))
        for each in inner
    )


def _without_gathering(node: Any) -> Any:
    return ZERO if isinstance(node, t.Gather) else node


def _gathers(node: t.Node) -> bool:
    return bool(t.all_in(node, t.Gather))


class _Hoister:
    """`outer` are the names that have a meaning outside comprehensions."""

    def __init__(self, survey: Survey, outer: set[str]) -> None:
        self._survey, self._outer = survey, outer
        self._before: list[t.Action] = []
        self._named: dict[int, t.Expression] = {}

    def action(self, action: t.Action) -> list[t.Action]:
        """Its one-line body has had its turn."""
        if not _gathers(action):
            return [action]
        match action:
            case t.If(chained=True) | t.Tail() | t.Loop() | t.Case():
                raise NotationError("a comprehension cannot stand in this test", _ON_ITS_OWN)
            case t.While(test, inline):
                leave = t.If(t.Unary("not", t.Group(self._value(test))), (t.Jump("break"),))
                return [t.While(t.TRUE, (*self._before, leave, *inline))]
            case t.Assign(t.Name() as name, t.Gather(fold="") as items, ""):
                if name not in t.descend(items):
                    return self._loops(items, name)
        spelt = self._value(action)
        return [*self._before, spelt]

    def _value(self, node: Any, guards: tuple[t.Expression, ...] = ()) -> Any:
        """`guards` must hold for the node to be worked out at all."""
        if id(node) in self._named:  # As in `1 < sum(...) < 3`.
            return self._named[id(node)]
        if not hasattr(node, "__dataclass_fields__") or not _gathers(node):
            return node
        match node:
            case t.Gather():
                self._named[id(node)] = self._hoisted(node, guards)
                return self._named[id(node)]
            case t.Binary("and" | "or" as sign, left, right):
                left = self._value(left, guards)
                guard = left if sign == "and" else _denied(left)
                return t.Binary(sign, left, self._value(right, (*guards, guard)))
            case t.Conditional(test, then, otherwise):
                test = self._value(test, guards)
                then = self._value(then, (*guards, test))
                return t.Conditional(test, then, self._value(otherwise, (*guards, _denied(test))))
        return t.with_parts(node, lambda part: self._value(part, guards))

    def _hoisted(self, node: t.Gather, guards: tuple[t.Expression, ...]) -> t.Expression:
        parts = (part for guard in guards for part in t.descend(guard))
        if any(type(part) is t.Call or getattr(part, "arguments", None) == () for part in parts):
            raise NotationError("a comprehension cannot come after this call", _ON_ITS_OWN)
        is_choice = node.fold.startswith("arg")
        name = self._survey.fresh(_NAMES.get(node.fold, "chosen" if is_choice else "items"))
        loops = self._loops(node, name)
        tests = [t.If(guard) for guard in guards]
        self._before += [with_body(nested(*tests), tuple(loops))] if tests else loops
        return t.Builtin(node.fold, (name,)) if node.fold in ("min", "max") else name

    def _loops(self, node: t.Gather, name: t.Name) -> list[t.Action]:
        node = self._with_own_names(node)
        start, body = self._steps(node, name)
        loop = with_body(nested(*node.heads), tuple(body))
        outer = self._outer | _variables_of(node)
        inner = each_action(loop, lambda each: _Hoister(self._survey, outer).action(each))
        return [*start, *(inner.actions if isinstance(inner, t.Sequence) else (inner,))]

    def _steps(self, node: t.Gather, name: t.Name) -> tuple[list[t.Action], list[t.Action]]:
        """What comes before the loops, and what they do in each round."""
        item = t.rewrite(node.item, lambda part: _so_far(part, name))
        match node.fold:
            case "count" if isinstance(item, t.Binary) and item.operator in _TESTS:
                return [t.Assign(name, ZERO)], [t.If(item, (t.Assign(name, ONE, "+"),))]
            case "sum" | "count":
                added = item if node.fold == "sum" else ONE
                return [t.Assign(name, ZERO)], [t.Assign(name, added, "+")]
            case "product":
                return [t.Assign(name, ONE)], [t.Assign(name, item, "*")]
            case "any" if item == t.TRUE:
                return [t.Assign(name, t.FALSE)], [t.Assign(name, t.TRUE)]
            case "any" | "all":
                start, sign = (t.FALSE, "or") if node.fold == "any" else (t.TRUE, "and")
                return [t.Assign(name, start)], [t.Assign(name, t.Binary(sign, name, item))]
            case "argmin" | "argmax":
                return self._choosing(node, name)
        empty = t.New(node.into or t.Type("list"))
        return [t.Assign(name, empty)], [t.Evaluate(t.Builtin("append", (name, item)))]

    def _choosing(self, node: t.Gather, name: t.Name) -> tuple[list[t.Action], list[t.Action]]:
        """The first of the best."""
        if any(isinstance(head, t.For | t.ForEach) for head in node.heads[1:]):
            hint = "Write the loops, and keep each variable when the value is better."
            raise NotationError(f"{node.fold} takes one variable", hint)
        is_first, best, measure = map(self._survey.fresh, ("is_first", "best", "measure"))
        is_better = t.Binary("<" if node.fold == "argmin" else ">", measure, best)
        member = t.Name(getattr(node.heads[0], "variable", ""))
        keep = (t.Assign(is_first, t.FALSE), t.Assign(best, measure), t.Assign(name, member))
        better = t.If(t.Binary("or", is_first, is_better), keep)
        return [t.Assign(is_first, t.TRUE)], [t.Assign(measure, node.item), better]

    def _with_own_names(self, node: t.Gather) -> t.Gather:
        """Its variables are not those of the same names outside it."""
        clashing = sorted(_variables_of(node) & (self._outer | {"each", "_"}))
        return renamed(node, {x: self._survey.fresh(x.strip("_") or "k").text for x in clashing})


def _variables_of(node: t.Gather) -> set[str]:
    heads = (t.rewrite(head, _without_gathering) for head in node.heads)
    return {name for head in heads for name, _ in definitions(head)}


def _so_far(node: Any, items: t.Name) -> Any:
    if not (isinstance(node, t.Builtin) and node.name == "gathered_so_far"):
        return node
    length: t.Expression = t.Builtin("length", (items,))
    return t.Binary("+", length, node.arguments[0]) if node.arguments else length


def _denied(test: t.Expression) -> t.Expression:
    return t.Unary("not", t.Group(test))


def renamed(node: Any, names: dict[str, str]) -> Any:
    def change(part: Any) -> Any:
        if isinstance(part, t.Name) and part.text in names:
            return t.Name(names[part.text])
        if isinstance(part, t.For | t.ForEach) and part.variable in names:
            return replace(part, variable=names[part.variable])
        return part

    return t.rewrite(node, change, {}) if names else node
