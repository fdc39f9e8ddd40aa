"""`NamedTuple` and `Enum` for the modules that `check` imports. They behave as the standard ones, at less cost.

`typing.NamedTuple` compiles each annotation and a constructor for each class, which is a third of a small check.
`enum.Enum` is slow to define too, and in Python 3.11 a member takes four times as long to name as a plain attribute.
"""

from __future__ import annotations

import enum
from collections import namedtuple
from collections.abc import Iterator
from functools import cache
from operator import attrgetter
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any

__all__ = ["Enum", "NamedTuple"]

_MAX_FIELDS = 40
_POSITIONS = [f"field{index}" for index in range(_MAX_FIELDS)]
_GETTERS = attrgetter(*_POSITIONS)(namedtuple("_Widest", _POSITIONS))
_GLOBALS = {"new": tuple.__new__}


class _Members(type):
    def __init__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> None:
        cls._by_value: dict[object, Any] = {}
        for number, key in enumerate([key for key in body if key.isupper()], 1):
            value = number if isinstance(body[key], enum.auto) else body[key]
            member = cls._by_value.setdefault(value, type.__call__(cls, key, value))
            setattr(cls, key, member)

    def __call__(cls, value: object) -> Any:
        if value not in cls._by_value:
            raise ValueError(f"{value!r} is not a valid {cls.__name__}")
        return cls._by_value[value]

    def __iter__(cls) -> Iterator[Any]:
        return iter(cls._by_value.values())


class _Member(metaclass=_Members):
    def __init__(self, name: str, value: object) -> None:
        self.name = name
        self.value = value

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.value,)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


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
    from enum import Enum
    from typing import NamedTuple
else:
    Enum = _Member
    NamedTuple = _Definition("NamedTuple", (), {})
