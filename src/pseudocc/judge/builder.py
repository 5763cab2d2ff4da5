"""Turning sources into binaries, alone or in batches."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import field
from pathlib import Path

from pseudocc.frozen import frozen
from pseudocc.judge import assembly, batch
from pseudocc.judge.headers import Headers, Prelude, split_includes
from pseudocc.judge.limits import Limits
from pseudocc.judge.members import Member, admit
from pseudocc.judge.messages import error_without_line, errors_by_file
from pseudocc.judge.sandbox import Sandbox, ToolResult, scratch_folder
from pseudocc.judge.session import EXECUTABLE, LOAD_ONLY, MAIN, Binary, Session
from pseudocc.judge.verdicts import CompileError, Verdict
from pseudocc.targets.cpp.text.tokens import tokenize

_SOURCE = "program.cpp"
_IS_ELF = sys.platform == "linux"
# A shared object links in a fraction of the time, since the libraries need not be read.
_SHARED = (
    ("-shared", "-nodefaultlibs", "-Wl,-Bsymbolic,--build-id=none", "-s")
    if _IS_ELF
    else ("-shared",)
)
# What could tell a shared object from an executable, mostly by replacing a part of the library.
_NEEDS_EXECUTABLE = re.compile(
    r"\b(?:operator\s*(?:new|delete)|extern|asm|__asm\w*|__attribute\w*|void\s*\*\s*malloc)\b"
)
# A program that specialises the library's templates must instantiate them itself.
_SPECIALISES = re.compile(r"\btemplate\s*<\s*>|\bnamespace\s+std\s*\{")
_MAX_STATIC_BYTES = 1_500 << 20  # Code reaches its data by offsets of 32 bits.
_LOAD_LIMITS = Limits(cpu_seconds=0.5)


@frozen
class Built:
    """A program's binary and the way into it, or its errors; neither if it has no main."""

    binary: Binary | None = None
    entry: int = MAIN
    errors: tuple[CompileError, ...] = ()


@frozen
class Attempt:
    """One try at a batch: a binary of all members, or the members to take out, or neither.

    Members taken out without errors must be built alone.
    """

    binary: Binary | None = None
    removed: Mapping[int, tuple[CompileError, ...]] = field(default_factory=dict)
    parts: int = 2  # With neither, the batch is to be split into this many.


class Builder:
    def __init__(self, sandbox: Sandbox, headers: Headers) -> None:
        self._sandbox = sandbox
        self._headers = headers

    def alone(self, source: str) -> Built:
        included, body = split_includes(source)
        essential = self._headers.essential(included)
        prebuilt = not _SPECIALISES.search(body)
        prelude = self._headers.prelude(essential, prebuilt=prebuilt) if essential else None
        may_have_company = _IS_ELF and not self._sandbox.compiler.optimises and bool(admit(body))
        if prelude is None:
            return self._alone(source, None, may_have_company)
        built = self._alone(body, prelude, may_have_company)
        if _suspects_prelude(built):
            built = self._alone(source, None, may_have_company)
            if not _suspects_prelude(built):
                self._headers.discard(prelude)
        return built

    def together(self, members: Mapping[int, Member], headers: tuple[str, ...]) -> Attempt:
        prelude = self._headers.prelude(headers)
        library = self._headers.names(prelude) if prelude else None
        if prelude is None or library is None:
            return Attempt(removed=dict.fromkeys(members, ()))
        with scratch_folder() as folder:
            text = batch.source(members, library)
            result = self._compile(text, prelude, ["-S", "-o", "batch.s"], folder)
            if not result.succeeded:
                return Attempt(removed=batch.blame(result.log, members, library))
            code = (folder / "batch.s").read_text("latin-1")
            if (size := assembly.static_bytes(code)) > _MAX_STATIC_BYTES:
                return Attempt(parts=size // _MAX_STATIC_BYTES + 1)
            if _IS_ELF:
                (folder / "batch.s").write_text(assembly.for_batch(code), "latin-1")
            result = self._link(["batch.s", *_SHARED], folder)
            if not result.succeeded:
                unlinkable = batch.unlinkable(result.log) & members.keys()
                return Attempt(removed=dict.fromkeys(unlinkable, ()))
            binary = Binary((folder / "program").read_bytes(), prelude.library)
        return Attempt(binary if self._load(binary) is not None else None)

    def _alone(self, text: str, prelude: Prelude | None, may_have_company: bool) -> Built:
        has_main = "main" in tokenize(text)
        with scratch_folder() as folder:
            step = ["-S", "-o", "program.s"] if has_main else ["-fsyntax-only"]
            result = self._compile(text, prelude, step, folder)
            if not result.succeeded:
                errors = errors_by_file(result.log, _SOURCE.__eq__).get(_SOURCE)
                return Built(errors=tuple(errors or [error_without_line(result.log)]))
            if not has_main:
                return Built()
            code = (folder / "program.s").read_text("latin-1")
            has_traps = _IS_ELF and self._sandbox.compiler.optimises
            if may_have_company:
                code = assembly.for_lone_member(code)
            elif has_traps:
                code = assembly.trap_endless_loops(code)
            (folder / "shared.s").write_text(code, "latin-1")
            shareable = not _NEEDS_EXECUTABLE.search(text)
            if shareable and self._link(["shared.s", *_SHARED], folder).succeeded:
                library = prelude.library if prelude else None
                binary = Binary((folder / "program").read_bytes(), library, has_traps)
                if self._load(binary) == b"main":
                    return Built(binary)
            # The ordinary way has the last word, and words the linker's errors.
            objects = prelude.objects if prelude else []
            result = self._link(["program.s", *map(str, objects)], folder, objects)
            if not result.succeeded:
                return Built(errors=(error_without_line(result.log),))
            return Built(Binary((folder / "program").read_bytes()), EXECUTABLE)

    def _compile(
        self, text: str, prelude: Prelude | None, step: list[str], folder: Path
    ) -> ToolResult:
        (folder / _SOURCE).write_text(text, "utf-8", "surrogateescape")
        arguments = [*self._sandbox.compiler.flags, *(prelude.arguments if prelude else ())]
        readable = [prelude.folder] if prelude else []
        return self._sandbox.compile([*arguments, *step, _SOURCE], folder, readable)

    def _link(self, inputs: list[str], folder: Path, readable: Sequence[Path] = ()) -> ToolResult:
        plugin = [] if self._sandbox.compiler.is_clang else ["-fno-use-linker-plugin"]
        return self._sandbox.compile([*inputs, *plugin, "-w", "-o", "program"], folder, readable)

    def _load(self, binary: Binary) -> bytes | None:
        """None if a shared object lacks a symbol or dies in loading; "main" if it has one."""
        with Session(self._sandbox, binary, _LOAD_LIMITS) as session:
            ending = session.run(LOAD_ONLY)
        return ending.output if ending.verdict is Verdict.ACCEPTED else None


def _suspects_prelude(built: Built) -> bool:
    """Whether the compiler failed as it does on a damaged header: with no line to blame."""
    explained = ("undefined", "relocation", "the compiler ran out")
    return any(not error.line and not error.message.startswith(explained) for error in built.errors)
