"""`NamedTuple` and `Enum` for the modules that `check` imports. They behave as the standard ones, at less cost.

`typing.NamedTuple` compiles each annotation and a constructor for each class, which is a third of a small check.
"""

from __future__ import annotations

import enum
from collections import namedtuple
from functools import cache
from operator import attrgetter
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any

__all__ = ["Enum", "NamedTuple"]

_MAX_FIELDS = 40
_POSITIONS = [f"field{index}" for index in range(_MAX_FIELDS)]
_GETTERS = attrgetter(*_POSITIONS)(namedtuple("_Widest", _POSITIONS))
_GLOBALS = {"new": tuple.__new__}


class Enum(enum.Enum):
    __hash__ = object.__hash__  # The standard one is written in Python, and members are keys everywhere.


class _Record(tuple[Any, ...]):
    __slots__ = ()
    _fields: tuple[str, ...]

    def _replace(self, /, **changes: Any) -> Any:
        changed = tuple.__new__(type(self), map(changes.pop, self._fields, self))
        if changes:
            raise TypeError(f"{type(self).__name__} has no field {', '.join(changes)}")
        return changed

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map('{}={!r}'.format, self._fields, self))})"


@cache
def _constructor(size: int) -> CodeType:
    names = "".join(f"{name}, " for name in _POSITIONS[:size])
    code: CodeType = eval(f"lambda _cls, {names}: new(_cls, ({names}))").__code__
    return code


class _Definition(type):
    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        if not bases:
            return super().__new__(cls, name, bases, body)
        fields = tuple(body["__annotations__"])  # There only with `from __future__ import annotations`.
        code = _constructor(len(fields)).replace(co_varnames=("_cls", *fields), co_name=name, co_qualname=name)
        defaults = tuple([body[field] for field in fields if field in body])
        body.update(zip(fields, _GETTERS[: len(fields)], strict=True))
        body.update(__new__=FunctionType(code, _GLOBALS, name, defaults), __slots__=())
        return type(name, (_Record,), {**body, "_fields": fields, "__match_args__": fields})


if TYPE_CHECKING:
    from typing import NamedTuple
else:
    NamedTuple = _Definition("NamedTuple", (), {})
