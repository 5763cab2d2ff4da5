"""Reads a row's tokens as atoms."""

import itertools
import re

from pseudocc.syntax.text.latex import symbols
from pseudocc.syntax.text.latex.atoms import NOTHING, Atom, bracketed
from pseudocc.syntax.text.latex.symbols import label_of, plain_text
from pseudocc.syntax.text.latex.tokens import Cursor, Token

_WORD = r"[^\W\d_α-ωΑ-Ω](?:[^\W_α-ωΑ-Ω])*"
_NUMBER = r"\d+(?:\.\d+)?(?:e-?\d+)?"
_THOUSANDS = re.compile(
    r"(?:(?:(?:\{,\}|[~ ])\d{3})+|(?=(?:,\d{3})*,0\d\d)(?:,\d{3})+)(?:\.\d+)?(?!\d)"
)
"""As in `10{,}500` and `10\\,500`. With a plain comma, only `10,000` is surely no pair."""
_SIGN = r"<->|:=|[<>!=+*/-]=|\+\+|--(?!-)|<<|>>|<>|&&|\.\.\.?|//|\*\*|."
_SAME_SIGN = {":=": "<-", "==": "=", "<>": "!=", "..": "...", "&&": "and"}
_NEGATED = {"=": "!=", "∈": "∉", "divides": "∤", "|": "∤", "≡": "≢", "<": ">=", ">": "<="}
_NEGATED |= {"<=": ">", ">=": "<", "exists": "exists no"}
_NAME = re.compile(r"[^\W\d]\w*(?:-[^\W\d]\w*)*")
_SPACES = (",", ";", ":", ">", "\\", "newline")
_REFERENCES = ("ref", "autoref", "cref", "Cref")
_BREAKS = ("quad", "qquad", "hfill")


def atoms_of(tokens: list[Token]) -> list[Atom]:
    return bracketed(_Reader(tokens).read())


