"""What a contained compiler or program may read."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from pseudocc.frozen import frozen

SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache")
DEVICES = ("/dev/null", "/dev/zero", "/dev/urandom", "/etc/localtime", "/usr/share/zoneinfo")
_SYSTEM_TOOLS = ("/bin", "/usr/bin", "/usr/libexec")
_SHARED_LIBRARY = re.compile(r".+\.so(?:\.[\w.+-]+)?")
_COMPILER_PART = re.compile(rf"{_SHARED_LIBRARY.pattern}|lib.+\.a|.+\.(?:o|specs?|cfg)|specs")


@frozen
class Toolchain:
    """Where a compiler keeps its parts.

    A folder that is only searched may hold anything else, even the tests. So it is not opened up
    as a whole, but for the kind of file that is searched for.
    """

    parts: list[str]
    """Programs, and folders of headers."""
    program_folders: list[str]
    library_folders: list[str]

    @classmethod
    def discover(
        cls, command: Sequence[str], build_log: str, ask: Callable[[str], str]
    ) -> "Toolchain":
        """From the compiler's verbose account of a build, and its answers to options."""
        listed = dict(re.findall(r"(?m)^(programs|libraries): =?(.*)", ask("-print-search-dirs")))
        # The log indents each folder of headers, and each program that it starts.
        mentioned = re.findall(r'(?m)^ "?(/[^\s"]+)', build_log)
        mentioned += re.findall(r"(?m)^COLLECT_GCC=(.*)", build_log)
        helpers = [ask(f"-print-prog-name={name}").strip() for name in ("as", "ld")]
        programs = _existing(shutil.which(word) or "" for word in (*command, *helpers))
        # A compiler that is installed in a prefix of its own loads libraries from there.
        beside = [str(Path(path).parent.parent / "lib") for path in programs]
        return cls(
            _existing([*mentioned, *programs]),
            _existing(listed.get("programs", "").split(":")),
            _existing([*listed.get("libraries", "").split(":"), *beside]),
        )

    def readable(self) -> list[str]:
        """Files, and folders with all that is in them. A link stands for its target."""
        found = [*SYSTEM_LIBRARIES, *_SYSTEM_TOOLS, *self.parts, *shared_libraries()]
        found += _files_in(self.program_folders, lambda file: os.access(file, os.X_OK))
        folders = [*self.program_folders, *self.library_folders]
        found += _files_in(folders, lambda file: bool(_COMPILER_PART.fullmatch(file.name)))
        return list(dict.fromkeys(found))

    def listable(self) -> list[str]:
        """Clang finds its C++ library by listing folders."""
        return [folder for folder in self.library_folders if not _is_system(folder)]


def shared_libraries(*folders: str) -> list[str]:
    """Those that the loader could take from `folders`, or from LD_LIBRARY_PATH."""
    searched = _existing([*folders, *os.environ.get("LD_LIBRARY_PATH", "").split(":")])
    return _files_in(searched, lambda file: bool(_SHARED_LIBRARY.fullmatch(file.name)))


def _files_in(folders: Iterable[str], is_wanted: Callable[[os.DirEntry[str]], bool]) -> list[str]:
    found = []
    for folder in folders:
        if _is_system(folder):
            continue
        try:
            with os.scandir(folder) as entries:
                found += [entry.path for entry in entries if is_wanted(entry) and entry.is_file()]
        except OSError:
            continue  # What we can't list, the compiler is unlikely to need.
    return found


def _is_system(folder: str) -> bool:
    return any(Path(folder).is_relative_to(top) for top in (*SYSTEM_LIBRARIES, *_SYSTEM_TOOLS))


def _existing(paths: Iterable[str]) -> list[str]:
    real = {os.path.realpath(path) for path in paths if os.path.isabs(path)}
    return sorted(path for path in real if os.path.exists(path))
