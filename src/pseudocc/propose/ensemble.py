"""All proposers as one: a line's candidates, ranked on one scale."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pseudocc.frozen import frozen
from pseudocc.ir import nodes as ir
from pseudocc.ir.scope import Scope
from pseudocc.ir.types import DataType
from pseudocc.propose import ranking
from pseudocc.propose.candidate import Candidate
from pseudocc.propose.grammar import grammar_candidates
from pseudocc.propose.later_uses import LaterUses
from pseudocc.propose.model.guessers import Guesser
from pseudocc.propose.place import Place
from pseudocc.propose.pool import Entry, Pool
from pseudocc.propose.undisputed import Presumption
from pseudocc.propose.words import words_of
from pseudocc.semantics.model import Program
from pseudocc.syntax.outline import Statement

LIKELIEST = "likeliest"
"""Labels the candidate that would lead, had the dialect's rules not put another first."""

_LEAD_OF_DEFINED = 3.0
_SURE = math.log(0.4)
_PLAUSIBLE = math.log(0.15)


class Effort(NamedTuple):
    """How hard to look: the beam's width, and how unlikely a repair may be."""

    width: int
    reach: float
    slips: bool = True


QUICK = Effort(5, 3.0, slips=False)
THOROUGH = Effort(20, 9.0)
EXHAUSTIVE = Effort(100, 14.0)


@frozen
class Sources:
    """The proposers to use. The model is asked for only when a line needs it."""

    guesser: Callable[[], Guesser] | None
    grammar: bool = True
    repairs: bool = True
    prompts: bool = True
    respells: bool = True
    """Whether a first answer may take a variable that nothing uses for a slip."""
    ranks_each_line: bool = True
    """Whether the alternatives of every line will be asked for, even if the first plan passes."""


class Ensemble:
    """Remembers its answers by the types of the names that a line mentions."""

    def __init__(self, program: Program, sources: Sources) -> None:
        self._program = program
        self._sources = sources
        self._later = LaterUses(program.outline)
        self._mentions: dict[Statement, tuple[str, ...]] = {}
        self._agreed: set[Statement] = set()
        self._ranked: dict[object, tuple[Candidate, ...]] = {}
        self._presumed: dict[Statement, tuple[object, Presumption]] = {}

    def sorts(self, statement: Statement, scope: Scope) -> tuple[object, ...]:
        """Whether an integer is 64 bits wide changes little, and the search flips that often."""
        return tuple(_sort_of(scope.get(name)) for name in self._words(statement))

    def prepare(self, lines: Sequence[tuple[Statement, Scope, Place]], effort: Effort) -> None:
        """Decodes in one batch the lines that `propose` is about to be asked for."""
        wanted = [
            (statement, scope)
            for statement, scope, place in lines
            if self._needs_model(bool(statement.readings))
            and statement not in self._agreed
            and self._key(statement, scope, place, effort) not in self._ranked
        ]
        if wanted and self._sources.guesser:
            self._sources.guesser().prepare(wanted, effort.width)

    @property
    def models_each_line(self) -> bool:
        return self._sources.guesser is not None and self._needs_model(is_read=True)

    def expect(self, statement: Statement, scope: Scope) -> None:
        """Lets the model start on a line that is likely to come up soon, in this scope."""
        if self._sources.guesser:
            self._sources.guesser().expect(statement, scope, QUICK.width)

    def presume(self, statement: Statement, scope: Scope, place: Place) -> Candidate | None:
        """The grammar's first reading, which the model begins to score for `undisputed`."""
        readings = self.readings(statement, scope)
        if not (readings and self._sources.guesser) or any(x.line.faults for x in readings):
            return None
        pool, first = Pool(self._program, statement, scope, place, self._later), readings[0]
        pool.gather([], [first], None)
        for entry in pool.valid():
            if score := self._sources.guesser().begin_score(statement, scope, pool.code_of(first)):
                seen = self._seen(statement, first, scope, place)
                self._presumed[statement] = seen, Presumption(readings, entry.paths[0], score)
                return first
        return None

    def undisputed(self, statement: Statement, scope: Scope, place: Place) -> Candidate | None:
        """What was presumed, if `propose` is bound to be sure of it."""
        seen, presumed = self._presumed.get(statement, (None, None))
        if not presumed or seen != self._seen(statement, presumed.readings[0], scope, place):
            return None
        if found := presumed.upheld(QUICK.width, QUICK.reach):
            self._agreed.add(statement)
        return found

    def propose(
        self, statement: Statement, scope: Scope, place: Place, effort: Effort
    ) -> tuple[Candidate, ...]:
        """The candidates that can stand here, best first, with log-probabilities as scores."""
        key = self._key(statement, scope, place, effort)
        if key not in self._ranked:
            entries = self.entries(statement, scope, place, effort)
            self._ranked[key] = _ranked(entries, self._program.dialect.declares)
        return self._ranked[key]

    def entries(
        self, statement: Statement, scope: Scope, place: Place, effort: Effort
    ) -> list[Entry]:
        """The same with their features, for tuning the ranker."""
        sources = self._sources
        readings = self.readings(statement, scope) if sources.grammar else []
        guesser = None
        if sources.guesser and self._needs_model(any(not each.line.faults for each in readings)):
            guesser = sources.guesser()
        pool = Pool(self._program, statement, scope, place, self._later)
        # Where model and grammar agree, a wider beam finds nothing that the repairs don't.
        width = QUICK.width if statement in self._agreed else effort.width
        guesses = guesser.guess(statement, scope, width) if guesser else []
        best = pool.gather(guesses, readings, guesser)
        if effort is QUICK and best and readings and guesses[0][1] > _SURE:
            self._agreed |= {statement} if best.line.essence == readings[0].line.essence else set()
        if sources.repairs:
            pool.mend(effort.reach)
            if effort.slips:
                pool.add_slips(effort.reach)
        return pool.valid()

    def readings(self, statement: Statement, scope: Scope) -> list[Candidate]:
        """The grammar's, also those that have faults."""
        return grammar_candidates(self._program, statement, scope, self._sources.prompts)

    def _key(self, statement: Statement, scope: Scope, place: Place, effort: Effort) -> object:
        sorts = self.sorts(statement, scope)
        near = tuple(name in scope.names for name in self._mentions[statement])
        result = _sort_of(scope.function.type.element if scope.function else None)
        return statement, place, effort, result, sorts, near

    def _seen(self, statement: Statement, reading: Candidate, scope: Scope, place: Place) -> object:
        """All of its surroundings that bear on a line."""
        names = (*self._words(statement), *reading.names)
        symbols = [(scope.symbol(name), name in scope.names) for name in names]
        return place, scope.function, scope.in_loop, scope.depth, symbols

    def _words(self, statement: Statement) -> tuple[str, ...]:
        if statement not in self._mentions:
            words = (word.text for word in words_of(statement.text) if word.kind == "word")
            self._mentions[statement] = tuple(dict.fromkeys(words))
        return self._mentions[statement]

    def _needs_model(self, is_read: bool) -> bool:
        """It knows only English, so in other dialects it sees just what the grammar cannot read."""
        return self._program.dialect.blocks == "indented" or not is_read