class _Reader:
    def __init__(self, tokens: list[Token]) -> None:
        self.source = Cursor(tokens)
        self.atoms: list[Atom] = []
        self.apart = self.spaced = False
        self.font = ""
        self.groups = [0]
        """Where the atoms of each open group start."""

    @property
    def last(self) -> Atom:
        return self.atoms[-1] if self.atoms else NOTHING

    def read(self) -> list[Atom]:
        for token in self.source:
            if token.char:
                self._char(token)
            elif token.command:
                self._command(token)
            elif token.kind == "begin" and token.text == "cases":
                self._cases(token)
            elif token.kind in ("begin", "end"):
                self._add("unknown", f"\\{token.kind}{{{token.text}}}", token)
            elif token.kind == "{":
                self.groups.append(len(self.atoms))
            elif token.kind == "}":
                self.groups = self.groups[:-1] or [0]
            else:
                self.apart |= token.kind == "$"
                self.spaced |= token.is_blank and bool(token.text)
        return self.atoms

    def _add(self, kind: str, text: str, token: Token, style: str = "", *parts: list[Atom]) -> None:
        if kind == "sign" and self.last.sign == "\\not":
            self.atoms.pop()
            text = _NEGATED.get(text, f"not {text}")
        elif (text == "=" and not self.spaced and self.last.sign in tuple("+-*/:<>!=")) or (
            text in ("+", "-") and text == self.last.sign and not self.spaced
        ):
            text = self.atoms.pop().text + text
        text = _SAME_SIGN.get(text, text) if kind == "sign" else text
        self.atoms.append(Atom(kind, text, token.line, token.math, style, self.apart, list(parts)))
        self.last.font, self.font = self.font, ""
        self.apart = self.spaced = False

    def _letter(self, token: Token) -> None:
        self._add("name", symbols.LETTERS[token.text], token, "name")
        self.last.is_greek = self.last.text.lower() in symbols.GREEK

    def _argument(self) -> list[Atom]:
        return atoms_of(self.source.argument())

    def _char(self, token: Token) -> None:
        char, source = token.text, self.source
        if char in "_^":
            self._script(token)
        elif char in "'′’" and self._takes_prime():
            self.last.text += "_prime"
        elif char in "`'\"“‘":
            self._string(token)
        elif char in symbols.LETTERS:
            self._letter(token)
        elif not char.isascii() and (char in symbols.SIGNS or char in symbols.CONSTANTS):
            self._command(token)
        elif char != "&" or source.peek().char == "&":  # Alone, it only lines formulas up.
            source.push([token])
            if word := source.match(_WORD):
                self._name(word, token)
            elif not token.math and self.apart and (suffix := source.match(r"-(?:th|[a-z]{3,})")):
                self._add("name", suffix, token, "word")  # As in `$n$-bit`.
            elif number := source.match(_NUMBER):
                self._number(number, token)
            elif (self.spaced or self.apart or not self.last.name) and source.match(r"\.(?=\d)"):
                self._add("number", "0." + source.match(_NUMBER), token)
            else:
                is_arrow = not token.math and source.match("<-(?!>)")
                self._add("sign", is_arrow or source.match(_SIGN), token)

    def _name(self, word: str, token: Token) -> None:
        source = self.source
        while True:
            if source.peek().command in ("_", "textunderscore"):
                source.take()
                word += "_" + source.match(r"[^\W_]*")
            elif not token.math and (more := source.match(r"(?:['’]|-(?=\w\w))[^\W\d_]+")):
                word += more
            else:
                break
        is_letters = token.math and "_" not in word
        self._add("name", word, token, "letters" if is_letters else "word")

    def _number(self, number: str, token: Token) -> None:
        ahead = list(itertools.islice(self.source.ahead(), 40 * (len(number) < 4)))
        written = "".join("~" if t.command == "," else t.text[:1] or "?" for t in ahead)
        groups = _THOUSANDS.match(written)
        if groups and all(t.kind != "command" or t.text == "," for t in ahead[: groups.end()]):
            number += "".join(self.source.take().char for _ in groups[0]).replace(",", "")
        self._add("number", number, token)

    def _takes_prime(self) -> bool:
        is_keyword = self.last.word in symbols.KEYWORDS
        return bool(self.last.name) and not (self.spaced or self.apart or is_keyword)

    def _string(self, token: Token) -> None:
        source, inside = self.source, list[Token]()
        is_double = token.text in '"“' or bool(source.match(re.escape(token.text)))
        for each in source:
            ends = each.char in ("'", "’") and (not is_double or source.match("'"))
            if ends or (is_double and each.char in ('"', "”")):
                break
            inside.append(each)
        else:
            self._add("unknown", "a quotation that is never closed", token)
            return
        self._text(plain_text(inside), token, is_double)

    def _text(self, text: str, token: Token, is_double: bool) -> None:
        quote = '"' if is_double or "'" in text else "'"
        self._add("string", quote + text.replace('"', '\\"') + quote, token)

    def _script(self, token: Token) -> None:
        source, base = self.source, self.last
        # Writers forget the braces of `x_max` and `2^10`, but `a_ib_i` is two factors.
        run = source.match(r"\d\d+|[a-zA-Z]{3,}(?![a-zA-Z_^])" if token.math else r"[^\W_]+")
        tokens = [token._replace(text=char) for char in run] or source.argument()
        if len(tokens) == 1 and tokens[0].command and source.peek().kind == "{":
            takes_one = {*symbols.TEXT_FONTS, *symbols.MATH_FONTS, *symbols.ACCENTS}
            if tokens[0].command in takes_one:
                tokens += [source.peek(), *source.argument(), token._replace(kind="}")]
        if base.name and tokens and all(t.command == "prime" for t in tokens if not t.is_blank):
            base.text += "_prime" * sum(not t.is_blank for t in tokens)
        elif base is NOTHING or (base.below if token.text == "_" else base.above) is not None:
            self._add("unknown", f"this {token.text}", token)
        elif token.text == "_":
            base.below = atoms_of(tokens)
        else:
            base.above = atoms_of(tokens)
        self.apart = False

    def _command(self, token: Token) -> None:
        name, source = token.text, self.source
        if name in _SPACES or name in _BREAKS:
            self.spaced, self.apart = True, self.apart or name in _BREAKS
        elif name in symbols.SIGNS:
            self._add("sign", symbols.SIGNS[name], token)
        elif name in ("exists", "nexists", "not"):
            self._add("sign", {"nexists": "exists no", "not": "\\not"}.get(name, name), token)
        elif name in symbols.CONSTANTS:
            self._add("number", symbols.CONSTANTS[name], token)
        elif name in symbols.WORDS:
            self._add("name", symbols.WORDS[name], token._replace(math=False), "word")
        elif name in symbols.LETTERS:
            self._letter(token)
        elif name in symbols.FUNCTIONS:
            self._add("name", symbols.FUNCTIONS[name], token, "operator")
        elif name in symbols.FRACTIONS:
            self._add("fraction", "", token, "", self._argument(), self._argument())
        elif name in ("binom", "dbinom", "tbinom"):
            self._add("binomial", "", token, "", self._argument(), self._argument())
        elif name in ("over", "choose"):
            self._infix(token)
        elif name == "sqrt":
            degree = atoms_of(source.option() or [])
            self._add("root", "", token, "", self._argument(), degree)
        elif name in symbols.DELIMITED:
            source.accept("*")
            self._add("brackets", symbols.DELIMITED[name], token, "", self._argument())
        elif name in ("pmod", "pod"):
            self._add("sign", "(mod)", token, "", self._argument())
        elif name == "_":
            self._add("name", "unnamed" + source.match(r"\w*"), token, "name")
        elif name == "label":
            source.argument()
        elif name in _REFERENCES:
            self._add("name", label_of(source.argument()), token._replace(math=False), "reference")
        elif name == "substack":
            comma = token._replace(kind="char", text=",")
            source.push([comma if t.command == "\\" else t for t in source.argument()])
        elif name.startswith("attrib"):
            self._attributes(token)
        elif name in ("Call", "CALL", "@function", "@data", "@array"):
            self._call(token)
        elif name in symbols.ACCENTS:
            self._accent(token)
        elif name in ("mathbb", "mathds", "mathbbm"):
            self._add("name", plain_text(source.argument()).strip(), token, "set")
        elif name in symbols.TEXT_FONTS or name in symbols.MATH_FONTS or name == "@keyword":
            self._font(token)
        else:
            self._add("unknown", f"\\{name}", token)

    def _infix(self, token: Token) -> None:
        """`{a \\over b}` takes all of its group."""
        upper = bracketed(self.atoms[self.groups[-1] :])
        self.apart = bool(upper) and upper[0].apart
        del self.atoms[self.groups[-1] :]
        if self.groups[1:]:
            self.groups.pop()
            self.source.push([token._replace(kind="{")])
            lower = self._argument()
        else:
            lower = atoms_of(list(self.source))
        self._add("fraction" if token.text == "over" else "binomial", "", token, "", upper, lower)

    def _font(self, token: Token) -> None:
        inside = self.source.argument()
        style = symbols.TEXT_FONTS.get(token.text) or symbols.MATH_FONTS.get(token.text, "word")
        self.font = symbols.VECTOR_FONTS.get(token.text, self.font)
        written = plain_text(inside)
        text = written.strip()
        is_plain = all(t.kind != "$" and t.command in ("", "_", ",") for t in inside) and not any(
            t.kind == "$" for t in inside
        )
        is_operator = token.text == "operatorname" or (
            text.replace(" ", "").endswith(("min", "max")) and self.source.peek().char == "_"
        )
        if is_operator and text.replace(" ", "") in symbols.FUNCTIONS:
            self._add("name", symbols.FUNCTIONS[text.replace(" ", "")], token, "operator")
        elif token.text == "operatorname" and text == "*":
            self._font(token)
        elif token.text == "proc" or (is_plain and _NAME.fullmatch(text)):
            self.apart |= text != written
            self._add("name", re.sub(r"[ -]", "_", text) if style != "word" else text, token, style)
            self.apart = text != written
        elif token.text in symbols.VECTOR_FONTS and text.isdigit():
            self._add("number", text, token, "vector")
        elif style == "constant" and len(text) == 1 and not text.isdigit():
            self._text(text, token, is_double=False)
        else:
            edge = [token._replace(kind="$")] * (token.text not in symbols.MATH_FONTS)
            self.source.push([*edge, *inside, *edge])

    def _accent(self, token: Token) -> None:
        inner = self._argument()
        if token.text == "underline" and not (len(inner) == 1 and token.math):
            self.atoms += inner
        elif len(inner) == 1 and inner[0].name:
            self._add("name", f"{inner[0].name}_{symbols.ACCENTS[token.text]}", token, "name")
            self.last.below, self.last.above = inner[0].below, inner[0].above
            self.last.font = self.last.font or inner[0].font
        else:
            self._add("unknown", f"\\{token.text} over more than a name", token)

    def _call(self, token: Token) -> None:
        """`\\Call{F}{x}`, and a macro of algorithm2e, whose argument is optional."""
        title = plain_text(self.source.argument()).replace("'", " prime ")
        title = re.sub(r"\W+", "_", title).strip("_")
        is_data = token.text in ("@data", "@array")
        self._add("name", title, token, "name" if is_data else "routine")
        if self.source.has_group() and ((inner := self._argument()) or not is_data):
            self._add("brackets", "[]" if token.text == "@array" else "()", token, "", inner)

    def _attributes(self, token: Token) -> None:
        """clrscode's `\\attrib{x}{key}`. Each further `b` in its name is one more attribute."""
        self.atoms += self._argument()
        for _ in range(token.text.count("b")):
            self._add("sign", ".", token)
            inside = self.source.argument()
            if _NAME.fullmatch(text := plain_text(inside).strip()):
                self._add("name", text.replace("-", "_"), token, "name")
            else:
                self.atoms += atoms_of(inside)

    def _cases(self, token: Token) -> None:
        """The parts are each value and then its condition."""
        cells: list[list[list[Token]]] = [[[], []]]
        column = 0
        for each in itertools.takewhile(lambda t: t.kind != "end", self.source):
            if each.command == "\\":
                cells, column = [*cells, [[], []]], 0
                if self.source.peek().char == "[":
                    self.source.option()
            elif each.char == "&":
                column = 1
            else:
                cells[-1][column].append(each)
        parts = [atoms_of(cell) for row in cells if plain_text(row[0]).strip() for cell in row]
        self._add("cases", "", token, "", *parts)
