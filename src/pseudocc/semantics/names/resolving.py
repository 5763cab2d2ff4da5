"""Chooses what each line means, and gives each thing in it its one name."""

import re
from dataclasses import replace
from typing import Any

from pseudocc.dialects import cpp_library
from pseudocc.semantics.mentions import Mention, mentions
from pseudocc.semantics.model import Program
from pseudocc.semantics.names.library import fold
from pseudocc.semantics.names.members import resolve_members
from pseudocc.semantics.names.normalising import Normaliser, Vocabulary
from pseudocc.semantics.names.only_file import name_only_file
from pseudocc.semantics.names.own_types import resolve_types
from pseudocc.semantics.names.spellings import Spellings, legal, nearest, shortened
from pseudocc.semantics.names.unquoted import unquoted_text
from pseudocc.semantics.trees import actions_in, extent, parts_of
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement


def words_of(statement: Statement) -> list[str]:
    """The words of a line that could be names."""
    return re.findall(r"[^\W\d]\w*", re.sub(r'"[^"]*"', "", statement.text))


def choose_readings(program: Program) -> None:
    """Rewrites `readings`, and fills in `parents`."""
    owners: dict[Statement, Statement | None] = {}
    for statement in program.outline.walk():
        parent = program.parents.setdefault(statement, None)
        program.parents.update(dict.fromkeys(statement.body or (), statement))
        owners[statement] = (
            statement if heads_function(program, statement) else parent and owners[parent]
        )
    if not program.dialect.knows_cpp:
        resolve_members(program, owners)
        resolve_types(program)
        name_only_file(program)
    vocabulary = _survey(program)
    normaliser = Normaliser(vocabulary, program.dialect)
    program.readings = {s: normaliser.readings(s.text, r) for s, r in program.readings.items()}
    if program.dialect.infers:
        _Namer(program, vocabulary, owners).run()


def heads_function(program: Program, statement: Statement) -> bool:
    first = next(iter(program.readings[statement]), None)
    return isinstance(first, t.Function) and (statement.body is not None or bool(first.inline))


def report_slip(program: Program, statement: Statement, name: str, meant: str) -> None:
    hint = f"Write `{meant}` if that is meant, or else give `{name}` its own value."
    program.report("warning", f"`{name}` is taken to mean `{meant}`", statement.span, hint)


def _survey(program: Program) -> Vocabulary:
    known = Vocabulary()
    for statement, readings in program.readings.items():
        if not readings or isinstance(readings[0], t.Opaque):
            program.unread_words.update(words_of(statement))
        parent = program.parents[statement]
        above = program.readings[parent][:1] if parent else ()
        in_record = any(isinstance(reading, t.Record) for reading in above)
        for action in actions_in(readings[0]) if readings else ():
            if isinstance(action, t.Function):
                known.functions[fold(action.name)] = action.name
            elif isinstance(action, t.Record | t.Enumeration):
                known.records[fold(action.name)] = action.name
                known.variables.update(map(fold, getattr(action, "members", ())))
            for node in parts_of(action):
                match node:
                    case t.Assign(t.Name(name), t.Text()) | t.Variable(name, t.Type("string")):
                        known.texts.add(fold(name))
                    case t.Assign(t.Name(name), t.Binary("-" | "/")):
                        known.scalars.add(fold(name))
                    case t.Binary("<<" | ">>" | "xor" | "|") | t.Assign(_, _, "<<" | ">>" | "xor"):
                        known.works_on_bits = True
                if isinstance(node, t.Index) and isinstance(node.base, t.Name):
                    known.indexed.add(fold(node.base.text))
                elif isinstance(node, t.Variable) and (in_record or isinstance(action, t.Record)):
                    known.fields[fold(node.name)] = node.name
                elif isinstance(node, t.Variable) and node.type:
                    known.numbers.update({node.name: node.value} if node.value else {})
                    if any(map(extent, node.type.dimensions)):
                        known.sized.add(fold(node.name))
                    elif _starts_empty(node.type):
                        known.lists.add(fold(node.name))
                elif isinstance(node, t.Assign) and isinstance(node.target, t.Call):
                    known.variables.add(fold(node.target.name))
                elif isinstance(node, t.Assign) and isinstance(node.target, t.Name):
                    made = node.value.type if isinstance(node.value, t.New) else None
                    if isinstance(node.value, t.ListOf) or _starts_empty(made):
                        known.lists.add(fold(node.target.text))
                elif isinstance(node, t.Read):
                    called = (target for target in node.targets if isinstance(target, t.Call))
                    known.variables.update(fold(target.name) for target in called)
            for name, role in mentions(action):
                if role != "use":
                    known.variables.add(fold(name))
    known.unread = set(map(fold, program.unread_words))
    return known


