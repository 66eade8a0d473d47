"""Tables of Grundy values or scores."""

import itertools
import math
import operator
from collections.abc import Iterator, Sequence
from typing import Any

from . import _native


class Table(Sequence[Any]):
    """Grundy values or scores: a sequence of integers or, for several coordinates, of rows.

    `None` stands for a state that is not valid. Indices count from the table's first cell, and
    `table[a, b]` is `table[a][b]`. `numpy.asarray(table)` is a read-only array of 64-bit
    integers that shares the table's memory, with -1 for `None`, or -2**63 among scores. Jupyter
    shows a table as a plot.
    """

    axes: tuple[range, ...]
    """The values that each coordinate takes. A table that was stopped has its whole rows."""
    stopped: str | None
    """The limit that cut the table short, such as `"time"`."""
    notes: tuple[str, ...]
    _not_valid = -1  # for older pickles

    def __init__(self, native: _native.Table, /) -> None:
        first, *others = (range(start, end + 1) for start, end in native.axes())
        self._native: _native.Table | None = native
        self._bytes, self._not_valid = native.cells(), native.not_valid()
        rows = len(self._bytes) // 8 // math.prod(map(len, others))
        self.axes = (first[:rows], *others)
        self.stopped = native.stopped()
        self.notes = tuple(native.notes())

    @property
    def shape(self) -> tuple[int, ...]:
        """The number of values that each coordinate takes."""
        return tuple(map(len, self.axes))

    def losing(self) -> list[Any]:
        """The positions where the player to move loses: integers, or tuples of them."""
        states = self.axes[0] if len(self.axes) == 1 else itertools.product(*self.axes)
        cells = zip(states, self._cells(), strict=False)
        if self._not_valid == -1:
            return [state for state, value in cells if value == 0]
        return [state for state, score in cells if self._not_valid < score < 0]

    def to_svg(self) -> str:
        """A picture: a scatter for one coordinate, and a heat map for two."""
        if self._native is None:
            raise ValueError("a table that was pickled has no picture")
        return self._native.svg()

    def __len__(self) -> int:
        return len(self.axes[0])

    def __getitem__(self, index: int | slice | tuple[int, ...]) -> Any:
        if isinstance(index, slice):
            return [self[row] for row in range(len(self))[index]]
        indices, shape = index if isinstance(index, tuple) else (index,), self.shape
        if len(indices) > len(shape):
            raise IndexError(f"too many indices for a table of shape {shape}")
        place = 0
        for each, length in zip(map(operator.index, indices), shape, strict=False):
            if not -length <= each < length:
                raise IndexError(f"index {each} is outside a table of shape {shape}")
            place = place * length + each % length
        return self._block(place, shape[len(indices) :])

    def __iter__(self) -> Iterator[Any]:
        if len(self.axes) > 1:
            return map(self.__getitem__, range(len(self)))
        return (None if cell == self._not_valid else cell for cell in self._cells())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        array = numpy.frombuffer(self._bytes, numpy.int64, math.prod(self.shape))
        array = array.reshape(self.shape)
        if copy is False and dtype is not None and array.dtype != dtype:
            raise ValueError("a table needs a copy to change its type")
        return array.astype(dtype or array.dtype, copy=bool(copy))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return NotImplemented
        return (self.axes, self._bytes) == (other.axes, other._bytes)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_native": None}

    def __repr__(self) -> str:
        shown = ", ".join(map(str, self[:20])) + (", ..." if len(self) > 20 else "")
        return f"<Table {' x '.join(map(repr, self.axes))}" + (
            f": {shown}>" if len(self.axes) == 1 else ">"
        )

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self._native is not None and len(self.axes) <= 2 else None

    def _cells(self) -> Sequence[int]:
        return memoryview(self._bytes).cast("q")

    def _block(self, place: int, shape: tuple[int, ...]) -> Any:
        """One of the blocks of this shape that the table is made of, as nested lists."""
        if len(shape) > 1:
            return [self._block(place * shape[0] + row, shape[1:]) for row in range(shape[0])]
        size = math.prod(shape)
        cells = self._cells()[place * size : (place + 1) * size]
        values = [None if cell == self._not_valid else cell for cell in cells]
        return values if shape else values[0]
