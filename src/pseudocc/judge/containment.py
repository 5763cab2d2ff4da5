"""Which guards hold a program in."""

from pseudocc.frozen import frozen

_FILES, _SYSTEM_CALLS = 1, 2
ALL_GUARDS = _FILES | _SYSTEM_CALLS
_FREE_COMPILER = (
    "this compiler does not work when contained, so a program can #include your files; "
    "set CXX to the compiler itself, not to a wrapper"
)


@frozen
class Containment:
    """The guards in force, besides the limits, and whether they hold for the compiler too."""

    files: bool
    system_calls: bool
    compiler: bool = True

    @classmethod
    def of(cls, guards: int) -> "Containment":
        """From the exit status of a runner's probe. An outer sandbox may kill it for asking."""
        guards = max(guards, 0)
        return cls(bool(guards & _FILES), bool(guards & _SYSTEM_CALLS))

    def __str__(self) -> str:
        guards = ["Landlock"] * self.files + ["seccomp"] * self.system_calls
        return ", ".join([*guards, "limits"]) if guards else "limits only"

    @property
    def warning(self) -> str | None:
        exposed = [] if self.files else ["your files"]
        exposed += [] if self.system_calls else ["the network", "other processes"]
        if not exposed:
            return None if self.compiler else _FREE_COMPILER
        return (
            f"this system cannot fully contain programs (in force: {self}), so they can reach "
            f"{', '.join(exposed)}; run only code that you trust"
        )

    @property
    def guards(self) -> int:
        """As the runner takes it."""
        return _FILES * self.files + _SYSTEM_CALLS * self.system_calls
