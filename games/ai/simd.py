"""A row of integers as one value, so that the network's sums stay in SIMD registers.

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


def _row_pointer(context: Any, builder: Any, matrix_type: Any, matrix: Any, row: Any) -> Any:
    row_type = ir.VectorType(ir.IntType(matrix_type.dtype.bitwidth), HIDDEN)
    data = context.make_array(matrix_type)(context, builder, matrix).data
    return builder.gep(builder.bitcast(data, row_type.as_pointer()), [row])


def _load(_typing: Any, matrix: Any, _row: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        row = builder.load(_row_pointer(context, builder, matrix, *args), align=1)
        return row if row.type == _VECTOR else builder.sext(row, _VECTOR)

    return _SIMD(matrix, INT), emit


def _store(_typing: Any, matrix: Any, _row: Any, _vector: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[2], _row_pointer(context, builder, matrix, *args[:2]), align=1)

    return numba.void(matrix, INT, _SIMD), emit


def _lane_by_lane(emit: Callable[[Any, Any, Any], Any]) -> Any:
    def define(_typing: Any, _left: Any, _right: Any) -> Any:
        return _SIMD(_SIMD, _SIMD), lambda _context, builder, _signature, args: emit(builder, *args)

    return intrinsic(define)


def _clamp(_typing: Any, _vector: Any, _highest: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        vector, zero = args[0], ir.Constant(_VECTOR, None)
        first = builder.insert_element(zero, builder.trunc(args[1], _VECTOR.element), _INT32(0))
        highest = builder.shuffle_vector(first, zero, ir.Constant(ir.VectorType(_INT32, HIDDEN), None))
        vector = builder.select(builder.icmp_signed(">", vector, zero), vector, zero)
        return builder.select(builder.icmp_signed("<", vector, highest), vector, highest)

    return _SIMD(_SIMD, INT), emit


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


def _meeting(_typing: Any, masks: Any, _squares: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        boards = ir.VectorType(ir.IntType(64), masks.count)
        zero = vector = ir.Constant(boards, None)
        for place in range(masks.count):
            shared = builder.extract_value(args[0], place)
            vector = builder.insert_element(vector, shared, _INT32(place))
        first = builder.insert_element(zero, args[1], _INT32(0))
        squares = builder.shuffle_vector(first, zero, ir.Constant(ir.VectorType(_INT32, masks.count), None))
        meets = builder.icmp_signed("!=", builder.and_(vector, squares), zero)
        return builder.zext(builder.bitcast(meets, ir.IntType(masks.count)), ir.IntType(64))

    return INT(masks, INT), emit


load: Callable[[Any, int], Any] = intrinsic(_load)
store: Callable[[Any, int, Any], None] = intrinsic(_store)
add: Callable[[Any, Any], Any] = _lane_by_lane(lambda builder, left, right: builder.add(left, right))
subtract: Callable[[Any, Any], Any] = _lane_by_lane(lambda builder, left, right: builder.sub(left, right))
multiply: Callable[[Any, Any], Any] = _lane_by_lane(lambda builder, left, right: builder.mul(left, right))
# Between 0 and the second argument.
clamp: Callable[[Any, int], Any] = intrinsic(_clamp)
dot: Callable[[Any, Any], int] = intrinsic(_dot)
# One bit for each of a tuple of bitboards, set if it has any of these squares.
meeting: Callable[[tuple[int, ...], int], int] = intrinsic(_meeting)
