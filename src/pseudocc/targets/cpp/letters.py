"""Text that is counted in letters. C++ has wide strings for that, used only where it shows."""

import re

from pseudocc.ir import nodes as ir
from pseudocc.ir.operations import COMPARISONS, OPERATIONS
from pseudocc.ir.walking import walk

SETUP = 'if (!setlocale(LC_CTYPE, "C.UTF-8")) setlocale(LC_CTYPE, "en_US.UTF-8");'
HEADERS = ("clocale", "cwctype")
FILE_HEADERS = ("codecvt", "locale")
ROUTINES = {
    "path_of": """// Files and their names are in UTF-8.
auto path_of(const string& name) {
    locale::global(locale(locale(), new codecvt_utf8<wchar_t>));
    return wstring_convert<codecvt_utf8<wchar_t>>().to_bytes(name);
}"""
}
"""Those that take more than other names."""
_WIDE = {
    **{name: f"w{name}" for name in "cerr cin cout istream istringstream ostringstream".split()},
    **{name: f"w{name}" for name in "ifstream ofstream streambuf string stringstream".split()},
    **{f"is{name}": f"isw{name}" for name in "alnum alpha digit lower punct space upper".split()},
    "char": "wchar_t",
    "to_string": "to_wstring",
    "tolower": "towlower",
    "toupper": "towupper",
}
_TOKEN = re.compile(r"""//.*|L?"(?:[^"\\]|\\.)*"|L?'(?:[^'\\]|\\.)+'|(?:unsigned )?\w+""")
_SAME_ON_BYTES = frozenset(COMPARISONS) | frozenset(
    """max min concatenate empty contains count repeat append prepend clear swap is_digit is_space
    is_number is_integer order_of trim words split replaced starts_with ends_with prompted read
    read_line give_up with_infinity received note filled then_at date_in opened open_named
    open_random file_named always_open delete_file rename_file in_folder integer_in
    truth_in""".split()
)


def counts_letters(program: ir.Program) -> bool:
    """Whether a letter of several bytes could make a difference."""
    nodes = list(walk(program.statements)) if program.counts_letters else []
    return any(map(_counts, nodes)) and any(map(_may_bring_letters, nodes))


def _may_bring_letters(node: ir.Node) -> bool:
    """Whether a letter outside ASCII may get into the program here."""
    match node:
        case ir.Literal(_, value):
            return not str(value).isascii()
        case ir.Read(targets) | ir.Op(_, "read" | "read_line", targets):
            return any(target.type.innermost.is_text for target in targets)
        case ir.Op(type_, name):
            return OPERATIONS[name].effect in ("reads", "files") and type_.innermost.is_text
        case ir.Convert(type_, operand):
            return type_.kind == "char" and not operand.type.is_text
    return isinstance(node, ir.Native | ir.Opaque)


def _counts(node: ir.Node) -> bool:
    if isinstance(node, ir.Literal):
        return node.type.kind == "char" and not str(node.value).isascii()
    match node:
        case ir.Op(_, name, (text, *_)) if text.type.kind == "string":
            return name not in _SAME_ON_BYTES and _may_be_wide(text)
        case ir.Index(_, text) | ir.ForEach(_, text):
            return text.type.kind == "string" and _may_be_wide(text)
        case ir.Read(targets):
            return any(target.type.innermost.kind == "char" for target in targets)
    return isinstance(node, ir.Convert | ir.Op) and node.type.kind == "char"


def _may_be_wide(text: ir.Expression) -> bool:
    is_digits = isinstance(text, ir.Convert) and text.operand.type.is_integer
    return not is_digits and not ir.is_op(text, "real_text")


def widened(code: str) -> str:
    return _TOKEN.sub(lambda token: _wide(token[0]), code)


def _wide(token: str) -> str:
    return f"L{token}" if token[0] in "\"'" else _WIDE.get(token, token)


def narrowed(code: str) -> str:
    """The other way, for a pin that was copied from such a program."""
    narrow = {wide: name for name, wide in _WIDE.items()}
    return _TOKEN.sub(
        lambda t: t[0][1:] if t[0][:2] in ('L"', "L'") else narrow.get(t[0], t[0]), code
    )