def _starts_empty(type_: t.Type | None) -> bool:
    kinds = ("list", "stack", "queue", "set")
    return type_ is not None and type_.name in kinds and not type_.dimensions


def _all_mentions(reading: t.Action) -> list[Mention]:
    return [mention for action in actions_in(reading) for mention in mentions(action)]


class _Namer:
    """Puts first the reading whose names exist, and respells the names of every reading."""

    def __init__(
        self, program: Program, known: Vocabulary, owners: dict[Statement, Statement | None]
    ) -> None:
        self._program = program
        self._known = known
        self._owners = owners
        self._headers: dict[Statement | None, t.Action] = {
            owner: program.readings[owner][0] for owner in owners.values() if owner
        }
        self._everywhere = Spellings()
        self._local = {owner: Spellings() for owner in (None, *owners.values())}
        self._uses: dict[str, int] = {}
        self._mentions: dict[Statement, list[Mention]] = {}
        for statement, readings in program.readings.items():
            found = self._mentions[statement] = _all_mentions(readings[0]) if readings else []
            if readings and isinstance(readings[0], t.Enumeration):
                found += [(member, "declare") for member in readings[0].members]
            self._everywhere.note(found)
            self._local[owners[statement]].note(found)
            if readings and not isinstance(readings[0], t.Print):
                for name, _ in found:
                    self._uses[fold(name)] = self._uses.get(fold(name), 0) + 1
        self._defined = [names[0] for names in self._everywhere.defined.values()]
        self._written = {name for found in self._mentions.values() for name, _ in found}
        self._functions = self._function_names()
        self._taken = {*self._functions.values(), *map(legal, known.records.values())}
        self._slips: dict[str, str | None] = {}
        self._in_full = shortened((s.text, found) for s, found in self._mentions.items())

    def _function_names(self) -> dict[str, str]:
        names = {x: x if "." in x else legal(x) for x in self._known.functions.values()}
        if written := self._known.functions.get("main"):
            called = any(
                isinstance(node, t.Call) and node.name == written
                for readings in self._program.readings.values()
                for reading in readings[:1]
                for node in t.descend(reading)
            )
            names[written] = "main_module" if called else "main"
        return names

    def run(self) -> None:
        program = self._program
        for statement, readings in program.readings.items():
            if not readings:
                continue
            if self._missing(statement, self._mentions[statement]):
                ranked = sorted(readings, key=lambda r: len(self._unknown(statement, r)))
                readings = unquoted_text(
                    program,
                    statement,
                    tuple(ranked),
                    self._unknown(statement, readings[0]),
                    self._uses.keys(),
                )
            program.readings[statement] = tuple(
                self._respelt(statement, reading, report=not rank)
                for rank, reading in enumerate(readings)
            )

    def _unknown(self, statement: Statement, reading: t.Action) -> list[str]:
        return self._missing(statement, _all_mentions(reading))

    def _missing(self, statement: Statement, found: list[Mention]) -> list[str]:
        return [
            name
            for name, role in found
            if role == "use"
            and not self._find(statement, name)
            and name not in self._program.unread_words
            and name not in cpp_library.VALUES
            and name not in self._functions
        ]

    def _find(self, statement: Statement, name: str) -> str | None:
        """The spelling under which the thing is defined."""
        local, name = self._local[self._owners[statement]], self._in_full.get(name, name)
        top = self._local[None]
        found = local.find(name) or top.find(name) or self._everywhere.find(name)
        if len(name) == 1 and top.find(name) == name:
            found = name  # The top level's `D`, beside a function's own `d`.
        if name in self._program.unread_words or name in cpp_library.VALUES:
            return name
        if len(name) == 1 and self._program.dialect.letter_case == "matters":
            return name if name in self._everywhere.defined.get(fold(name), ()) else None
        if found and (self._program.dialect.declares or fold(name) in self._everywhere.used):
            return found
        if name not in self._slips:
            self._slips[name] = self._slip(name, is_set=found is not None)
        meant = self._slips[name]
        return (local.find(meant) or meant) if meant else found

    def _slip(self, name: str, is_set: bool) -> str | None:
        if not is_set:
            return nearest(name, self._defined)
        # A value that is set and never used may be meant for a name that is both.
        meant = nearest(name, self._defined, slips_only=True)
        return meant if meant and fold(meant) in self._everywhere.used else None

    def _is_result(self, statement: Statement, name: str) -> bool:
        """Whether a function gives its result as in Pascal, by assigning to its own name, or by
        saying what the answer is."""
        owner = self._owners[statement]
        header = self._headers.get(owner)
        word = fold(name)
        if not isinstance(header, t.Function):
            return False
        if re.search(r"(?i)\bthe (answer|result) is\b", statement.text):
            is_spoken = word in ("answer", "result") and not self._program.dialect.declares
            if is_spoken and word not in self._everywhere.used:
                return True
        return fold(header.name) == word and word not in self._local[owner].used

    def _respelt(self, statement: Statement, reading: t.Action, report: bool) -> t.Action:
        def misspelt(name: str, meant: str) -> None:
            if report and fold(meant) != fold(name):
                report_slip(self._program, statement, name, meant)

        def variable(name: str) -> str:
            meant = self._find(statement, name) or name
            misspelt(name, meant)
            if fold(meant) not in self._everywhere.defined:
                return (
                    meant if meant in cpp_library.VALUES or meant in self._taken else legal(meant)
                )
            if legal(meant, self._taken) == meant:
                return meant
            return legal(meant, self._taken | (self._written - {meant}))

        def field(name: str) -> str:
            return legal(self._known.fields.get(fold(name), name), self._taken)

        parent = self._program.parents[statement]
        around = (reading, *(self._program.readings[parent][:1] if parent else ()))
        in_record = any(isinstance(each, t.Record) for each in around)

        def change(node: Any) -> Any:
            match node:
                case t.Name(text):
                    return node if (new := variable(text)) == text else t.Name(new)
                case t.Assign(t.Name(text), value, "") if self._is_result(statement, text):
                    return t.Return(value)
                case t.Variable(name):
                    return replace(node, name=field(name) if in_record else variable(name))
                case t.Call(name) if name.startswith("."):
                    return node
                case t.For(name) | t.ForEach(name):
                    return replace(node, variable=variable(name))
                case t.Enumeration(name, members):
                    return t.Enumeration(legal(name), tuple(map(variable, members)))
                case t.Member(_, name, None) if fold(name) in self._known.fields:
                    return replace(node, name=field(name))
                case t.Call(name) | t.Function(name) | t.Record(name) | t.Type(name):
                    if name in self._known.records.values():
                        return replace(node, name=legal(name))
                    if isinstance(node, t.Type):
                        return node
                    is_known = name in cpp_library.FUNCTIONS or name in self._program.unread_words
                    if name not in self._functions and not is_known:
                        meant = nearest(name, self._functions) or name
                        misspelt(name, meant)
                        name = meant
                    return replace(node, name=self._functions.get(name, name))
            return node

        return t.rewrite(reading, change)
