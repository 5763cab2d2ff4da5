"""Where each array and string starts counting: declared bounds, then the dialect, then its use."""

import re

from pseudocc.semantics.arrays.families import Access, Family
from pseudocc.semantics.arrays.reach import Bound, Reach
from pseudocc.semantics.choices import in_order
from pseudocc.semantics.model import Program
from pseudocc.semantics.trees import COMPARISONS, ONE, ZERO, constant, is_builtin, split_offset
from pseudocc.syntax import tree as t

_AS_IN_C = re.compile(r"\[ *\].*\{")
"""`int[] a = {4, 7}` is written by someone who counts from 0."""


def find_bases(program: Program, families: list[Family]) -> None:
    """Settles `Symbol.bases` and `Program.padded`."""
    reach = Reach(program)
    for family in families:
        type_ = family.symbols[0].type
        bases: list[t.Expression] = []
        for depth in range(type_.depth + 1):
            dimensions = [found[depth] for found in family.shapes if depth < len(found)]
            lows = [dimension.low for dimension in dimensions if dimension.low]
            dialect = program.dialect
            options = dialect.string_bases if type_.kind == "string" else dialect.array_bases
            is_whole = family.whole_uses or depth in family.depths_used_whole
            if lows and not is_whole and all(x.is_loose and x.low == ONE for x in dimensions):
                program.padded.update(map(id, dimensions))
                bases.append(ZERO)
            elif lows:
                bases.append(lows[0])
            elif type_.kind not in ("list", "deque", "collection", "string"):
                bases.append(ZERO)
            elif options[1:]:
                sized = [dimension for dimension in dimensions if dimension.size]
                base = _base(program, reach, family, depth, sized, options[0])
                bases.append(ONE if base else ZERO)
            else:
                bases.append(ONE if options[0] else ZERO)
            type_ = type_.element
        for symbol in family.symbols:
            symbol.bases = tuple(bases)


def choose_tuple_base(program: Program) -> None:
    """Books count a tuple's parts from 1, unless their writer uses the index 0 anywhere."""
    indices = (n.index for step in program.steps for n in step.nodes if isinstance(n, t.Index))
    program.tuple_base = int(program.dialect.array_bases[0] == 1 and ZERO not in indices)


def doubt_tuple_base(program: Program) -> None:
    """Only an index of a last part proves that they count from 1."""
    parts = [
        (step, constant(node.index) == len(whole.parts))
        for step in (program.steps if program.tuple_base else ())
        for node in step.nodes
        if isinstance(node, t.Index) and isinstance(node.index, t.Number)
        if (whole := program.type_of(step.routine, node.base)).kind == "pair"
    ]
    if parts and not any(is_last for _, is_last in parts):
        message = "nothing shows where the parts of this tuple start, so they count from 1"
        program.report("warning", message, parts[0][0].span, "Name them, as in (x, y) ← p.")


def _base(
    program: Program, reach: Reach, family: Family, depth: int, sized: list[t.Dimension], usual: int
) -> int:
    dialect = program.dialect
    accesses = [access for access in family.accesses if access.depth == depth]
    if not accesses:
        return usual
    size = sized[0].size if sized else None
    is_written_out = False
    for flow in family.sources if depth == 0 else ():
        if isinstance(flow.value, t.ListOf | t.Text):
            items = flow.value.items if isinstance(flow.value, t.ListOf) else flow.value.value
            size, is_written_out = t.Number(str(len(items))) if items else size, bool(items)
    ends = list(reach.follow(accesses[0].step.routine, size)) if size else []
    # `A[i - 1]` is often guarded by a test, so a plain `A[i]` says more.
    plain = [access for access in accesses if not split_offset(access.index)[1]]
    unguarded = [access for access in accesses if not _may_be_guarded(program, access)]
    base = _by_limits(reach, accesses if dialect.declares else unguarded, ends)
    base = _by_limits(reach, accesses, ends) if base is None else base
    if base == 0 and usual and 0 in _past_the_end(reach, plain, ends):
        # In `for i = 0 to n: if i > 0 and s[i] ...` only the end is really reached.
        base = int(all(_is_kept_above_zero(access) for access in plain))
    if sized and not is_written_out and not family.whole_uses and not accesses[0].in_string:
        may_start_at_one = base != 0 and not (dialect.declares and base is None)
        reaches_size = 0 in _past_the_end(reach, plain, ends) and dialect.open_ends != "none"
        if may_start_at_one or reaches_size:
            program.padded.update(map(id, sized))  # One more element serves either way.
        return 0
    if dialect.declares and (not base or family.symbols[0].name in program.unread_words):
        return 0
    symbol, span = family.symbols[0], accesses[0].step.span
    key = f"base:{symbol.span.line}:{symbol.name}:{depth}"
    if base is None and any(_AS_IN_C.search(each.span.text) for each in family.symbols):
        base = 0
    if base is None and _runs_from_one(reach, plain):
        base = 0 if sized and dialect.is_prose and not usual else 1
    if base is None and all(split_offset(access.index)[1] == -1 for access in accesses):
        base = 0  # As in `days[day - 1]`: the writer has done the shifting.
    if base is None:
        is_tested = any(_is_tested_against_zero(program, access) for access in plain)
        base = 0 if is_tested else usual
        matters = is_written_out or accesses[0].in_string or family.whole_uses
        is_shown = is_tested and (not usual or any(map(_is_kept_from_below_zero, plain)))
        if matters and not is_shown and key not in program.chooser.answers:
            message = f"nothing shows where `{symbol.name}` starts, so it counts from {base}"
            hint = "Give its bounds, as in A[1..n], or name the notation with --style."
            program.report("warning", message, span, hint)
    about = f"the first index of `{symbol.name}`"
    return int(program.chooser.choose(key, span, about, in_order(base, 1 - base)))


