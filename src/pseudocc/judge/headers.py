"""Precompiled headers, one for each set of standard headers that programs include."""

import json
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from pseudocc.frozen import frozen
from pseudocc.judge.cache import Cache
from pseudocc.judge.sandbox import NATIVE, Sandbox
from pseudocc.targets.cpp.text.tokens import KEYWORDS

_COMMENT = r"//[^\n\\]*(?=\n)|/\*(?:[^*\\]|\*(?!/))*+\*/"
_INCLUDE = re.compile(
    rf"(?:\s|{_COMMENT})*+#[ \t]*include[ \t]*<([a-z_]+(?:\.h)?|bits/stdc\+\+\.h)>"
    r"[ \t]*(?://[^\n\\]*)?(?=\n)",
    re.ASCII,
)
_PRELUDE = "prelude.h"
_WITH_INSTANCES = frozenset({"algorithm", "vector", "bits/stdc++.h"})
# For each field of LibraryNames, a line that compiles only if the word belongs in it.
_QUESTIONS = (
    "namespace in_global { using ::WORD; }",
    "namespace in_std { using std::WORD; }",
    "namespace variables { extern decltype(::WORD) is_WORD[1]; }",
)
# The library's own names that programs are known to use, and so to declare.
RESERVED_IN_USE = frozenset({"__gcd", "__lg"})


class _Unbuildable(Exception):
    pass


@frozen
class Prelude:
    """Standard headers, compiled. `instances` holds the templates that they declare as prebuilt."""

    headers: tuple[str, ...]
    folder: Path
    instances: Path | None

    @property
    def library(self) -> Path | None:
        return self.instances and self.instances / "instances.so"

    @property
    def objects(self) -> list[Path]:
        """The same, for an executable to link."""
        return [self.instances / "instances.o"] if self.instances else []

    @property
    def arguments(self) -> tuple[str, ...]:
        return "-include", str(self.folder / _PRELUDE)


@frozen
class LibraryNames:
    """What a set of headers declares at the top level, and in namespace std."""

    in_global: frozenset[str]
    in_std: frozenset[str]
    variables: frozenset[str]  # Those of `in_global` that are variables.


def split_includes(source: str) -> tuple[frozenset[str], str]:
    """The standard headers that `source` starts by including, and the rest on its own lines."""
    headers = set()
    end = 0
    while include := _INCLUDE.match(source, end):
        headers.add(include[1])
        end = include.end()
    return frozenset(headers), "\n" * source.count("\n", 0, end) + source[end:]


