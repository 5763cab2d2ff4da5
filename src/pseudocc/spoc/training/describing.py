"""C++ described in English, as many different writers might."""

import random

from pseudocc.spoc.training.phrasebook import fill, match, phrasebook
from pseudocc.targets.cpp.text import library
from pseudocc.targets.cpp.text.canonical import ENDL
from pseudocc.targets.cpp.text.declarations import declarators, split_declaration
from pseudocc.targets.cpp.text.layout import spell
from pseudocc.targets.cpp.text.parsing import BLOCK, Node, chain, symbol


class NoWordingError(Exception):
    """The phrasebook has no words for this code."""


class Writer:
    """One imagined writer, who keeps to a level of wordiness."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._book = phrasebook()
        self._wordy_logic = rng.choice((0.1, 0.9, 1.0, 1.0))
        self._wordy_sums = rng.choice((0.0, 0.0, 0.0, 0.15, 0.6))
        self._wordy_rest = rng.choice((0.1, 0.7, 1.0))
        self._drops_quotes = rng.random() < 0.15

    def line(self, line: Node) -> str:
        if line.parts[0].kind != "else":
            return self._sequence(line.parts)
        rest = [part for part in line.parts[1:] if part is not BLOCK]
        return f"{self._say('otherwise')} {self._sequence(tuple(rest)) if rest else ''}".strip()

    def expression(self, node: Node) -> str:
        if self._rng.random() < self._wordiness(node) and (text := self._phrase(node)):
            return text
        if node.kind in ("char_literal", "string_literal"):
            if self._drops_quotes and node.text[1:-1].replace(" ", "").isalnum():
                return node.text[1:-1].strip()
            return f'"{node.text[1:-1]}"' if self._rng.random() < 0.15 else node.text
        if node.kind == "call_expression" and _is_own_call(node) and self._wordy_rest > 0.5:
            return self._call("call", node)
        if node.kind in ("template_function", "type_descriptor", "lambda_expression"):
            return spell(node)
        if node.kind == "call_expression" and node.parts[0].kind == "field_expression":
            return spell(node.parts[0]) + self.expression(node.parts[1])
        return node.text or " ".join(map(self.expression, node.parts))

    def statement(self, node: Node) -> str:
        match node.kind:
            case "compound_statement":
                return self._sequence(node.parts[1:-1])
            case "declaration":
                return self._declaration(node)
            case "function_definition" if node.parts[-1] is BLOCK:
                return self._function(node)
            case "for_statement" | "for_range_loop":
                return self._loop(node)
        if text := self._phrase(node):
            return text
        inner = node.parts[0] if node.kind == "expression_statement" else node
        if chain(inner, ">>")[0].text == "cin":
            return self._read(chain(inner, ">>")[1:])
        if chain(inner, "<<")[0].text == "cout":
            return self._print(chain(inner, "<<")[1:])
        if inner.kind == "call_expression" and inner.parts[0].kind == "identifier":
            return self._call("call_statement", inner)
        raise NoWordingError

    def _wordiness(self, node: Node) -> float:
        if node.kind != "binary_expression":
            return self._wordy_rest
        operator = node.parts[1].text
        if operator in ("&&", "||"):
            return 0.95
        if operator in ("+", "-", "*", "/"):
            return self._wordy_sums
        return self._wordy_logic if operator[0] in "<>=!" else self._wordy_rest

    def _phrase(self, node: Node) -> str | None:
        found = []
        for phrase in self._book.by_kind.get(node.kind, ()):
            holes: dict[str, Node] = {}
            if match(phrase.pattern, node, holes):
                found.append((phrase, holes))
        if not found:
            return None
        weights = [len(phrase.wordings) for phrase, _ in found]
        phrase, holes = self._rng.choices(found, weights)[0]
        described = {
            hole: self.statement(part) if hole in "SR" else self.expression(part)
            for hole, part in holes.items()
        }
        return fill(phrase.wordings, self._rng, **described)

    def _say(self, name: str, **holes: str) -> str:
        return fill(self._book.lists[name], self._rng, **holes)

    def _join(self, items: list[str], *others: str) -> str:
        comma, last = self._rng.choice(
            [(", ", ", "), (", ", " and "), (", ", " and "), (", ", ", and "), (" and ", " and ")]
            + [(other, other) for other in others]
        )
        return last.join(filter(None, [comma.join(items[:-1]), *items[-1:]]))

    def _sequence(self, statements: tuple[Node, ...]) -> str:
        if not statements:
            raise NoWordingError
        return self._join([self.statement(each) for each in statements], " then ", "; ")

    def _read(self, places: list[Node]) -> str:
        names = [self.expression(place) for place in places]
        return self._say("read", N=self._join(names, " then ", " read ", " "))

    def _print(self, items: list[Node]) -> str:
        ending = ""
        if items[-1:] == [ENDL]:
            items = items[:-1]
            ending = self._say("line_end") if self._rng.random() < 0.4 else ""
        if not items:
            return self._say("only_line_end")
        texts = [self.expression(item) for item in items]
        return self._say("print", N=self._join(texts, " print ", " then ", ", ")) + ending

    def _call(self, wording: str, call: Node) -> str:
        arguments = [self.expression(item) for item in call.parts[1].items]
        if not arguments:
            return ("call " if wording == "call_statement" else "") + spell(call)
        text = self._say(wording, N=call.parts[0].text, V="\0")
        return text.replace("\0", ", ".join(arguments) if "(" in text else self._join(arguments))

    def _loop(self, loop: Node) -> str:
        keyword, opening, start, *rest, body = loop.parts
        type_ = ""
        if start.kind == "declaration":
            specifiers, (first, *others) = split_declaration(start)
            if others:
                raise NoWordingError
            is_usual = specifiers[0].text == "int"
            if self._rng.random() < (0.12 if is_usual else 0.8):
                type_ = self._type(specifiers) + " "
            rest = [symbol(";"), *rest]
            start = Node("assignment_expression", first.parts)
        header = self._phrase(Node(loop.kind, (keyword, opening, start, *rest, BLOCK)))
        if header is None:
            raise NoWordingError
        header = header.replace("for ", "for " + type_, 1)
        if body is BLOCK:
            return header
        inner = self.statement(body)
        forms = [f"{header}, {inner}"] * 4 + [f"{header} {inner}", f"{header} do {inner}"]
        return self._rng.choice([*forms, f"{inner} {header}"])

    def _type(self, specifiers: tuple[Node, ...], plural: bool = False) -> str:
        words = []
        for node in specifiers:
            if node.kind == "template_type":
                arguments = [self._type(item.parts) for item in node.parts[1].items]
                name = node.parts[0].text.replace("_", self._rng.choice("_ "))
                link = " to " if "map" in name else self._rng.choice((", ", " and "))
                words.append(self._say("container", N=name, T=link.join(arguments)))
            elif spell(node) in self._book.types:
                words.append(fill(self._book.types[spell(node)], self._rng))
            else:
                words.append(
                    self._rng.choice(("const", "constant"))
                    if spell(node) == "const"
                    else spell(node)
                )
        return " ".join(words) + ("s" if plural and self._rng.random() < 0.7 else "")

    def _declaration(self, node: Node) -> str:
        found = declarators(node)
        specifiers = split_declaration(node)[0]
        type_ = self._type(specifiers, plural=len(found) > 1)
        values_come_later = self._rng.random() < 0.5
        names, later, arrays = [], [], []
        for name, declarator, values in found:
            is_set = declarator.kind == "init_declarator" and declarator.parts[1].text == "="
            shape = declarator.parts[0] if is_set else declarator
            value = self.expression(declarator.parts[2]) if is_set else ""
            sizes = [self.expression(size) for size in values[is_set:]][::-1]
            if shape.kind == "array_declarator" and sizes and self._rng.random() < 0.85:
                size = self._rng.choice((" by ", " by ", " x ")).join(sizes)
                arrays.append((name, size + (f" = {value}" if is_set else "")))
                names.append(self._say("sized", N=name, Z=arrays[-1][1]))
            elif shape.kind not in ("identifier", "array_declarator"):
                if len(sizes) != 1 or specifiers[-1].kind != "template_type":
                    raise NoWordingError
                names.append(f"{name} {self._rng.choice(('of', 'with'))} size {sizes[0]}")
            elif is_set and values_come_later:
                names.append(spell(shape))
                later.append(f"{name} {self._rng.choice(('=', '=', '=', 'as', 'set to'))} {value}")
            else:
                names.append(
                    self._say("initial", N=spell(shape), V=value) if is_set else spell(shape)
                )
        ending = self._say("initial_later", N=self._join(later)) if later else ""
        if arrays and self._rng.random() < 0.7:
            return self._declaration_by_groups(type_, names, arrays) + ending
        is_bare = all(name.isidentifier() for name in names)
        wording = "declare_after" if is_bare and self._rng.random() < 0.5 else "declare"
        return self._say(wording, T=type_, N=self._join(names)) + ending

    def _declaration_by_groups(
        self, type_: str, names: list[str], arrays: list[tuple[str, str]]
    ) -> str:
        """`n = integer, a = integer array of size 5`: the type is said again for each group."""
        name_first = self._rng.random() < 0.5
        groups: list[str] = []
        plain: list[str] = []
        pending = list(arrays)
        for name in [*names, ""]:
            if name and not name.startswith(("array ", "an array ")):
                plain.append(name)
                continue
            if plain:
                joined, plain = self._join(plain), []
                groups.append(f"{joined} = {type_}" if name_first else f"{type_} {joined}")
            if name and pending:
                array, size = pending.pop(0)
                wording = "sized_after" if name_first else "sized_typed"
                text = self._say(wording, T=type_, N=array, Z=size)
                groups.append(f"{array} = {text}" if name_first else text)
        verb = "" if name_first else self._rng.choice(("create ", "declare "))
        return verb + self._join(groups)

    def _function(self, node: Node) -> str:
        specifiers, (declarator, *_) = split_declaration(node)
        if declarator.kind != "function_declarator":
            raise NoWordingError
        parameters, previous = [], None
        for parameter in declarator.parts[1].items:
            if parameter.kind != "parameter_declaration" or len(parameter.parts) < 2:
                raise NoWordingError
            types, (shape, *_) = split_declaration(parameter)
            kind = {"array": "array ", "pointer": "pointer ", "reference": "reference "}
            marker = kind.get(shape.kind.removesuffix("_declarator"), "")
            repeats = types == previous and not marker and self._wordy_rest > 0.5
            name = declarators(parameter)[0].name
            parameters.append(name if repeats else f"{self._type(types)} {marker}{name}")
            previous = None if marker else types
        is_procedure = specifiers[-1].text == "void" and self._rng.random() < 0.5
        return self._say(
            "procedure" if is_procedure else "function",
            N=declarator.parts[0].text,
            V=self._join(parameters) or self._rng.choice(("no arguments", "nothing")),
            T=self._type(specifiers),
        )


def _is_own_call(call: Node) -> bool:
    return call.parts[0].kind == "identifier" and not library.is_library(call.parts[0].text)
