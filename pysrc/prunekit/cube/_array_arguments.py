"""Arguments that must be arrays of numbers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from prunekit._errors import quoted, wrong_argument


def whole_numbers(name: str, value: object) -> NDArray[Any]:
    return _array(name, value, "iu", "whole numbers")


def numbers(name: str, value: object) -> NDArray[Any]:
    return _array(name, value, "iuf", "numbers")


def _array(name: str, value: object, kinds: str, wanted: str) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise wrong_argument(name, f"must hold {wanted} in rows of one length") from None
    if not array.size:
        return np.zeros(array.shape, np.intp)
    if array.dtype.kind not in kinds:
        raise wrong_argument(name, f"must hold {wanted}, not {quoted(array.item(0))}")
    return array
