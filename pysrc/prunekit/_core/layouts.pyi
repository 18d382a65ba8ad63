import numpy as np
from numpy.typing import NDArray

from prunekit._core import _Bytes

def read(name: str, block: _Bytes, indexes: NDArray[np.uint32], /) -> _Bytes: ...
