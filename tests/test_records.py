from __future__ import annotations

import enum
import pickle
import typing

import pytest

from agentreads import records


class Ours(records.NamedTuple):
    path: str
    line: int = 1

    @property
    def place(self):
        return f"{self.path}:{self.line}"


class Standard(typing.NamedTuple):
    path: str
    line: int = 1

    @property
    def place(self):
        return f"{self.path}:{self.line}"


@pytest.mark.parametrize("record", [Ours, Standard])
def test_a_record_behaves_as_the_standard_one(record):
    first = record("a.md")
    assert first == ("a.md", 1) == record(line=1, path="a.md")
    assert first._replace(line=2).place == "a.md:2"
    assert repr(first) == f"{record.__name__}(path='a.md', line=1)"
    assert pickle.loads(pickle.dumps(first)).place == "a.md:1"
    assert first._asdict() == {"path": "a.md", "line": 1}
    assert record.__match_args__ == ("path", "line")
    with pytest.raises(TypeError, match="path"):
        record(line=2)
    with pytest.raises((TypeError, ValueError), match="column"):
        first._replace(column=2)
    with pytest.raises(AttributeError):
        first.column = 2


class OurColour(records.Enum):
    RED = "red"
    DARK_BLUE = "blue"


class StandardColour(enum.Enum):
    RED = "red"
    DARK_BLUE = "blue"


@pytest.mark.parametrize("colour", [OurColour, StandardColour])
def test_an_enum_behaves_as_the_standard_one(colour):
    assert [(each.name, each.value) for each in colour] == [("RED", "red"), ("DARK_BLUE", "blue")]
    assert colour("blue") is colour.DARK_BLUE is pickle.loads(pickle.dumps(colour.DARK_BLUE))
    assert isinstance(colour.RED, colour)
    assert colour.RED != "red"
    assert str(colour.RED) == f"{colour.__name__}.RED"
    with pytest.raises(ValueError, match="green"):
        colour("green")
