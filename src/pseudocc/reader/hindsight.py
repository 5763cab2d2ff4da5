"""What the whole program says of each line's answers."""

import ast
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from pseudocc.reader.above import Above
from pseudocc.reader.answers import Rows, nodes_in, set_names, used_names
from pseudocc.reader.meanings import Meanings
from pseudocc.reader.scopes import body_of, may_change
from pseudocc.reader.turns import gives_bounds
from pseudocc.reader.weighing import WORTH_KEEPING, Ballot, Heard, Option

_UNUSED, _LACKING, _IDLE_BLOCK = 2.0, 2.0, 4.0
_IF_SUSPECT = 0.5
_WAYS_OUT = {"stop", "goto", "until", "vague"}


class Hindsight:
    """People seldom work out a value that they never use, or write a loop that cannot end."""

    def __init__(self, ballots: Sequence[Ballot], heard: Sequence[Heard]) -> None:
        self._ballots, self._heard = ballots, heard
        self._above = list(accumulate((each.rows for each in heard), Above.then, initial=Above()))
        self._rows = self._above[-1].rows
        self._uses = Counter(name for each in heard for name in used_names(nodes_in(each.rows)))
        self._sets = Counter(name for each in heard for name in _assigned(each.rows))

    @property
    def score(self) -> float:
        """Of the program as it was heard."""
        chosen = sum(each.options[0].score if each.options else -10 for each in self._heard)
        idle = sum(self._is_idle(at) for at in range(len(self._heard)))
        return chosen - _UNUSED * len(self._sets.keys() - self._uses.keys()) - _IDLE_BLOCK * idle

    def second_thoughts(self) -> list[tuple[int, Heard]]:
        """The lines for which another meaning is now likelier, the clearest case first."""
        found = []
        for at, heard in enumerate(self._heard):
            ballot, meanings = self._recount(at)
            again = ballot.counted(meanings)
            if meanings.of(again.rows) != meanings.of(heard.rows):
                found.append((at, replace(again, options=(self._as_first_heard(at, again),))))
        return sorted(found, key=lambda each: -each[1].sureness)

    def settled(self) -> list[Heard]:
        """The same answers, each as sure as it now is."""
        found = []
        for at, heard in enumerate(self._heard):
            ballot, meanings = self._recount(at)
            again = ballot.counted(meanings, heard.options[0] if heard.options else None)
            is_unused = not _assigned(heard.rows) <= self._uses.keys()
            is_faulty = any(each.is_faulty for each in heard.options[:1])
            is_odd = is_unused or self._is_idle(at) or self._is_overruled(at, meanings)
            is_suspect = is_odd or is_faulty or gives_bounds(heard.line.text)
            found.append(replace(again, sureness=again.sureness * _IF_SUSPECT**is_suspect))
        return found

    def _is_overruled(self, at: int, meanings: Meanings) -> bool:
        """Whether the line's words surely say something else, which may be the writer's slip."""
        ballot = self._ballots[at]
        options = [replace(each, cost=each.cost - each.oddness) for each in ballot.options]
        literal = replace(ballot, options=options).counted(meanings)
        is_other = meanings.of(literal.rows) != meanings.of(self._heard[at].rows)
        return is_other and literal.sureness >= WORTH_KEEPING

    def _as_first_heard(self, at: int, heard: Heard) -> Option:
        return next(o for o in self._ballots[at].options if o.guess is heard.options[0].guess)

    def _recount(self, at: int) -> tuple[Ballot, Meanings]:
        ballot = self._ballots[at]
        answers = [each.rows for each in ballot.options]
        costs = [self._cost(at, rows) if len(answers) > 1 else 0.0 for rows in answers]
        options = [
            replace(each, bonus=each.bonus + min(costs) - cost)
            for each, cost in zip(ballot.options, costs, strict=True)
        ]
        others = self._uses - Counter(used_names(nodes_in(self._heard[at].rows)))
        meanings = Meanings(answers, self._above[at], others.keys())
        return replace(ballot, options=options), meanings

    def _cost(self, at: int, rows: Rows) -> float:
        """Of the program with these rows in the line's place, but for a constant."""
        chosen = self._heard[at].rows
        uses = self._uses - Counter(used_names(nodes_in(chosen)))
        sets = self._sets - Counter(_assigned(chosen))
        theirs, own = (set(set_names(nodes_in(each))) for each in (chosen, rows))
        lost = len((theirs - own - sets.keys()) & uses.keys())
        unused = (sets.keys() | _assigned(rows)) - uses.keys() - used_names(nodes_in(rows))
        # Later lines would have called a value by the name that this answer gives it.
        renamed = min(lost, len(own - theirs - sets.keys()))
        is_idle = self._is_idle(at) and _headers(rows) == _headers(chosen)
        if "while" in _headers(rows) and "while" in self._heard[at].line.text.casefold().split():
            is_idle = False  # The writer asked for this loop.
        vain = len(unused) - min(renamed, len(unused & own))
        return _UNUSED * vain + _LACKING * (lost - renamed) + _IDLE_BLOCK * is_idle

    def _is_idle(self, at: int) -> bool:
        """Whether the line starts a loop that cannot end, or a function that nothing calls."""
        for place in range(len(self._above[at].rows), len(self._above[at + 1].rows)):
            match self._rows[place].node:
                case ast.While(test) if _is_endless(test, body_of(self._rows, place)):
                    return True
                case ast.FunctionDef(name) if name not in self._uses:
                    body = body_of(self._rows, place)
                    return not any(isinstance(row.node, ast.Return) for row in body)
        return False


def _is_endless(test: ast.expr, body: Rows) -> bool:
    nodes, asked = nodes_in(body), list(ast.walk(test))
    may_leave = any(isinstance(node, ast.Break | ast.Return) for node in nodes)
    return not (
        may_leave
        or _WAYS_OUT & used_names(nodes)
        or may_change(body, used_names(asked))
        or any(isinstance(node, ast.Call) for node in asked)
    )


def _assigned(rows: Rows) -> set[str]:
    targets = (row.node.targets[0] for row in rows if isinstance(row.node, ast.Assign))
    return {each.id for each in targets if isinstance(each, ast.Name)}


def _headers(rows: Rows) -> list[str]:
    return [row.word for row in rows if row.word]
