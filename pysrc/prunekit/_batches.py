"""What every puzzle's batches share: the forms that go in, and the sequence that comes out."""

import numbers
import operator
import os
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from prunekit._errors import InvalidInputError
from prunekit._status import Status

_Result = TypeVar("_Result")

_READ_AS_TEXT = "; if pandas has read digits as numbers, give it dtype=str"


def is_array(value: object) -> bool:
    return hasattr(value, "__array__") or isinstance(value, memoryview)


def number_hint(value: object) -> str:
    """The end of a message about a value that is no puzzle. NaN is an empty cell, not digits."""
    return _READ_AS_TEXT if isinstance(value, numbers.Real) and value == value else ""


def check_printable(items: list[Any]) -> None:
    """The readers make text of a puzzle's items, to parse them or to name them in a message."""
    try:
        str(items)
    except ValueError:
        raise InvalidInputError("a number in the list is too long to print") from None


def array_or_list(
    batch: object, things: str, width: int, *, has_read: bool = True
) -> NDArray[Any] | list[Any]:
    """An array that is not of text or objects, whose shape is still to be checked, or a list.

    ``has_read`` says that the puzzle's package has a ``read`` to suggest for a file's name.
    """
    if is_array(batch):
        _refuse_solutions_beside(batch, things)
        array = np.asarray(batch)
        # Outside a DataFrame, one column of numbers may be rows of one move.
        if array.shape[1:] == (1,) and (array.dtype.kind in "OSUT" or hasattr(batch, "columns")):
            array = array[:, 0]
        if array.ndim == 1 and _are_numbers(array):
            is_one = array.shape == (width,) and not hasattr(batch, "index")
            hint = "; put a single one in a list" if is_one else _READ_AS_TEXT
            raise InvalidInputError(
                f"a batch is a list of {things} or an n x {width} array, "
                f"not numbers of shape {array.shape}{hint}"
            )
        if array.dtype.kind not in "OSUT" and array.shape != (0,):
            return array
        batch = array.tolist()
    if isinstance(batch, str | bytes | Mapping) or not isinstance(batch, Iterable):
        may_be_file = has_read and isinstance(batch, str | os.PathLike)
        hint = "; read(file) gives those of a file" if may_be_file else ""
        raise InvalidInputError(
            f"a batch is a list of {things} or an n x {width} array, "
            f"not one {type(batch).__name__}{hint}"
        )
    return batch if isinstance(batch, list) else list(batch)


def _refuse_solutions_beside(frame: object, things: str) -> None:
    """A row's cells are joined, and a scramble followed by its solution would read as solved."""
    names = [name for name in getattr(frame, "columns", ()) if isinstance(name, str)]
    if len(names) > 1 and any("solution" in name.casefold() for name in names):
        raise InvalidInputError(f"this frame holds solutions too: give only its column of {things}")


def _are_numbers(column: NDArray[Any]) -> bool:
    return all(isinstance(cell, numbers.Real) for cell in column) and any(map(number_hint, column))


class Results(Sequence[_Result]):
    """Arrays that also serve as a sequence, whose elements are made when they are asked for."""

    status: NDArray[np.uint8]

    @abstractmethod
    def _at(self, index: int) -> _Result: ...

    @abstractmethod
    def _fields(self, result: _Result) -> dict[str, Any]: ...

    def to_dicts(self) -> list[dict[str, Any]]:
        """A dict of plain values for each puzzle, for ``pandas.DataFrame`` or ``json.dumps``.

        The keys are ``status``, those of an answer under ``--json``, such as ``solution`` and
        ``length``, and ``error``. One that does not apply holds None.
        """
        names = {status.value: status.name.lower() for status in Status}
        return [
            {"status": names[status], **self._fields(result)}
            for status, result in zip(self.status.tolist(), self, strict=True)
        ]

    def __len__(self) -> int:
        return len(self.status)

    @overload
    def __getitem__(self, index: int) -> _Result: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[_Result]: ...
    def __getitem__(self, index: int | slice) -> _Result | Sequence[_Result]:
        if isinstance(index, slice):
            return [self._at(each) for each in range(len(self))[index]]
        index = operator.index(index)
        if not -len(self) <= index < len(self):
            raise IndexError(f"index {index} is outside a batch of {len(self)}")
        return self._at(index % len(self))

    def __repr__(self) -> str:
        solved = len(self) - np.count_nonzero(self.status)
        return f"<{type(self).__name__}: {solved} of {len(self)} solved>"
