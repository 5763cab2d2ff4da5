"""A line's words, and every way in which the grammar may take them."""

from collections.abc import Iterator, Sequence
from typing import Any

from pseudocc.dialects import Dialect
from pseudocc.syntax.grammar import bare_text
from pseudocc.syntax.grammar.chart import Edge
from pseudocc.syntax.grammar.rules import Rules
from pseudocc.syntax.grammar.spelling import near_keywords
from pseudocc.syntax.grammar.tokens import (
    DATE,
    THOUSANDS,
    UNKNOWN_COST,
    Token,
    Vocabulary,
    tokenize,
)
from pseudocc.syntax.tree import Name, Number, Text

_LONGEST_PHRASE = 5
_STARTS_A_FLAG = ("is", "has", "in", "all", "new")
_ONLY_ENGLISH = ("which", "each", "there", "following", "within", "whether", "into", "that", "when")
"""Never names in English, but the formal notations leave them free."""
_PRINTING = ("output", "display", "print")
_LONG_TABLE = 20
_MISSPELLING_COST = 5


class Lexer:
    """Finds the edges that start at each token of one line."""

    def __init__(self, rules: Rules, text: str, dialect: Dialect, known: Vocabulary | None) -> None:
        self.rules, self.text, self.dialect, self.known = rules, text, dialect, known
        self.tokens = tokenize(text)
        self.words = [token.text.lower() for token in self.tokens]

    def lattice(self, slips: Sequence[tuple[str, str]] = ()) -> list[list[Edge]]:
        """The edges at each position. `slips` are words that may stand for keywords."""
        terminals = self.rules.terminals
        return [
            [
                (terminals[terminal], end, cost, value)
                for terminal, end, cost, value in self._edges(at, slips)
                if terminal in terminals
            ]
            for at in range(len(self.tokens))
        ]

    def misspellings(self) -> list[tuple[str, str]]:
        """The words that are no keyword or known name, each with a keyword that it nearly is."""
        names = self.known.names if self.known else frozenset()
        return [
            (token.text, keyword)
            for token, word in zip(self.tokens, self.words, strict=True)
            if token.kind == "word" and word not in self.rules.terminals and word not in names
            for keyword in near_keywords(word, self.rules.terminals)
        ]

    def _edges(
        self, at: int, slips: Sequence[tuple[str, str]]
    ) -> Iterator[tuple[str, int, int, Any]]:
        token = self.tokens[at]
        if self.words[at - 1] in "[{" and (run := self._literals(at)):
            yield "LITERALS", at + 2 * len(run) - 1, 0, run
            return
        if token.kind == "string":
            yield "QUOTED", at + 1, 0, self._string(token)
            if self.known and token.text.lower() in self.known.files:
                yield "FILE_NAME", at + 1, -4, self._string(token)
            return
        if token.kind == "number":
            yield from self._number(at)
        elif token.kind == "sign":
            yield from self._signs(at)
        else:
            yield from self._word(at)
            yield from self._phrases(at)
            for written, keyword in slips:
                if written == token.text:
                    yield keyword, at + 1, _MISSPELLING_COST, keyword
        if at:
            yield "REST_OF_LINE", len(self.tokens), 0, None
            for end, cost in bare_text.spans(self.tokens, at, self.known):
                words = self.text[token.start : self.tokens[end - 1].end]
                yield "BARE_TEXT", end, cost, Text(words, "")

    def _string(self, token: Token) -> Text:
        quote, value = token.text[0], token.text[1:-1]
        return Text(value if self.dialect.escapes else value.replace("\\" + quote, quote), quote)

    def _literals(self, at: int) -> tuple[Number | Text, ...]:
        """The items of a long table, which would use up the parser's allowance one by one."""
        end = next((n for n in range(at, len(self.words)) if self.words[n] in "[]{}"), at)
        items, commas = self.tokens[at:end:2], self.words[at + 1 : end : 2]
        if len(items) < _LONG_TABLE or commas != [","] * (len(items) - 1):
            return ()
        if any(item.kind not in ("number", "string") for item in items):
            return ()
        return tuple(Number(x.text) if x.kind == "number" else self._string(x) for x in items)

    def _is_known(self, name: str) -> bool:
        return self.known is not None and name in self.known.names

    def _glued(self, at: int) -> bool:
        """Whether no space stands between the token and the next one."""
        return at + 1 < len(self.tokens) and self.tokens[at].end == self.tokens[at + 1].start

    def _number(self, at: int) -> Iterator[tuple[str, int, int, Any]]:
        text = self.tokens[at].text
        if self.dialect.has_dates and (date := DATE.match(self.text, self.tokens[at].start)):
            yield "DATE", at + 5, 0, date.groups()
            return
        yield "NUMERAL", at + 1, 0, text
        grouped = THOUSANDS.match(self.text, self.tokens[at].start)
        if grouped and self.dialect.wordings != "formal":
            # Outside a table, nobody writes 50 as 050.
            is_sure = ",0" in grouped[0] and not (at and self.words[at - 1] in "[{")
            end = at + 1 + 2 * grouped[0].count(",")
            yield "NUMERAL", end, -1 if is_sure else 3, grouped[0].replace(",", "")
        if self._glued(at) and (self.tokens[at + 1].kind == "word" or self.words[at + 1] == "("):
            yield "COEFFICIENT", at + 1, 1, text
            if (text, self.words[at + 1]) == ("0", "s"):
                yield "NOUGHTS", at + 2, 0, text

    def _signs(self, at: int) -> Iterator[tuple[str, int, int, Any]]:
        yield "LONE_SIGN", at + 1, 6, self.words[at]
        if self.dialect.has_pointers and self.words[at] in "^@":
            yield from self._pointer_signs(at)
        if self.words[at] == ".":
            is_inside = at > 0 and self._glued(at - 1) and self._glued(at)
            yield from [("_FULL_STOP", at + 1, 0, ".")] * (self.dialect.is_prose or not is_inside)
        if self.words[at] == "(":
            follows_word = at > 0 and self.tokens[at - 1].kind == "word" and self._glued(at - 1)
            yield "_TUPLE", at + 1, 4 if follows_word else 1, "("
        before, after = self.words[at - 1 : at], self.words[at + 1 : at + 2]
        if self.words[at] == "*":
            yield "_SPREAD", at + 1, 4 * self.dialect.knows_cpp, "*"
        if self.words[at] == "\\":
            ends_line = self.dialect.drops_quotes and after == ["n"] and self._glued(at)
            yield from [("_BACKSLASH", at + 1, 0, "\\")] * (not ends_line)
        if self.words[at] == "^":
            carets = self.dialect.carets
            is_xor = carets[0] == "xor" and before not in (["2"], ["10"]) and after != ["2"]
            yield "_POWER", at + 1, 2 * is_xor, "^"
            if "xor" in carets:
                yield "_XOR", at + 1, 2 * (not is_xor), "^"
        for end in range(at + 1, min(at + 3, len(self.tokens)) + 1):
            if self.tokens[end - 1].kind != "sign":
                break
            signs = "".join(self.words[at:end])
            spaces = sum(not self._glued(inner) for inner in range(at, end - 1))
            yield signs, end, 3 * spaces, signs

    def _pointer_signs(self, at: int) -> Iterator[tuple[str, int, int, Any]]:
        """A caret that touches what follows it, or nothing at all, is likelier to be a power."""
        follows_value = at > 0 and (
            self.tokens[at - 1].kind != "sign" or self.words[at - 1] in ")]^"
        )
        if not follows_value or self.words[at - 1] in self.rules.terminals:
            yield "_ADDRESS", at + 1, 2 * follows_value, None
        if self.words[at] == "^" and at and self._glued(at - 1):
            yield "_POINTED", at + 1, 1 if self._glued(at) else -1, None

    def _board_words(self, at: int, cost: int) -> Iterator[tuple[str, int, int, Any]]:
        text, word = self.tokens[at].text, self.words[at]
        for style in ("", self.dialect.name):
            yield f"{style}@{word}", at + 1, cost, word
        if self.known and text in self.known.types:
            yield "TYPE_NAME", at + 1, 3 * (text in self.known.hidden_types), text
        if not at and self.known and text in self.known.routines and self.words[1:2] == ["("]:
            # The program's own `display(x)` is no output, but its `print(x)` can only be.
            is_output = word == "print" and self.words[2:3] != [")"]
            yield from [("IDENT", 1, -1, text)] * (not is_output and word != "input")
        is_member = at > 0 and self.words[at - 1] in (".", "procedure", "function")
        if is_member and word == "return" and self.words[at + 1 : at + 2] == ["("]:
            yield "IDENT", at + 1, 3, text  # A library's method.
        if self.known and word in self.known.files:
            yield "FILE_NAME", at + 1, -4, Name(text)

    def _word(self, at: int) -> Iterator[tuple[str, int, int, Any]]:
        text, word, lists = self.tokens[at].text, self.words[at], self.rules.word_lists
        known = self._is_known(word) or word == "it"
        # In `max(a), b`, the brackets hold all that the maximum is of.
        is_call = word in ("max", "min") and self.words[at + 1 : at + 2] == ["("]
        yield word, at + 1, int(known and len(word) > 2) + 2 * (is_call and self._glued(at)), word
        if not self.dialect.knows_cpp:
            yield from self._board_words(at, int(known))
        if word in _PRINTING and self.dialect.logic == "operators" and not self._denies(at + 1):
            yield "_OUTPUT_OF_LOGIC", at + 1, int(known), word
        if len(word) == 3 and word.endswith("th"):
            yield "ORDINAL", at + 1, 0, Name(text[0])
        if self.words[at - 1 : at] == ["."] and self._is_hyphened(at):
            yield "HYPHENED", at + 3, -1 if self.known else 2, f"{text}_{self.tokens[at + 2].text}"
        for prefix in ("step", "s"):
            if word.startswith(prefix) and word.removeprefix(prefix).isdigit():
                yield "JOINED_STEP", at + 1, 0, word.removeprefix(prefix)
        is_free = word in _ONLY_ENGLISH and not self.dialect.is_prose
        if (word in lists["never_a_name"] and not is_free) or "'" in word:
            return
        if word in lists["seldom_a_name"] or is_free:
            cost = 2 if known else 8
        else:
            cost = int(not known and word in self.rules.terminals and len(word) > 1)
        called = self.words[at + 1 : at + 2] == ["("] or self.words[at - 1 : at] == ["."]
        if self.known and not known and not called:
            cost += UNKNOWN_COST
        yield "IDENT", at + 1, cost, text
        for short, name in self.known.short_names if self.known else ():
            if short == word:
                yield "IDENT", at + 1, 2, name
        if self.known and known and word not in self.known.flags:
            yield "QUANTITY", at + 1, -1, Name(text)

    def _is_hyphened(self, at: int) -> bool:
        """Whether a hyphen joins the word to one that is no name, as in `A.heap-size`."""
        hyphen, word, *_ = (*self.words[at + 1 : at + 3], "", "")
        is_joined = hyphen == "-" and self._glued(at) and self._glued(at + 1)
        return is_joined and word.isalpha() and len(word) > 2 and not self._is_known(word)

    def _denies(self, at: int) -> bool:
        """Whether the words are a message such as `Not found`, which names no variable."""
        first, *rest = self.words[at:] or [""]
        is_word = len(rest) == 1 and rest[0].isalpha() and rest[0] not in ("true", "false")
        return first == "not" and is_word and bool(self.known) and not self._is_known(rest[0])

    def _phrases(self, at: int) -> Iterator[tuple[str, int, int, Any]]:
        """Names of several words. Hyphenated ones, and the program's own, may hold any word."""
        if self.dialect.wordings == "formal":
            return
        parts, end = [self.tokens[at].text], at + 1
        costs = [2 if self.words[at] in _STARTS_A_FLAG else self._phrase_cost(at)]
        while end < len(self.tokens) and len(parts) < _LONGEST_PHRASE:
            hyphen = self.words[end] == "-" and self._glued(end - 1) and self._glued(end)
            token, word = self.tokens[end + hyphen], self.words[end + hyphen]
            if token.kind != "word" and (hyphen or not word.isdigit()):
                return
            joins = word in ("of", "per") or (word == "the" and self.words[end - 1] == "of")
            if hyphen:
                costs[-1] = 0
            costs.append(0 if hyphen or joins else self._phrase_cost(end))
            parts += [token.text] * (word != "the")
            end += hyphen + 1
            name = "_".join(parts)
            if word == "the":
                continue
            if self.known and name.lower() in self.known.described_names:
                yield "IDENT", end, 2, token.text
            elif self._is_known(name.lower()):
                yield "IDENT", end, -1, name
            elif self._is_known("".join(parts).lower()):
                yield "IDENT", end, 1, "".join(parts)
            elif None not in costs and not joins:
                unknown = 2 * UNKNOWN_COST * bool(self.known)
                yield "PHRASE", end, sum(filter(None, costs)) + len(costs) + 3 + unknown, name

    def _phrase_cost(self, at: int) -> int | None:
        word = self.words[at]
        if "'" in word or any(word in words for words in self.rules.word_lists.values()):
            return None
        return 3 * (len(word) == 1 or word.isdigit())
