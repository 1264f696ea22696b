"""How the kernels are compiled, and where the compiled code is kept."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from llvmlite import ir
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

INT = numba.int64
BOOL = numba.boolean
_FALSE = ir.Constant(ir.IntType(1), 0)


def _cache_folder() -> Path:
    # Numba misses a change to anything imported from another file, so the sources name the folder.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    data_dir = os.environ.get("CROWNHEAD_DATA_DIR") or platformdirs.user_data_dir("crownhead", False)
    base = os.environ.get("NUMBA_CACHE_DIR") or Path(data_dir).expanduser() / "cache" / "kernels"
    return Path(base) / hashlib.sha256(sources).hexdigest()[:16]


CACHE_FOLDER = _cache_folder()


def kernel(signature: Any) -> Callable[[Function], Function]:
    """Compile a function now, to run without the GIL."""

    def compile_(function: Function) -> Function:
        usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE_FOLDER)
        try:
            # Without _nrt=False, counting references to arrays costs more than the work itself.
            compiler = numba.njit(signature, cache=True, nogil=True, error_model="numpy", _nrt=False)
            return cast(Function, compiler(function))
        finally:
            numba.config.CACHE_DIR = usual_folder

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
