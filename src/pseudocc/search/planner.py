"""Choosing a candidate for each statement, each in the scope that the earlier choices make."""

from collections.abc import Collection, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

from pseudocc.ir import nodes as ir
from pseudocc.ir.scope import Scope
from pseudocc.propose.candidate import Candidate
from pseudocc.propose.ensemble import QUICK, Effort, Ensemble, Sources
from pseudocc.propose.lifted import given, reading_of
from pseudocc.propose.model.context import MAIN
from pseudocc.propose.place import Level, Place, misfit
from pseudocc.propose.second_opinion import overrules, respelling, strained_lines, stray_lines
from pseudocc.search.foresight import foresight
from pseudocc.search.plan import Plan, Step
from pseudocc.semantics import analyse
from pseudocc.semantics.choices import Answers
from pseudocc.semantics.lowering import Lowered, implied, lower
from pseudocc.semantics.lowering.line import Role
from pseudocc.semantics.model import Program
from pseudocc.semantics.names.resolving import heads_function, report_slip
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Outline, Statement
from pseudocc.targets.cpp.program import spell_line
from pseudocc.targets.cpp.text.canonical import canonical
from pseudocc.targets.cpp.text.parsing import without_block_braces

_ELSE_WORDS = ("else", "otherwise", "elif")
_RESCUE = Effort(30, 20.0, slips=False)
_NOTHING = Lowered()
_LONG_PROGRAM = 100


class Version:
    """The program under one set of answers to the analysis's choices."""

    def __init__(self, program: Program, sources: Sources) -> None:
        self.program = program
        self.ensemble = Ensemble(program, sources)
        self.file_scope, self.scope = implied.at_file_scope(program)
        # The model's work on a long program is spared where it can be, and else begun early.
        is_long = len(program.readings) >= _LONG_PROGRAM and self.ensemble.models_each_line
        self.is_rehearsed = is_long and sources.grammar and not sources.ranks_each_line
        looks_ahead = is_long and not self.is_rehearsed
        self.foresight = foresight(program, self.ensemble, self.scope) if looks_ahead else iter(())
        self._lowered: dict[object, Lowered] = {}
        self._given: dict[Statement, Candidate] = {}

    def lowered(self, statement: Statement, candidate: Candidate, scope: Scope) -> Lowered:
        """Only the names in the line matter, so that many scopes share one answer."""
        seen = [(scope.symbol(name), name in scope.names) for name in candidate.names]
        key = statement, candidate, scope.function, scope.in_loop, scope.depth, *seen
        if key not in self._lowered:
            inner = scope.declare(candidate.hoisted)
            line = lower(self.program, statement, candidate.reading, inner, candidate.dialect)
            self._lowered[key] = line
        return self._lowered[key]

    def given(self, statement: Statement, code: str, scope: Scope) -> Candidate:
        if statement not in self._given:
            self._given[statement] = given(self.program, statement, code, scope)
        return self._given[statement]

    def spelt_as(
        self, statement: Statement, code: str, scope: Scope, place: Place
    ) -> Candidate | None:
        """The line's own candidate that comes out as this C++."""
        for each in self.ensemble.propose(statement, scope, place, QUICK):
            spelt = spell_line(self.lowered(statement, each, scope).statements, scope)
            if not each.hoisted and canonical(without_block_braces(spelt)) == canonical(code):
                return replace(each, score=0.0, origin="given", contradicts=None)
        return None


