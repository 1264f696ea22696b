"""How the kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import cgutils, typeinfer, types
from numba.extending import intrinsic

from games.ai.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

INT = numba.int64
_FALSE = ir.Constant(ir.IntType(1), 0)


def kernel(signature: Any, *, check_bounds: bool = False) -> Callable[[Function], Function]:
    """Compile a function now, to run without the GIL. With `check_bounds`, a bad index is an IndexError."""

    def compile_(function: Function) -> Function:
        # Without _nrt=False, counting references to arrays costs more than the work itself.
        options = {"boundscheck": check_bounds, "no_cfunc_wrapper": True}
        dispatcher = numba.njit(nogil=True, error_model="numpy", _nrt=False, **options)(function)
        # What `njit(signature, cache=True)` does, but Numba has no option for another cache.
        dispatcher._cache = KernelCache(f"{function.__module__}.{function.__qualname__}")
        # So that a kernel can call itself. With a literal in such a call, it cannot load from the cache.
        with typeinfer.register_dispatcher(dispatcher):
            dispatcher.compile(signature)
        dispatcher.disable_compile()
        return cast(Function, dispatcher)

    return compile_


def helper(function: Function) -> Function:
    """A small function that is compiled into the kernels that call it."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    dispatcher = numba.njit(error_model="numpy", _nrt=False, **options)(function)
    # Or Numba compiles it again for each constant that it is called with, which slows the first start.
    template_for = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, named: template_for(tuple(map(types.unliteral, args)), named)
    return cast(Function, dispatcher)


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def define(_typing_context: Any, _value: Any) -> Any:
        return INT(INT), lambda _context, builder, _signature, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(define))


count_bits = _instruction(lambda builder, value: builder.ctpop(value))
lowest_bit = _instruction(lambda builder, value: builder.cttz(value, _FALSE))
reverse_bits = _instruction(lambda builder, value: builder.bitreverse(value))


def _reader(bits: int) -> Callable[[int], int]:
    def emit(builder: Any, address: Any) -> Any:
        return builder.sext(
            builder.load(builder.inttoptr(address, ir.IntType(bits).as_pointer())), address.type
        )

    return _instruction(emit)


read_int8, read_int32, read_int64 = _reader(8), _reader(32), _reader(64)


def _call_address(_typing_context: Any, _address: Any, _argument: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        address, argument = args
        function = ir.FunctionType(argument.type, [argument.type])
        return builder.call(builder.inttoptr(address, function.as_pointer()), [argument])

    return INT(INT, INT), emit


# Calls a C function that takes and gives one 64-bit integer.
call_address: Callable[[int, int], int] = intrinsic(_call_address)


def _prefetch_item(_typing_context: Any, array: Any, _index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        item = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        # To be read, kept in every cache, and data rather than code.
        options = [ir.Constant(ir.IntType(32), number) for number in (0, 3, 1)]
        shape = ir.FunctionType(ir.VoidType(), [item.type, *(option.type for option in options)])
        builder.call(
            cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0"), [item, *options]
        )

    return numba.void(array, INT), emit


prefetch_item: Callable[[Any, int], None] = intrinsic(_prefetch_item)
