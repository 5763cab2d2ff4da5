import dataclasses
import inspect
import pickle
from dataclasses import field

import pytest

from pseudocc.frozen import frozen, once_for_each, unique


@frozen
class Base:
    place: int = field(default=0, compare=False, repr=False, kw_only=True)


@frozen
class Pair(Base):
    first: str
    second: tuple = ()
    size: int = field(init=False, compare=False)

    def __post_init__(self):
        object.__setattr__(self, "size", len(self.second))


@frozen
class Twin(Pair):
    pass


@unique
class Box:
    items: list = field(default_factory=list)


def test_objects_compare_and_hash_as_a_dataclass_would():
    assert Pair("a", (1,), place=3) == Pair(second=(1,), first="a") != Pair("a")
    assert Pair("a") != Twin("a")
    assert hash(Pair("a", place=1)) == hash(("a", ()))
    assert len({Box(), Box()}) == 2


def test_the_library_takes_them_for_dataclasses():
    pair = dataclasses.replace(Pair("a", place=3), second=(1, 2))
    assert dataclasses.asdict(pair) == {"place": 3, "first": "a", "second": (1, 2), "size": 2}
    assert repr(pair) == "Pair(first='a', second=(1, 2), size=2)"
    assert vars(pickle.loads(pickle.dumps(pair))) == vars(pair)
    assert str(inspect.signature(Twin)) == "(first, second=(), *, place=0)"
    assert Pair.__match_args__[:2] == ("first", "second")


def test_each_object_gets_its_own_default():
    assert Box().items == [] and Box().items is not Box().items


def test_nothing_can_be_changed_or_left_out():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Pair("a").first = "b"
    with pytest.raises(dataclasses.FrozenInstanceError):
        del Pair("a").first
    with pytest.raises(TypeError, match=r"Pair.*first"):
        Pair()


def test_equal_objects_are_remembered_apart_and_only_so_many():
    asked = []
    place_of = once_for_each(most=2)(lambda pair: asked.append(pair.place) or pair.place)
    one, two, three = (Pair("a", place=place) for place in (1, 2, 3))
    assert [*map(place_of, (one, two, one, three, one))] == [1, 2, 1, 3, 1]
    assert asked == [1, 2, 3, 1]