def _may_be_guarded(program: Program, access: Access) -> bool:
    """False for a plain `A[i]`, and for an `A[i - 1]` where nothing compares `i` with a number."""
    counter, offset = split_offset(access.index)
    if offset != -1 or not isinstance(counter, t.Name):
        return offset != 0
    tests = (node for _, node in program.nodes(counter.text) if isinstance(node, t.Binary))
    pairs = ((test.left, test.right) for test in tests if test.operator in COMPARISONS)
    return any(counter in sides and t.Number in map(type, sides) for sides in pairs)


def _is_tested_against_zero(program: Program, access: Access) -> bool:
    """A test for `i < 0` or `0 <= i` suggests that 0 is a valid index."""
    tests = [t.Binary(operator, access.index, ZERO) for operator in ("<", ">=")]
    tests += [t.Binary(operator, ZERO, access.index) for operator in (">", "<=")]
    steps = program.steps_about(access.index.text) if isinstance(access.index, t.Name) else []
    return any(test in step.nodes for step in steps for test in tests)


def _is_kept_above_zero(access: Access) -> bool:
    tests = (t.Binary(">", access.index, ZERO), t.Binary(">=", access.index, ONE))
    return any(test in access.step.nodes for test in tests)


def _is_kept_from_below_zero(access: Access) -> bool:
    """Whether `0 <= i` or `i >= 0` guards the element itself."""
    tests = (t.Binary("<=", ZERO, access.index), t.Binary(">=", access.index, ZERO))
    return any(test in access.step.nodes for test in tests)


def _by_limits(reach: Reach, accesses: list[Access], ends: list[Bound]) -> int | None:
    """0 if index 0 is reached; 1 if the index of its very size is; 0 if one less is."""
    if any(core is None and value <= 0 for a in accesses for core, value in reach.of(a)):
        return 0
    past = _past_the_end(reach, accesses, ends)
    if 0 in past:
        return 1
    return 0 if -1 in past and not _runs_from_one(reach, accesses, to_the_end=False) else None


def _past_the_end(reach: Reach, accesses: list[Access], ends: list[Bound]) -> set[int]:
    """By how much the indices exceed the number of elements."""
    return {
        offset - end
        for access in accesses
        for core, offset in reach.of(access)
        for whole, end in ([(core, 0)] if is_builtin(core, "length") else ends)
        if core == whole and (core is not None or access.step.loops or offset == end)
    }


def _runs_from_one(reach: Reach, accesses: list[Access], to_the_end: bool = True) -> bool:
    """Whether an index starts at 1, and if asked, whether one goes up to a plain `n`."""
    reached = [bound for access in accesses for bound in reach.of(access)]
    repeats = any(access.step.loops or access.step.routine.header for access in accesses)
    # That an index reaches itself says nothing, unless no loop shows where the indices end.
    own = {access.index for access in accesses} if _past_the_end(reach, accesses, []) else set()
    tops = (core for core, offset in reached if core and not offset and core not in own)
    ends = any(not isinstance(core, t.Index) for core in tops)
    moving = repeats or any(access.step.routine.has_jumps for access in accesses)
    return (None, 1) in reached and moving and (ends or not to_the_end)
