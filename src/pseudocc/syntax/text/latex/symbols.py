"""What LaTeX's commands print."""

import re
from collections.abc import Iterable

from pseudocc.syntax.text.latex.tokens import Token


def _table(meanings: dict[str, str]) -> dict[str, str]:
    return {name: meaning for meaning, names in meanings.items() for name in names.split()}


SIGNS = _table({
    "<-": "gets leftarrow longleftarrow Leftarrow Longleftarrow coloneqq coloneq triangleq ← ⟵ ≔",
    "<->": "leftrightarrow longleftrightarrow Leftrightarrow rightleftarrows leftrightarrows ↔",
    "->": "to rightarrow longrightarrow →",
    "=": "isequal", "≡": "equiv ≡", "!=": "neq ne ≠", "<": "lt textless", ">": "gt textgreater",
    "<=": "leq le leqslant leqq ≤", ">=": "geq ge geqslant geqq ≥", "<<": "ll", ">>": "gg",
    "*": "times cdot ast star cdotp × · ⋅", "÷": "div ÷", "/": "slash", "-": "− –",
    "mod": "bmod mod %", "xor": "oplus veebar ⊕", "+": "circ frown mdoubleplus doubleplus",
    "and": "land wedge ∧", "or": "lor vee ∨", "not": "lnot neg ¬", "for all": "forall ∀",
    "∈": "in ∈", "∉": "notin ∉", "∪": "cup ∪", "∩": "cap ∩", "⊆": "subseteq ⊆",
    "\\": "setminus smallsetminus backslash textbackslash ∖",
    "...": "ldots dots cdots dotsc dotsb dotsm dotso twodots textellipsis …", ".": "ldotp",
    "|": "vert textbar", "divides": "mid", "∤": "nmid", "‖": "| Vert parallel", ":": "colon",
    "{": "{ lbrace", "}": "} rbrace", "[": "lbrack", "]": "rbrack", "⟨": "langle", "⟩": "rangle",
    "⌊": "lfloor", "⌋": "rfloor", "⌈": "lceil", "⌉": "rceil", "(|": "lvert", "|)": "rvert",
    "&": "&", "#": "#", "^": "textasciicircum",
})  # fmt: skip
CONSTANTS = _table({
    "∞": "infty ∞", "∅": "emptyset varnothing ∅", "nil": "bot perp Nil NIL Null NULL",
    "true": "TRUE True KwTrue top", "false": "FALSE False KwFalse",
})  # fmt: skip
WORDS = _table({
    "to": "TO To KwTo", "downto": "DOWNTO Downto DownTo KwDownTo KwDownto", "by": "By BY KwBy",
    "step": "Step STEP KwStep", "and": "AND And KwAnd", "or": "OR Or KwOr", "xor": "XOR Xor",
    "not": "NOT Not KwNot", "in": "In IN", "return": "RETURN Return KwRet Ret",
    "print": "PRINT Print KwPrint", "read": "READ Read", "goto": "Goto GOTO GoTo",
    "break": "Break BREAK KwBreak", "continue": "Continue CONTINUE KwContinue", "error": "Error",
    "for all": "algorithmicforall", "else if": "algorithmicelsif",
    "Require:": "algorithmicrequire", "Ensure:": "algorithmicensure",
})  # fmt: skip
WORDS |= {
    f"algorithmic{word}": word
    for word in "if then else end for do while loop repeat until function procedure return print "
    "to and or not xor true false output".split()
}
GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigmaf sigma tau upsilon phi chi psi omega"
).split()
LETTERS = {
    **{name: name for small in GREEK for name in (small, small.title())},
    **{chr(ord("α") + at): name for at, name in enumerate(GREEK)},
    **{chr(ord("Α") + at): name.title() for at, name in enumerate(GREEK)},
    **{f"var{name}": f"var{name}" for name in "epsilon theta phi rho sigma kappa pi".split()},
    "ell": "ell", "imath": "i", "jmath": "j", "nabla": "nabla", "deg": "deg", "det": "det",
}  # fmt: skip
FUNCTIONS = {
    **{name: name for name in "sin cos tan exp log ln lg gcd lcm min max arg sinh cosh".split()},
    "arcsin": "asin", "arccos": "acos", "arctan": "atan", "sum": "sum", "prod": "product",
    "tanh": "tanh", "argmin": "argmin", "argmax": "argmax",
}  # fmt: skip
ACCENTS = _table({
    "hat": "hat widehat", "bar": "bar overline", "tilde": "tilde widetilde", "dot": "dot",
    "ddot": "ddot", "check": "check", "under": "underline", "cal": "mathcal mathscr",
    "frak": "mathfrak",
})  # fmt: skip
DELIMITED = {"floor": "⌊⌋", "ceil": "⌈⌉", "abs": "||"}
"""So commonly defined that they are known even if the definition is in another file."""
FRACTIONS = frozenset("frac dfrac tfrac cfrac nicefrac sfrac".split())
TEXT_FONTS = _table({
    "word": "text textrm textnormal textup mbox hbox textbf textmd kw KwSty",
    "name": "textit textsl textsf emph id DataSty ArgSty",
    "constant": "textsc texttt const proc textproc FuncSty ProcNameSty",
})  # fmt: skip
"""Each font's style: a `constant` that nothing defines stands for its own text."""
VECTOR_FONTS = _table({"bold": "mathbf bm boldsymbol pmb", "arrow": "vec"})
MATH_FONTS = _table({
    "name": "mathit mathrm mathsf mathnormal operatorname func " + " ".join(VECTOR_FONTS),
    "constant": "mathtt",
})  # fmt: skip
NUMBER_SETS = {"R": "real", "Q": "real", "Z": "integer", "N": "integer"}
KEYWORDS = frozenset(
    "to downto down by step and or not xor mod div in is of if then else do for each all while "
    "return print read from with where otherwise true false nil null none inf".split()
)
_PLAIN = {"textbackslash": "\\", "textvisiblespace": " ", "ldots": "...", "dots": "..."}


def plain_text(tokens: Iterable[Token]) -> str:
    """Roughly what is printed, for a comment, a label or a string."""
    return re.sub(" +", " ", "".join(map(_printed, tokens)))


def label_of(tokens: Iterable[Token]) -> str:
    """The argument of `\\label` or `\\ref`, as a name that a jump can use."""
    return "at_" + re.sub(r"\W+", "_", "".join(token.text for token in tokens)).lower()


def _printed(token: Token) -> str:
    name = token.command
    if not name:
        return token.char or " " * (token.kind in ("space", "paragraph") and bool(token.text))
    if name in TEXT_FONTS or name in MATH_FONTS or name.startswith("@"):
        return ""
    if not name.isalpha():
        return " " if name in ",;:\\" else name
    return _PLAIN.get(name) or SIGNS.get(name) or CONSTANTS.get(name) or WORDS.get(name, name)
