"""Conway's values, and their thermographs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import digits, integer

Number: TypeAlias = int | float | Fraction
Wall: TypeAlias = tuple[tuple[Fraction, Fraction], ...]


@dataclass(frozen=True, kw_only=True)
class Thermograph:
    """The stops of a game under every tax on moves. A notebook shows its picture."""

    left_wall: Wall
    """The corners, each a value and a temperature, from -1 up. Past the last, a wall is upright."""
    right_wall: Wall
    mean: Fraction
    temperature: Fraction
    _svg: str | None = field(repr=False, compare=False)

    def to_svg(self) -> str:
        """The picture, in which values grow to the left."""
        if self._svg is None:
            raise ValueError("the game is too hot to draw")
        return self._svg

    def _repr_svg_(self) -> str | None:
        return self._svg


class Value:
    """The value of a game in which Left and Right have moves of their own.

    >>> Value("{2|0}") + Value("{2|0}") == 2
    True
    >>> 0 < Value("^") < Value("1/1024")
    True
    >>> Value.from_options([0], ["*"])
    Value('^')

    Values add, subtract and compare with each other and with dyadic numbers. The order is
    partial: if neither `a <= b` nor `a >= b`, the two are confused.
    """

    __slots__ = ("_form",)
    _form: _native.Value

    def __init__(self, value: Value | Number | str = 0) -> None:
        if isinstance(value, Value):
            self._form = value._form
        elif isinstance(value, str):
            self._form = _native.Value(value)
        elif isinstance(value, Rational | float):
            exact = Fraction(value)
            self._form = _native.Value(f"{digits(exact.numerator)}/{digits(exact.denominator)}")
        else:
            raise TypeError(f"a value is a number or an expression, not {type(value).__name__}")

    @staticmethod
    def from_options(
        left: Iterable[Value | Number | str], right: Iterable[Value | Number | str]
    ) -> Value:
        """The game in which Left may move to any of `left`, and Right to any of `right`."""
        sides = ([Value(option)._form for option in side] for side in (left, right))
        return wrap(_native.Value.from_options(*sides))

    @property
    def left(self) -> tuple[Value, ...]:
        """Left's options in the canonical form."""
        return tuple(map(wrap, self._form.options(True)))

    @property
    def right(self) -> tuple[Value, ...]:
        """Right's options in the canonical form."""
        return tuple(map(wrap, self._form.options(False)))

    @property
    def outcome_class(self) -> Literal["L", "R", "N", "P"]:
        """Who wins: Left or Right whoever starts, the first player (N) or the second (P)."""
        return self._form.compare(Value()._form)

    @property
    def number(self) -> Fraction | None:
        """The number that this value is, if any."""
        text = self._form.number()
        return None if text is None else _fraction(text)

    @property
    def left_stop(self) -> Fraction:
        """The number that play comes to when Left starts."""
        return _fraction(self._form.stop(True))

    @property
    def right_stop(self) -> Fraction:
        """The number that play comes to when Right starts."""
        return _fraction(self._form.stop(False))

    @property
    def mean(self) -> Fraction:
        """What each copy is worth in a sum of many."""
        return _fraction(self._form.mean())

    @property
    def temperature(self) -> Fraction:
        """What the first move is worth. An integer has -1, and m/2^k has -1/2^k."""
        return _fraction(self._form.temperature())

    @property
    def atomic_weight(self) -> Value | None:
        """How many ups the value is worth, if it is all-small."""
        weight = self._form.atomic_weight()
        return None if weight is None else wrap(weight)

    @property
    def birthday(self) -> int:
        """The most moves that the canonical form can last."""
        return integer(self._form.birthday())

    def reduced(self) -> Value:
        """The simplest value that differs from this one by an infinitesimal."""
        return wrap(self._form.reduced())

    def cool(self, tax: Value | Number | str) -> Value:
        """The game in which each move costs `tax`, until it freezes to its mean."""
        return wrap(self._form.cool(Value(tax)._form))

    def heat(self, bonus: Value | Number | str) -> Value:
        """The game in which each move earns `bonus`, until a number is reached."""
        return wrap(self._form.heat(Value(bonus)._form))

    def thermograph(self) -> Thermograph:
        """The stops under every tax."""
        left, right, svg = self._form.thermograph()
        return Thermograph(
            left_wall=tuple((_fraction(x), _fraction(t)) for x, t in left),
            right_wall=tuple((_fraction(x), _fraction(t)) for x, t in right),
            mean=self.mean,
            temperature=self.temperature,
            _svg=svg,
        )

    def __add__(self, other: Value | Number) -> Value:
        return wrap(self._form.plus(Value(other)._form)) if _is_game(other) else NotImplemented

    __radd__ = __add__

    def __neg__(self) -> Value:
        return self * -1

    def __pos__(self) -> Value:
        return self

    def __sub__(self, other: Value | Number) -> Value:
        return self + -Value(other) if _is_game(other) else NotImplemented

    def __rsub__(self, other: Number) -> Value:
        return -self + other if _is_game(other) else NotImplemented

    def __mul__(self, times: int) -> Value:
        if not isinstance(times, int | Integral):
            return NotImplemented
        return wrap(self._form.times(times))

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._form == other._form
        return self.number == other if _is_game(other) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._form if self.number is None else self.number)

    def __bool__(self) -> bool:
        return self.number != 0

    def __lt__(self, other: Value | Number) -> bool:
        return self._less(other) == "R" if _is_game(other) else NotImplemented

    def __le__(self, other: Value | Number) -> bool:
        return self._less(other) in "RP" if _is_game(other) else NotImplemented

    def __gt__(self, other: Value | Number) -> bool:
        return self._less(other) == "L" if _is_game(other) else NotImplemented

    def __ge__(self, other: Value | Number) -> bool:
        return self._less(other) in "LP" if _is_game(other) else NotImplemented

    def _less(self, other: Value | Number) -> str:
        """The class of this value less the other."""
        return self._form.compare(Value(other)._form)

    def __str__(self) -> str:
        return self._form.text(True)

    def __repr__(self) -> str:
        return f"Value({self._form.text(False)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        text = str(self)
        if text.endswith("(cut)"):
            raise ValueError("the value is too long to write")
        return Value, (text,)


def wrap(form: _native.Value) -> Value:
    value = Value.__new__(Value)
    value._form = form
    return value


def _is_game(other: object) -> bool:
    return isinstance(other, Value | Rational | float)


def _fraction(text: str) -> Fraction:
    numerator, _, denominator = text.partition("/")
    return Fraction(integer(numerator), integer(denominator or "1"))
