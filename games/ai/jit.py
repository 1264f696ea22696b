"""How the kernels are compiled."""

from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import cgutils, typeinfer, types
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic

from games.ai.builds import BUILDS, Build, NotCompiledError, PerBuild, may_compile
from games.ai.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

INT = numba.int64
_FALSE = ir.Constant(ir.IntType(1), 0)


class Template(PerBuild):
    """A function that depends on the build. It is compiled for each when that is first wanted."""

    def __init__(self, function: Any, compile_: Callable[[Any], Any]) -> None:
        self.py_func, self._compile = function, compile_
        self._ready: dict[Build, Any] = {}

    def __call__(self, work: Any, *arguments: Any) -> Any:
        """For the build that this workspace is set to. A kernel with no workspace needs `for_build`."""
        return self.of(BUILDS[work["build"]])(work, *arguments)

    def of(self, build: Build) -> Any:
        if build not in self._ready:
            if not may_compile.get():
                raise NotCompiledError(build, partial(self.of, build))
            with global_compiler_lock:
                if build not in self._ready:
                    self._ready[build] = self._compile(self._copy(build))
        return self._ready[build]

    def is_stored(self, build: Build) -> bool:
        return KernelCache(f"{self.py_func.__module__}.{self._name(build)}").exists()

    def _name(self, build: Build) -> str:
        """Machine code is found by this name, in the cache and in memory."""
        return f"{build.name}.{self.py_func.__qualname__}"

    def _copy(self, build: Build) -> Any:
        """Numba takes globals as constants, so the copy gets this build's."""
        source = self.py_func
        # A kernel that calls itself is found by Numba, if no global has its name.
        scope = {name: value for name, value in source.__globals__.items() if value is not self}
        scope |= {name: one.of(build) for name, one in _per_build_globals(source).items() if one is not self}
        copy = FunctionType(source.__code__, scope)
        copy.__qualname__ = self._name(build)
        return copy


def _per_build_globals(function: Any) -> dict[str, PerBuild]:
    used = {name: function.__globals__.get(name) for name in function.__code__.co_names}
    return {name: value for name, value in used.items() if isinstance(value, PerBuild)}


def _now_or_for_each_build(function: Function, compile_: Callable[[Any], Any]) -> Function:
    return cast(
        Function, Template(function, compile_) if _per_build_globals(function) else compile_(function)
    )


def for_build(function: Function, build: Build) -> Function:
    return cast(Function, cast(Template, function).of(build))


def kernel(
    signature: Any, *, check_bounds: bool = False, any_order: bool = False
) -> Callable[[Function], Function]:
    """Compile a function, to run without the GIL.

    With `check_bounds`, a bad index is an IndexError. With `any_order`, floats may be added in any order,
    which SIMD needs.
    """

    def compile_(function: Any) -> Any:
        # Without _nrt=False, counting references to arrays costs more than the work itself.
        options = {"boundscheck": check_bounds, "fastmath": any_order, "no_cfunc_wrapper": True}
        dispatcher = numba.njit(nogil=True, error_model="numpy", _nrt=False, **options)(function)
        # What `njit(signature, cache=True)` does, but Numba has no option for another cache.
        dispatcher._cache = KernelCache(f"{function.__module__}.{function.__qualname__}")
        # So that a kernel can call itself. With a literal in such a call, it cannot load from the cache.
        with typeinfer.register_dispatcher(dispatcher):
            dispatcher.compile(signature)
        dispatcher.disable_compile()
        return dispatcher

    return lambda function: _now_or_for_each_build(function, compile_)


def helper(function: Function) -> Function:
    """A small function that is compiled into the kernels that call it."""
    return _now_or_for_each_build(function, _inlined)


def _inlined(function: Any) -> Any:
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    dispatcher = numba.njit(error_model="numpy", _nrt=False, **options)(function)
    # Or Numba compiles it again for each constant that it is called with, which slows the first start.
    template_for = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, named: template_for(tuple(map(types.unliteral, args)), named)
    return dispatcher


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


def _write(_typing_context: Any, _address: Any, _value: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[1], builder.inttoptr(args[0], args[1].type.as_pointer()))

    return numba.void(INT, INT), emit


write_int64: Callable[[int, int], None] = intrinsic(_write)


def _prefetch(_typing_context: Any, _address: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        item = builder.inttoptr(args[0], ir.IntType(8).as_pointer())
        # To be read, kept in every cache, and data rather than code.
        options = [ir.Constant(ir.IntType(32), number) for number in (0, 3, 1)]
        shape = ir.FunctionType(ir.VoidType(), [item.type, *(option.type for option in options)])
        builder.call(
            cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0"), [item, *options]
        )

    return numba.void(INT), emit


prefetch_address: Callable[[int], None] = intrinsic(_prefetch)


def record_reader(layout: Any) -> Callable[[int], Any]:
    """Gives a kernel the record with this layout that lies at an address."""
    record = numba.from_dtype(layout)

    def define(_typing_context: Any, _address: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            return builder.inttoptr(args[0], context.get_value_type(record))

        return record(INT), emit

    return cast(Callable[[int], Any], intrinsic(define))


def _assume(_typing_context: Any, _fact: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.assume(args[0])

    return numba.void(numba.boolean), emit


# Tells the compiler a fact. Knowing that an index is not negative spares a test at each use of it.
assume: Callable[[bool], None] = intrinsic(_assume)


def _keep_rolled(_typing_context: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, _args: Any) -> None:
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)

    return numba.void(), emit


# For a loop of only a few rounds, which unrolling slows. LLVM leaves a loop alone if it holds any assembly.
keep_rolled: Callable[[], None] = intrinsic(_keep_rolled)


def _folded_product(_typing_context: Any, _left: Any, _right: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        wide, narrow = ir.IntType(128), args[0].type
        product = builder.mul(*(builder.zext(factor, wide) for factor in args))
        return builder.xor(
            builder.trunc(product, narrow), builder.trunc(builder.lshr(product, wide(64)), narrow)
        )

    return INT(INT, INT), emit


# The two halves of a 128-bit product, joined by XOR.
folded_product: Callable[[int, int], int] = intrinsic(_folded_product)