class Headers:
    def __init__(self, sandbox: Sandbox, cache: Cache) -> None:
        self._sandbox = sandbox
        self._cache = cache
        self._key = sandbox.compiler.fingerprint, sandbox.compiler.flags
        self._instance_list = (NATIVE / "instances.h").read_text()
        self._closures: dict[str, tuple[str, frozenset[str]]] = {}
        self._essential: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._names: dict[tuple[str, ...], LibraryNames] = {}

    def essential(self, headers: Iterable[str]) -> tuple[str, ...] | None:
        """The headers that no other one brings along, in order; None if one does not exist."""
        wanted = tuple(sorted(headers))

        def build(folder: Path) -> None:
            closures = {header: self._closure(header) for header in wanted}
            kept = list(closures)
            for header, (file, _) in closures.items():
                if any(file in closures[other][1] for other in kept if other != header):
                    kept.remove(header)
            (folder / "headers.txt").write_text(" ".join(kept))

        if wanted not in self._essential:
            try:
                entry = self._cache.entry("essential", (self._key, wanted), build)
            except _Unbuildable:
                return None
            self._essential[wanted] = tuple((entry / "headers.txt").read_text().split())
        return self._essential[wanted]

    def prelude(self, headers: tuple[str, ...], *, prebuilt: bool = True) -> Prelude | None:
        """None if the headers don't compile. `prebuilt` allows the use of native/instances.h."""
        instances = self._instances() if prebuilt and _WITH_INSTANCES & set(headers) else None
        text = _includes(headers)
        if instances:
            text += f"#define INSTANCE extern\n{self._instance_list}"

        def build(folder: Path) -> None:
            header = folder / _PRELUDE
            header.write_text(text)
            extra = ["-fpch-instantiate-templates"] if self._sandbox.compiler.is_clang else []
            self._compile([*extra, "-x", "c++-header", str(header), "-o", f"{header}.gch"], folder)

        try:
            folder = self._cache.entry("headers", (self._key, text), build)
        except _Unbuildable:
            return None
        return Prelude(headers, folder, instances)

    def discard(self, prelude: Prelude) -> None:
        self._cache.discard(prelude.folder)

    def names(self, prelude: Prelude) -> LibraryNames | None:
        if prelude.headers not in self._names:
            key = self._key, prelude.headers, _QUESTIONS
            try:
                entry = self._cache.entry("names", key, lambda at: self._list_names(prelude, at))
            except _Unbuildable:
                return None
            scopes = json.loads((entry / "names.json").read_text())
            self._names[prelude.headers] = LibraryNames(*map(frozenset, scopes))
        return self._names[prelude.headers]

    def _instances(self) -> Path | None:
        def build(folder: Path) -> None:
            includes = _includes(["algorithm", "string", "vector"])
            source = f"{includes}#define INSTANCE\n{self._instance_list}"
            (folder / "instances.cpp").write_text(source)
            try:
                self._compile(["-c", "instances.cpp"], folder)
            except _Unbuildable:
                return  # An entry without the library records that this compiler can't have one.
            self._compile(["-shared", "-s", "instances.o", "-o", "instances.so"], folder)

        if sys.platform != "linux":
            return None
        try:
            folder = self._cache.entry("instances", (self._key, self._instance_list), build)
        except _Unbuildable:
            return None
        return folder if (folder / "instances.so").exists() else None

    def _list_names(self, prelude: Prelude, folder: Path) -> None:
        """Ask the compiler, for each word in the headers, what it names."""
        source = folder / "probe.cpp"
        source.write_text(_includes(prelude.headers))
        text = self._compile(["-E", "-P", source.name], folder)
        found = set(re.findall(r"\b[A-Za-z]\w*", text, re.ASCII))
        words = sorted((found | RESERVED_IN_USE) - KEYWORDS)
        questions = [(question, word) for word in words for question in _QUESTIONS]
        lines = [question.replace("WORD", word) for question, word in questions]
        source.write_text("\n".join([*lines, "#error the end\n"]))
        flags = [*self._sandbox.compiler.flags, *prelude.arguments, "-fsyntax-only", source.name]
        log = self._sandbox.compile(flags, folder, [prelude.folder]).log
        refused = {int(line) for line in re.findall(r"(?m)^probe\.cpp:(\d+):\d+: error", log)}
        if len(lines) + 1 not in refused:
            raise _Unbuildable
        known = [question for line, question in enumerate(questions, 1) if line not in refused]
        scopes = [[word for asked, word in known if asked == question] for question in _QUESTIONS]
        (folder / "names.json").write_text(json.dumps(scopes))
        source.unlink()

    def _closure(self, header: str) -> tuple[str, frozenset[str]]:
        """The header's own file, and all the files that it includes."""

        def build(folder: Path) -> None:
            (folder / "probe.cpp").write_text(_includes([header]))
            tree = self._compile(["-H", "-M", "-MF", "/dev/null", "probe.cpp"], folder)
            (folder / "files.txt").write_text("\n".join(re.findall(r"(?m)^\.+ (.*)", tree)))

        if header not in self._closures:
            entry = self._cache.entry("includes", (self._key, header), build)
            own, *others = (entry / "files.txt").read_text().split("\n")
            self._closures[header] = own, frozenset(others)
        return self._closures[header]

    def _compile(self, arguments: list[str], folder: Path) -> str:
        result = self._sandbox.compile([*self._sandbox.compiler.flags, *arguments], folder)
        if not result.succeeded:
            raise _Unbuildable
        return result.log


def _includes(headers: Iterable[str]) -> str:
    return "".join(f"#include <{header}>\n" for header in headers)
