"""Memory for the kernels."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_CACHE_LINE = 64


def aligned_zeros(kind: DTypeLike, shape: tuple[int, ...] = (1,)) -> NDArray[Any]:
    """Aligned for SIMD loads. Its pages cost nothing until they are touched."""
    size = np.dtype(kind).itemsize * math.prod(shape)
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(kind).reshape(shape)
