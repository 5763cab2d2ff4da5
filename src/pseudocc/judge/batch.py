"""Many members as one source file, and the compiler's answers taken apart again."""

import re
from collections.abc import Mapping

from pseudocc.judge.assembly import NAMESPACE
from pseudocc.judge.headers import LibraryNames
from pseudocc.judge.members import Member
from pseudocc.judge.messages import errors_by_file
from pseudocc.judge.verdicts import CompileError

_OUR_FILE = re.compile(r"(?:member|imports|entry|border)\d+")


def source(members: Mapping[int, Member], library: LibraryNames) -> str:
    """Each member in a namespace, under a file name of its own.

    Hidden visibility makes the linker name every function that is used but not defined. The
    assertion at each border fails if the compiler lost its place after a syntax error.
    """
    parts = ["enum { pseudocc_inside = 0 };\n"]
    for number, member in members.items():
        parts.append(
            f'#line 1 "imports{number}"\n'
            f'namespace pseudocc_{number}_ __attribute__((visibility("hidden"))) {{\n'
            f"enum {{ pseudocc_inside = 1 }}; {member.imports(library)}\n"
            f'#line 1 "member{number}"\n{member.text(number)}\n'
            f'#line 1 "border{number}"\n'
            f'}} static_assert(!pseudocc_inside, "");\n'
            f'#line 1 "entry{number}"\n'
            f"int (*pseudocc_main_{number})() = pseudocc_{number}_::main;\n"
        )
    return "".join(parts)


def blame(
    log: str, members: Mapping[int, Member], library: LibraryNames
) -> dict[int, tuple[CompileError, ...]]:
    """The members at fault, with their errors; with none where the batch may be the cause."""
    errors = errors_by_file(log, lambda file: bool(_OUR_FILE.fullmatch(file)))
    blamed: dict[int, tuple[CompileError, ...]] = {}
    for number, member in members.items():
        own = errors.get(f"member{number}", [])
        mentioned = {word for error in own for word in re.findall(r"\w+", error.message)}
        suspects = member.redeclared(library) | {"init_priority"}
        doubtful = f"imports{number}" in errors or not mentioned.isdisjoint(suspects)
        if own and not doubtful:
            blamed[number] = tuple(map(_as_alone, own))
        elif own or any(f"{part}{number}" in errors for part in ("imports", "border", "entry")):
            blamed[number] = ()
        if f"border{number}" in errors:
            break  # What is said of later members can't be trusted.
    return blamed


def unlinkable(log: str) -> set[int]:
    """The members that use a function which they declare but don't define."""
    lines = re.findall(r".*(?:undefined|n't defined|not defined).*", log)
    return {int(number) for line in lines for number in NAMESPACE.findall(line)}


def _as_alone(error: CompileError) -> CompileError:
    message = re.sub(r"pseudocc_\d+_::(?:pseudocc_std::)?", "", error.message)
    return CompileError(error.line, message)
