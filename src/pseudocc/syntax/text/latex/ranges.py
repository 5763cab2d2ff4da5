"""The ways in which mathematics says what a variable runs over, as the headers of loops."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from pseudocc.syntax.text.brackets import masked, parted

_NAME = r"[^\W\d]\w*"
_NAMES = rf"{_NAME}(?:, {_NAME})*"
_TERM = r"(?:(?! (?:and|or|such|with|where|divides)\b)[^,<>=∈∉:!])+"
_CHAIN = re.compile(rf"({_TERM}) (<=?) ({_NAMES})(?: (<=?) ({_NAME}))? (<=?) ({_TERM})")
_BOUND = re.compile(rf"(?:{_NAME} )*?({_NAMES}|\(-+\)) (<-|=|∈|in|from) ")
_TEST = r"[^,]* (?:[<>!]?=|[<>∈∉]|<-|divides|is) "
_JOINT = re.compile(
    rf"(?:,? (?:and|such that|with|where|s ?\.t ?\.?|satisfying) | ?: |, )(?={_TEST})"
)
_SERIES = re.compile(
    rf"\b(\w+)\[({_TERM}?)\](?:(, | [+*] )\1\[[^\[\]]+\])*(, | [+*] ) ?\.\.\.\4\1\[([^\[\]]+)\]"
)


@dataclass
class Ranges:
    """Nested loops, outermost first, and what their variables must meet."""

    variables: list[str] = field(default_factory=list)
    headers: list[str] = field(default_factory=list)
    """Each is what follows `for`."""
    conditions: list[str] = field(default_factory=list)
    doubt: str = ""
    sizes: frozenset[str] = frozenset()
    """The names known to be upper ends, from which a range would hardly rise."""

    @property
    def condition(self) -> str:
        return all_of(self.conditions)


def all_of(tests: list[str]) -> str:
    return " and ".join(f"({test})" if tests[1:] and " or " in test else test for test in tests)


def grouped(text: str) -> str:
    """In brackets, unless it is one operand."""
    is_one = re.fullmatch(r"[\w.∞∅]*(?:[(\[⌊⌈{]-*[)\]⌋⌉}]|\.\w+)*", masked(text))
    return text if is_one else f"({text})"


def with_slices(text: str) -> str:
    """`a[1], ..., a[n]` is `a[1..n]`, and `a[1] + ... + a[n]` is its sum."""

    def whole(series: re.Match[str]) -> str:
        name, first, gap, last = series[1], series[2], series[4].strip(), series[5]
        written = re.findall(r"\[([^\]]+)\]", series[0])[:-1]
        is_rising = _moves_by(1, written)
        if not is_rising or (last in ("0", "1") and first != "0"):
            return series[0]
        if gap == "*":
            return f"product({name}_factor for {name}_factor in {name}[{first}..{last}])"
        return f"sum({name}[{first}..{last}])" if gap == "+" else f"{name}[{first}..{last}]"

    return _SERIES.sub(whole, text)


def ranges_in(
    text: str, upper: str = "", known: frozenset[str] = frozenset(), sizes: Iterable[str] = ()
) -> Ranges | None:
    """`upper` is a limit written above a sum. A `known` name in a pair picks, and is not set."""
    found, at = Ranges(sizes=frozenset(sizes)), 0
    for clause in _clauses(text):
        at = max(at, text.find(clause, at))
        if not _add_loops(clause, upper, known, found):
            found.conditions += parted(text[at:], r"(?:, | ?: | such that )")
            break
        at += len(clause)
    return found if found.headers else None


def _clauses(text: str) -> list[str]:
    clauses: list[str] = []
    for clause in parted(text, _JOINT.pattern):
        # `i, j ∈ S` and `1 <= i, j <= n` are each one clause.
        if clauses and re.fullmatch(rf"(?:{_TERM} <=? )?{_NAMES}", masked(clauses[-1])):
            is_open = not re.search(" <=? .* <", masked(clause))
            if is_open and not re.fullmatch(rf"{_NAME} <=? {_NAME}", clauses[-1]):
                clause = f"{clauses.pop()}, {clause}"
        clauses.append(clause)
    return clauses


def _add_loops(clause: str, upper: str, known: frozenset[str], found: Ranges) -> bool:
    clause = clause[1:-1] if re.fullmatch(r"\(-+\)", masked(clause)) else clause
    if chain := _CHAIN.fullmatch(masked(clause)):
        low, high = (clause[slice(*chain.span(group))] for group in (1, 7))
        low, high = _lowest(low, chain[2] == "<"), _highest(high, chain[6] == "<")
        if set(chain[3].split(", ")) & set(found.variables):
            return False
        loops = [(name, f"{name} = {low} to {high}") for name in chain[3].split(", ")]
        if chain[5]:
            start = _shifted(chain[3], int(chain[4] == "<"))
            loops.append((chain[5], f"{chain[5]} = {start} to {high}"))
    elif bound := _BOUND.match(masked(clause)):
        pattern, domain = clause[slice(*bound.span(1))], clause[bound.end() :]
        if set(re.findall(_NAME, pattern)) & set(found.variables) and not pattern.startswith("("):
            return False
        is_member = bound[2] in ("∈", "in")
        domain = f"{domain}, ..., {upper}" if upper and not is_member else domain
        loops = _loops(pattern, domain, is_member, known | set(found.variables), found)
    else:
        return False
    found.variables += [name for names, _ in loops for name in re.findall(_NAME, names)]
    found.headers += [header for _, header in loops]
    return bool(loops)


def _loops(
    pattern: str, domain: str, is_member: bool, known: frozenset[str], found: Ranges
) -> list[tuple[str, str]]:
    names = re.findall(_NAME, pattern)
    if pattern.startswith("("):
        factors = parted(domain, r" \* ")
        factors = [domain[:-2]] * 2 if domain.endswith("^2") else factors
        if len(factors) != len(names):
            return [(_picked(names, known, found, domain))] if is_member else []
    else:
        factors = [domain] * len(names)
    spans = [_span(name, each, is_member, found) for name, each in zip(names, factors, strict=True)]
    return list(zip(names, spans, strict=True)) if all(spans) else []


def _picked(names: list[str], known: frozenset[str], found: Ranges, domain: str) -> tuple[str, str]:
    """With u at hand, `(u, v) ∈ E` runs over the edges from u."""
    if set() < set(names) & known < set(names):
        held = next(name for name in names if name in known)
        found.doubt = f"this loop is taken to visit only those with the {held} that is at hand"
        found.conditions += [f"{name}_here = {name}" for name in names if name in known]
        names = [f"{name}_here" if name in known else name for name in names]
    pair = f"({', '.join(names)})"
    return pair, f"{pair} in {domain}"


def _span(name: str, domain: str, is_member: bool, found: Ranges) -> str:
    is_enclosed = bool(re.fullmatch(r"[(\[{]-*[)\]}]", masked(domain)))
    inner = domain[1:-1] if is_enclosed else domain
    terms = parted(inner, r", | ?(?=\.\.)|(?<=\.\.)(?!\.) ?")
    terms = ["..." if term in ("..", ".") else term for term in terms if term]
    if "..." in terms:
        at = terms.index("...")
        return _series(name, terms[:at], [t for t in terms[at:] if t != "..."], found, True)
    if len(ends := parted(inner, " ?(?::|->) ")) == 2:
        return _series(name, ends[:1], ends[1:], found)
    if len(ends) == 3:
        return f"{name} = {ends[0]} to {ends[2]} step {ends[1]}"
    has_step = re.search(r" (step|by|down)\b", masked(inner))
    if len(ends := parted(inner, " to ")) == 2 and not has_step:
        return _series(name, ends[:1], ends[1:], found)
    if is_member and domain.startswith("[") and is_enclosed and len(terms) <= 2:
        low, high = ["1", *terms][-2:]
        return f"{name} = {_lowest(low, False)} to {_highest(high, domain.endswith(')'))}"
    if len(terms) == 2 and not is_enclosed and not re.search("[<>=]| (to|downto) ", masked(inner)):
        if terms == ["-1", "1"]:
            found.doubt = "this loop is taken to run from -1 to 1, and so through 0"
        return _series(name, terms[:1], terms[1:], found)
    if is_member and not re.search(r" \w+ \w|\w \w", masked(domain)):
        is_tuple = is_enclosed and domain.startswith("(") and terms[1:]
        return f"{name} in [{inner}]" if is_tuple else f"{name} in {domain}"
    return ""


def _series(
    name: str, first: list[str], last: list[str], found: Ranges, has_dots: bool = False
) -> str:
    """The terms before the dots, and those after them."""
    if not first:
        return ""
    start, shown = first[0], first if first[1:] else last
    if not last and _moves_by(1, first):
        return f"({name} = {start}; true; {name} += 1)"
    goes_down = _seems_to_fall(start, first[-1]) or " - " in first[-1]
    stop = last[-1] if last else "-∞" if goes_down else "∞"
    if not shown[1:] and _seems_to_fall(start, stop, found.sizes, has_dots):
        found.doubt = f"this loop is taken to count down from {start} to {stop}"
        return f"{name} = {start} downto {stop}"
    if _moves_by(1, shown) or _moves_by(-1, shown):
        return f"{name} = {start} {'to' if _moves_by(1, shown) else 'downto'} {stop}"
    # The grammar reads any other series. In brackets, its commas cannot mean more loops.
    after = stop if first[1:] else ", ".join(last)
    return f"{name} = [{', '.join(first)}, ..., {after}]"


def _seems_to_fall(
    start: str, stop: str, sizes: frozenset[str] = frozenset(), has_dots: bool = False
) -> bool:
    """As `k to 1` does. From a size n, so do `n to 2`, `n, ..., i + 1` and `n, ..., w[i]`."""
    if start.isdecimal() and stop.isdecimal():
        return float(start) > float(stop) and (start, stop) != ("1", "0")
    if stop in ("0", "1"):
        return not start.startswith("-")
    is_inner = has_dots and re.fullmatch(r"(?:[ijk]|\w+\[\w+\])(?: [+-] \d)?", stop)
    is_small = stop in ("2", "3") or (bool(is_inner) and size_in(stop) not in sizes)
    return is_small and size_in(start) in sizes


def size_in(end: str) -> str:
    """The n of `n - 1`."""
    return re.sub(r" - \d$", "", end)


def _lowest(bound: str, is_strict: bool) -> str:
    if not _may_have_fraction(bound):
        return _shifted(bound, is_strict)
    return f"⌊{bound}⌋ + 1" if is_strict else f"⌈{bound}⌉"


def _highest(bound: str, is_strict: bool) -> str:
    is_rounded = is_strict and _may_have_fraction(bound)
    return _shifted(f"⌈{bound}⌉" if is_rounded else bound, -is_strict)


def _may_have_fraction(text: str) -> bool:
    unrounded = re.sub(r"[⌊⌈][^⌊⌈⌋⌉]*[⌋⌉]", "", text)
    return bool(re.search(r"/|\d\.\d|\b(?:sqrt|cbrt|exp|ln|lg|log\d*)\(", unrounded))


def _moves_by(step: int, terms: list[str]) -> bool:
    return all(_shifted(a, step) == b for a, b in itertools.pairwise(terms))


def _shifted(text: str, by: int) -> str:
    if re.fullmatch(r"-?\d{1,18}", text):
        return str(int(text) + by)
    if constant := re.search(r" ([+-]) (\d{1,18})$", text):
        text, by = text[: constant.start()], by + int(constant[1] + constant[2])
    return f"{text} {'+' if by > 0 else '-'} {abs(by)}" if by else text
