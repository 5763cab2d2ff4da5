"""Expands a file's own macros, within a limit."""

import itertools
import re
from collections.abc import Iterable, Iterator

from pseudocc.syntax.text.latex.definitions import DEFINERS, Macro, retitled
from pseudocc.syntax.text.latex.tokens import Cursor, LatexError, Token, braced, command, letters

MAX_EXPANSION = 200_000
"""The tokens that all expansions together may give."""
ALGORITHM = re.compile(r"\w*(algo|pseudocode)\w*\*?|codebox|(function|procedure)\*?", re.I)
"""The environments that hold pseudocode."""
_RESTYLED = re.compile(
    r"(?i:statex?|(end|els|else|l|u|e)?(if|for|forall|while|else|repeat|until)|call|comment"
    r"|(end)?(function|procedure)|return|require|ensure)|tc[pc]|gets|KwTo|left|right"
)
"""A file may change how these look, but they keep their meaning."""
_LABELS = {"require": "algorithmicrequire", "ensure": "algorithmicensure"}


def expand(tokens: Iterable[Token], is_paper: bool) -> Iterator[Token]:
    """The tokens without definitions. A paper's prose is left as it is."""
    source, macros = Cursor(tokens), dict[str, Macro]()
    depth, environment, allowed = 0, "", MAX_EXPANSION
    switches = _Switches()
    for token in source:
        name = token.command
        if token.kind in ("begin", "end") and ALGORITHM.fullmatch(token.text):
            environment = token.text.rstrip("*") if token.kind == "begin" else ""
            depth = depth + 1 if token.kind == "begin" else max(0, depth - 1)
        is_macro = name in macros and not token.is_original
        if is_macro and (depth or not is_paper or _opens_algorithm(macros[name])):
            for piece in _expansion(macros[name], token, source):
                source.push(piece)
                allowed -= len(piece)
                if allowed < 0:
                    hint = "Check that no macro is defined in terms of itself."
                    raise LatexError("the macros here expand without end", token.line, hint)
        elif name in DEFINERS or name == "algrenewtext":
            found = DEFINERS[name](source) if name in DEFINERS else retitled(source, macros)
            for defined, macro in found:
                is_kept = name == "providecommand" and defined in macros
                if defined and not is_kept and not _RESTYLED.fullmatch(defined):
                    macros[defined] = macro
        elif name == "caption" and environment in ("function", "procedure"):
            macros |= _routine_of(source)
            yield token
        elif name == "let":
            _let(source, macros, switches.states)
        elif switches.obey(name, source):
            continue
        elif _LABELS.get(name.lower()) in macros:
            label = Token("command", _LABELS[name.lower()], token.line)
            source.push([token._replace(text="@label"), *braced([label], token.line)])
        else:
            yield token


def _opens_algorithm(macro: Macro) -> bool:
    return any(token.kind == "begin" and ALGORITHM.fullmatch(token.text) for token in macro.body)


def _expansion(macro: Macro, call: Token, source: Cursor) -> Iterator[list[Token]]:
    """In pieces, the last first. Arguments keep their own lines, and the rest gets the call's."""
    if macro.is_sized:
        source.accept("*"), source.option()
    arguments = []
    if macro.default is not None:
        given = source.option()
        default = [token._replace(line=call.line) for token in macro.default]
        arguments.append(default if given is None else given)
    arguments += [source.argument() for _ in range(macro.arity - len(arguments))]
    # A line break in an argument ends no statement and no remark.
    arguments = [[t._replace(text=" ") if t.text == "\n" else t for t in a] for a in arguments]
    edge = [Token("space", "", call.line)]  # It keeps the letters of two names apart.
    pieces, body = [edge], Cursor(macro.body)
    for token in body:
        number = body.take().char if token.char == "#" else ""
        if number in list("123456789"[: len(arguments)]):
            pieces.append(arguments[int(number) - 1] or edge)
        elif token.kind != "comment":
            pieces.append([token._replace(line=call.line)])
    return reversed([*pieces, edge])


def _routine_of(source: Cursor) -> dict[str, Macro]:
    """algorithm2e makes a command of the name in the caption of a `function`."""
    title = re.match(r"\{(\w+)", "".join(t.text for t in itertools.islice(source.ahead(), 80)))
    return {title[1]: Macro(command("@function", 0, letters(title[1], 0)))} if title else {}


def _let(source: Cursor, macros: dict[str, Macro], switches: dict[str, bool]) -> None:
    name = "".join(token.command for token in source.argument())
    source.accept("=")
    source.skip_blanks()
    value = source.take()
    if name and value.command in switches:
        switches[name] = switches[value.command]
    elif value.command in ("relax", "undefined", name):
        macros.pop(name, None)
    elif name and not _RESTYLED.fullmatch(name):
        macros[name] = macros.get(value.command, Macro([value._replace(is_original=True)]))


class _Switches:
    """`\\iffalse`, and the conditionals of `\\newif`."""

    def __init__(self) -> None:
        self.states = {"iftrue": True, "iffalse": False}
        self._open: list[bool] = []
        """For each open conditional, whether it is one of these."""

    def obey(self, name: str, source: Cursor) -> bool:
        setting = re.fullmatch(r"(.+)(true|false)", name)
        if name == "newif":
            self.states["".join(token.command for token in source.argument())] = False
        elif name and name in self.states:
            if self.states[name] or self._skip_branch(source) == "else":
                self._open.append(True)
        elif setting and f"if{setting[1]}" in self.states:
            self.states[f"if{setting[1]}"] = setting[2] == "true"
        elif name in ("else", "fi") and self._open[-1:] == [True]:
            self._open.pop()
            if name == "else":
                self._skip_branch(source)
        else:
            if self._is_conditional(name, source):
                self._open.append(False)
            elif name == "fi":
                del self._open[-1:]
            return False
        return True

    def _is_conditional(self, name: str, source: Cursor) -> bool:
        """Those such as `\\ifthenelse` take arguments, and have no `\\fi`."""
        is_of_tex = name.startswith("if") and name != "iff" and source.peek().kind != "{"
        return name in self.states or is_of_tex

    def _skip_branch(self, source: Cursor) -> str:
        """Gives the command that ends it."""
        depth, line = 1, source.line
        for token in source:
            if token.command == "newif":
                source.argument()
            depth += self._is_conditional(token.command, source) - (token.command == "fi")
            if not depth or (depth == 1 and token.command == "else"):
                return token.command
        raise LatexError("the conditional on this line never ends", line, "Add the missing \\fi.")
