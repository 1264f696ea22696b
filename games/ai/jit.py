"""How the kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import typeinfer
from numba.extending import intrinsic

from games.ai.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

INT = numba.int64
BOOL = numba.boolean
_FALSE = ir.Constant(ir.IntType(1), 0)


def kernel(signature: Any) -> Callable[[Function], Function]:
    """Compile a function now, to run without the GIL."""

    def compile_(function: Function) -> Function:
        # Without _nrt=False, counting references to arrays costs more than the work itself.
        dispatcher = numba.njit(nogil=True, error_model="numpy", _nrt=False)(function)
        # What `njit(signature, cache=True)` does, but Numba has no option for another cache.
        dispatcher._cache = KernelCache(f"{function.__module__}.{function.__qualname__}")
        with typeinfer.register_dispatcher(dispatcher):  # So that a kernel can call itself.
            dispatcher.compile(signature)
        dispatcher.disable_compile()
        return cast(Function, dispatcher)

    return compile_


def helper(function: Function) -> Function:
    """A small function that is compiled into the kernels that call it."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(Function, numba.njit(error_model="numpy", _nrt=False, **options)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def define(_typing_context: Any, _value: Any) -> Any:
        return INT(INT), lambda _context, builder, _signature, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(define))


count_bits = _instruction(lambda builder, value: builder.ctpop(value))
lowest_bit = _instruction(lambda builder, value: builder.cttz(value, _FALSE))
reverse_bits = _instruction(lambda builder, value: builder.bitreverse(value))
read_byte = _instruction(
    lambda builder, address: builder.sext(
        builder.load(builder.inttoptr(address, ir.IntType(8).as_pointer())), address.type
    )
)
