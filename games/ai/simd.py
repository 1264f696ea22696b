"""A row of 16-bit integers as one value, so that the network's first layer stays in SIMD registers.

Numba has no vector type, and its loops would go through memory. LLVM splits these operations to
fit whatever the processor has, and integers give the same result on all of them.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from games.ai.features import HIDDEN
from games.ai.jit import INT

_VECTOR = ir.VectorType(ir.IntType(16), HIDDEN)
_INT32 = ir.IntType(32)


class _VectorType(numba.types.Type):
    pass


class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector_type: Any) -> None:
        super().__init__(manager, vector_type, _VECTOR)


register_model(_VectorType)(_VectorModel)
_SIMD = _VectorType("vector")


def _load(_typing: Any, matrix: Any, _row: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        row_type = ir.VectorType(ir.IntType(matrix.dtype.bitwidth), HIDDEN)
        rows = builder.bitcast(
            context.make_array(matrix)(context, builder, args[0]).data, row_type.as_pointer()
        )
        row = builder.load(builder.gep(rows, [args[1]]), align=1)
        return row if row_type == _VECTOR else builder.sext(row, _VECTOR)

    return _SIMD(matrix, INT), emit


def _add(_typing: Any, _left: Any, _right: Any) -> Any:
    return _SIMD(_SIMD, _SIMD), lambda _context, builder, _signature, args: builder.add(*args)


def _rectify(_typing: Any, _vector: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        zero = ir.Constant(_VECTOR, None)
        return builder.select(builder.icmp_signed(">", args[0], zero), args[0], zero)

    return _SIMD(_SIMD), emit


def _dot(_typing: Any, _left: Any, _right: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        products = builder.mul(*(builder.sext(vector, ir.VectorType(_INT32, HIDDEN)) for vector in args))
        # Adding neighbours first is the shape that LLVM turns into one multiply-add instruction.
        half = ir.VectorType(_INT32, HIDDEN // 2)
        picks = (ir.Constant(half, list(range(first, HIDDEN, 2))) for first in (0, 1))
        pairs = builder.add(*(builder.shuffle_vector(products, products, pick) for pick in picks))
        name = f"llvm.vector.reduce.add.v{HIDDEN // 2}i32"
        total = cgutils.get_or_insert_function(builder.module, ir.FunctionType(_INT32, [half]), name)
        return builder.sext(builder.call(total, [pairs]), ir.IntType(64))

    return INT(_SIMD, _SIMD), emit


load: Callable[[Any, int], Any] = intrinsic(_load)
add: Callable[[Any, Any], Any] = intrinsic(_add)
rectify: Callable[[Any], Any] = intrinsic(_rectify)
dot: Callable[[Any, Any], int] = intrinsic(_dot)
