"""`@frozen` is `@dataclass(frozen=True)`, with each method compiled only when it is first used.

`dataclass` compiles six methods for each class as it is defined. For the hundreds of classes that a
translation loads, that was a third of a command's start. `fields`, `replace` and `asdict` all work.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from functools import wraps
from typing import Any, NoReturn, TypeVar, dataclass_transform

C = TypeVar("C", bound=type)
A = TypeVar("A")
R = TypeVar("R")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(kind: C) -> C:
    """Its objects are equal if their fields are."""
    return _frozen(kind, __init__=_init, __eq__=_eq, __hash__=_hash)


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def unique(kind: C) -> C:
    """The same, but each of its objects is equal only to itself."""
    return _frozen(kind, __init__=_init)


def once_for_each(most: int) -> Callable[[Callable[[A], R]], Callable[[A], R]]:
    """Remembers a function of a frozen object by identity: to hash a tree is to walk it."""

    def decorate(function: Callable[[A], R]) -> Callable[[A], R]:
        known: dict[int, tuple[A, R]] = {}  # Holding the object keeps its id from being reused.

        @wraps(function)
        def remembered(value: A) -> R:
            if (found := known.get(id(value))) is None:
                if len(known) >= most:
                    known.clear()
                found = known[id(value)] = value, function(value)
            return found[1]

        return remembered

    return decorate


def _frozen(kind: C, **writers: Callable[[type], str]) -> C:
    kind.__doc__ = kind.__doc__ or kind.__name__  # Or `dataclass` would take long to make one up.
    dataclass(kind, init=False, repr=False, eq=False)
    methods: dict[str, Any] = {name: _Unwritten(kind, name, each) for name, each in writers.items()}
    methods |= {"__repr__": _repr, "__setattr__": _refuse, "__delattr__": _refuse}
    for name in methods.keys() - vars(kind).keys():
        setattr(kind, name, methods[name])
    return kind


class _Unwritten:
    """Stands for a method, and puts the real one in its place when it is looked up."""

    def __init__(self, kind: type, name: str, writer: Callable[[type], str]) -> None:
        self._kind, self._name, self._writer = kind, name, writer

    def __get__(self, instance: object, owner: type) -> Any:
        own = fields(self._kind)
        names: dict[str, Any] = {"MISSING": MISSING, **{f"_{each.name}": each for each in own}}
        exec(self._writer(self._kind), names)
        method = names[self._name]
        method.__qualname__ = f"{self._kind.__qualname__}.{self._name}"
        setattr(self._kind, self._name, method)
        return method.__get__(instance, owner)


def _init(kind: type) -> str:
    places: dict[bool, list[str]] = {False: ["self"], True: []}
    body = ["_held = self.__dict__"]
    for each in (each for each in fields(kind) if each.init):
        name = value = each.name
        if each.default_factory is not MISSING:
            value = f"_{name}.default_factory() if {name} is MISSING else {name}"
        is_needed = each.default is MISSING and each.default_factory is MISSING
        places[each.kw_only is True].append(name if is_needed else f"{name}=_{name}.default")
        body.append(f"_held[{name!r}] = {value}")
    body += ["self.__post_init__()"] * hasattr(kind, "__post_init__")
    parameters = [*places[False], *["*"] * bool(places[True]), *places[True]]
    return f"def __init__({', '.join(parameters)}): {'; '.join(body)}"


def _eq(kind: type) -> str:
    same = f"{_compared(kind, 'self')} == {_compared(kind, 'other')}"
    alike = "self.__class__ is other.__class__"
    return f"def __eq__(self, other): return {same} if {alike} else NotImplemented"


def _hash(kind: type) -> str:
    return f"def __hash__(self): return hash({_compared(kind, 'self')})"


def _compared(kind: type, holder: str) -> str:
    return f"({''.join(f'{holder}.{each.name},' for each in fields(kind) if each.compare)})"


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _refuse(_self: object, name: str, *_value: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot change field {name!r}")