def _sort_of(type_: DataType | None) -> object:
    if type_ is None:
        return None
    return "int" if type_.kind == "long" else type_.kind, tuple(map(_sort_of, type_.parts))


def _ranked(entries: list[Entry], is_spacing_open: bool) -> tuple[Candidate, ...]:
    if not entries:
        return ()
    energies = [entry.energy for entry in entries]
    defined = next((i for i, entry in enumerate(entries) if entry.candidate.defined), None)
    if defined is not None:
        entries[0].repairs |= {LIKELIEST} if defined else set()
        rival = max((e for i, e in enumerate(energies) if i != defined), default=-math.inf)
        energies[defined] = max(energies[defined], rival + _LEAD_OF_DEFINED)
    unheard_of = [ranking.energy({ranking.NONE_OF_THESE: 1})] if defined is None else []
    total = ranking.log_sum(energies + unheard_of)
    scored = sorted(zip(energies, entries, strict=True), key=lambda pair: -pair[0])
    best = scored[0][1].candidate
    # What nobody could read says nothing that a candidate might contradict.
    is_unread = scored[0][0] - total < _SURE and not any(map(_is_read, entries))
    faithful = {best.line.essence} | {
        entry.candidate.line.essence
        for energy, entry in scored
        if is_unread or _is_read(entry) or (defined is None and energy > scored[0][0] + _PLAUSIBLE)
    }

    def is_faithful(entry: Entry) -> bool:
        line, is_slip = entry.candidate.line, entry.candidate.origin == "repair"
        if is_slip and line.has(ir.Print) and not (is_spacing_open or is_unread):
            return entry.candidate is best or _is_read(entry)
        return line.essence in faithful

    return tuple(
        replace(
            entry.candidate,
            score=round(energy - total, 3),
            contradicts=None if is_faithful(entry) else best.reading,
            repairs=frozenset(entry.repairs),
        )
        for energy, entry in scored
    )


def _is_read(entry: Entry | None) -> bool:
    """Whether it is one of the grammar's readings, or one that was mended to stand."""
    return entry is not None and (
        entry.candidate.origin == "grammar" or _is_read(entry.mended_from)
    )