class Planner:
    """With `portable`, candidates that only C++ can say are the last resort."""

    def __init__(
        self,
        outline: Outline,
        sources: Sources,
        pins: Mapping[Statement, str | None],
        portable: bool = False,
    ) -> None:
        self.outline = outline
        self.pins = pins
        self.portable = portable
        self.statements = list(outline.walk())
        self._sources = sources
        self._versions: dict[Answers, Version] = {}

    @cached_property
    def offered(self) -> frozenset[Statement]:
        """Pins that choose among a line's own candidates. Read as C++, they would lose their
        meaning in Python, and their shifted indices and routines would mislead the analysis."""
        by_user = {s: code for s, code in self.pins.items() if code and s.given is None}
        if not by_user:
            return frozenset()
        others = {s: code for s, code in self.pins.items() if s not in by_user}
        free = Planner(self.outline, self._sources, others)
        steps, version = free.best().steps, free.version(())
        return frozenset(
            s
            for s, code in by_user.items()
            if version.spelt_as(s, code, steps[s].scope, steps[s].place)
        )

    def version(self, answers: Answers) -> Version:
        """Where the grammar has no good reading, the best guess is found to join the rest."""
        if answers in self._versions:
            return self._versions[answers]
        infers = self.outline.dialect.infers
        foreign = {s: code for s, code in self.pins.items() if s not in self.offered}
        lifted = {s: reading_of(code, Scope()) for s, code in foreign.items() if code and infers}
        adopted: dict[Statement, t.Action] = {s: each for s, each in lifted.items() if each}
        program = analyse(self.outline, answers, adopted)
        if infers:
            program = self._with_guesses(program, answers, adopted, foreign.keys())
        return self._versions.setdefault(answers, Version(program, self._sources))

    def _with_guesses(
        self,
        program: Program,
        answers: Answers,
        adopted: dict[Statement, t.Action],
        pinned: Collection[Statement],
    ) -> Program:
        unread = [s for s in self.statements if not s.readings and s not in pinned]
        has_rival = self._sources.guesser and program.dialect.knows_cpp
        stray = [s for s in stray_lines(program) if s not in pinned] if has_rival else []
        strained = [s for s in strained_lines(program) if s not in pinned] if has_rival else []
        if not (unread or stray or strained):
            return program
        without_stray = adopted | dict.fromkeys(stray, t.Jump("pass"))
        trial = analyse(self.outline, answers, without_stray) if stray else copy(program)
        trial.rivalled = {s: program.readings[s] for s in (*stray, *strained)}
        steps = self._first_plan(Version(trial, self._sources), answers).steps
        guesses = {s: guess.reading for s in unread if (guess := steps[s].candidate)}
        better = {
            s: best.reading
            for s in trial.rivalled
            if (best := steps[s].candidate) and overrules(best, s, steps[s].scope)
        }
        slips = {s: respelling(trial.rivalled[s][0], better[s]) for s in stray if s in better}
        better = {s: x for s, x in better.items() if self._sources.respells or not slips.get(s)}
        if guesses or better:
            program = analyse(self.outline, answers, adopted | guesses | better)
        for statement in better:
            if slip := slips.get(statement):
                report_slip(program, statement, *slip)
            else:
                program.rivalled[statement] = trial.rivalled[statement]
        return program

    def best(self, answers: Answers = ()) -> Plan:
        """The best candidate for each statement."""
        return self._first_plan(self.version(answers), answers)

    def _first_plan(self, version: Version, answers: Answers) -> Plan:
        if version.is_rehearsed:
            _Rehearsal(self, version, answers, {}, None).run()
        return _Walk(self, version, answers, {}, None).run()

    def revise(self, plan: Plan, edits: Mapping[Statement, Candidate]) -> Plan:
        """The plan with other candidates. Lines that a changed declaration affects follow suit."""
        version = self.version(plan.answers)
        return _Walk(self, version, plan.answers, {**plan.edits, **edits}, plan).run()

    def options(
        self, plan: Plan, effort: Effort, settled: Collection[Statement] = ()
    ) -> dict[Statement, tuple[Candidate, ...]]:
        """Each statement's candidates, in its scope in this plan. A `settled` one has no others."""
        ensemble, closed = self.version(plan.answers).ensemble, {*self.pins, *settled}
        open_steps = ((s, step) for s, step in plan.steps.items() if s not in closed)
        ensemble.prepare([(s, step.scope, step.place) for s, step in open_steps], effort)
        return {
            statement: tuple(filter(None, [step.candidate]))
            if statement in closed
            else self.usable(ensemble.propose(statement, step.scope, step.place, effort))
            for statement, step in plan.steps.items()
        }

    def usable(self, candidates: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
        if not self.portable:
            return candidates
        faithful = [each for each in candidates if not each.contradicts]
        if not any(map(_is_portable, faithful)):
            return tuple(faithful[:1])
        return tuple(filter(_is_portable, candidates))


def _is_portable(candidate: Candidate) -> bool:
    return not candidate.line.has(ir.Native, ir.Opaque)


@dataclass
class _Block:
    """Where a walk stands in a list of statements."""

    scope: Scope
    after: Role = "other"


class _Walk:
    def __init__(
        self,
        planner: Planner,
        version: Version,
        answers: Answers,
        edits: Mapping[Statement, Candidate],
        earlier: Plan | None,
    ) -> None:
        self._planner = planner
        self._version = version
        self._answers = answers
        self._edits = edits
        self._earlier = earlier
        self._steps: dict[Statement, Step] = {}

    def run(self) -> Plan:
        top = self._planner.outline.statements
        if any(statement.given == MAIN for statement in top):
            self._block(top, _Block(self._version.scope), "file")
        else:
            self._top_level(top, self._version.scope)
        steps = {statement: self._steps[statement] for statement in self._planner.statements}
        edits = {s: c for s, c in self._edits.items() if steps[s].candidate is c}
        return Plan(steps, self._answers, edits)

    def _top_level(self, top: tuple[Statement, ...], scope: Scope) -> None:
        """Functions may be called before they are defined, and use variables declared after."""
        place = Place("top", has_body=True)
        for statement in top:
            if heads_function(self._version.program, statement):
                line = self._choose(statement, scope.enter(), place)[1]
                scope = scope.declare(line.declared if line.shape.role == "function" else ())
        block = _Block(scope.enter())
        functions = []
        for position, statement in enumerate(top):
            inside = self._line(top, position, block, "top")
            if self._steps[statement].line.shape.role == "function":
                functions.append(statement)
            else:
                self._block(statement.body or (), _Block(inside), "inner")
        for statement in functions:
            if self._steps[statement].line.block is None:  # All on one line.
                step = self._steps[statement]
                found = self._choose(statement, block.scope, step.place)
                self._steps[statement] = step._replace(
                    candidate=found[0], line=found[1], scope=block.scope
                )
            inside = self._steps[statement].line.inside(block.scope)
            self._block(statement.body or (), _Block(inside), "inner")

    def _block(self, statements: tuple[Statement, ...], block: _Block, level: Level) -> None:
        for position, statement in enumerate(statements):
            inside = self._line(statements, position, block, level)
            if statement.body:
                self._block(statement.body, _Block(inside), "inner")

    def _line(
        self, statements: tuple[Statement, ...], position: int, block: _Block, level: Level
    ) -> Scope:
        """Chooses for one statement, and returns the scope of its block."""
        next(self._version.foresight, None)
        statement = statements[position]
        following = statements[position + 1] if position + 1 < len(statements) else None
        place = Place(
            level,
            block.after,
            has_body=statement.body is not None,
            before_else=following is not None and following.text.lower().startswith(_ELSE_WORDS),
            may_start_loop=following is not None and not following.body,
        )
        before, scope = implied.before(self._version.program, statement, block.scope)
        candidate, line = self._choose(statement, scope, place)
        self._steps[statement] = Step(candidate, line, scope, place, before)
        scope = scope.declare(candidate.hoisted if candidate else ())
        block.scope, block.after = scope.declare(line.declared), line.shape.role
        return line.inside(scope) if statement.body is not None else scope

    def _choose(
        self, statement: Statement, scope: Scope, place: Place
    ) -> tuple[Candidate | None, Lowered]:
        version = self._version
        if statement in self._planner.pins:
            code = self._planner.pins[statement]
            pin = None
            if code and statement in self._planner.offered:
                pin = version.spelt_as(statement, code, scope, place)
            if code is not None:
                pin = pin or version.given(statement, code, scope)
            return pin, version.lowered(statement, pin, scope) if pin else _NOTHING
        sure = self._at_a_glance(statement, scope, place)
        if sure and (not self._planner.portable or _is_portable(sure)):
            return sure, sure.line
        for candidate in self._candidates(statement, scope, place):
            line = version.lowered(statement, candidate, scope)
            if not line.faults and (candidate.defined or misfit(line, place) is not None):
                return candidate, line
        return None, _NOTHING

    def _at_a_glance(self, statement: Statement, scope: Scope, place: Place) -> Candidate | None:
        return None if self._earlier else self._version.ensemble.undisputed(statement, scope, place)

    def _candidates(self, statement: Statement, scope: Scope, place: Place) -> Iterable[Candidate]:
        if kept := self._edits.get(statement) or self._unaffected(statement, scope):
            yield kept
        for effort in (QUICK, _RESCUE):
            yield from self._planner.usable(
                self._version.ensemble.propose(statement, scope, place, effort)
            )

    def _unaffected(self, statement: Statement, scope: Scope) -> Candidate | None:
        """The earlier choice, unless a name in the line now stands for another sort of thing."""
        if self._earlier is None:
            return None
        step, sorts = self._earlier.steps[statement], self._version.ensemble.sorts
        return step.candidate if sorts(statement, scope) == sorts(statement, step.scope) else None


class _Rehearsal(_Walk):
    """Takes the grammar's word for each line, while the model scores it in a thread of its own."""

    def _at_a_glance(self, statement: Statement, scope: Scope, place: Place) -> Candidate | None:
        return self._version.ensemble.presume(statement, scope, place)
