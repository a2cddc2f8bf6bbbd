"""Vectors of float32 as values in compiled code: `a + b`, `a * 2.0`, `load`, `store`.

A whole row of weights is one value, so LLVM keeps it in registers. Only LLVM's generic operations
are used, and it fits them to the processor: AVX-512, AVX2 or Arm's NEON.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 16  # One cache line.
_LINE_BYTES = 4 * LANES
_INT = ir.IntType(32)
_BLOCK, _INT_BLOCK = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(_INT, LANES)
_FUSE = ["contract"]  # A product and a sum may fuse. Nothing else of fast-math is allowed.


def padded_width(dim: int) -> int:
    return -(-dim // LANES) * LANES


def aligned_rows(count: int, dim: int) -> np.ndarray:
    """Zeros, with each row padded to whole cache lines and starting on one."""
    width = padded_width(dim)
    storage = np.zeros(count * width + LANES, np.float32)
    skip = -storage.ctypes.data % _LINE_BYTES // 4
    return storage[skip : skip + count * width].reshape(count, width)


def sized(matrix: np.ndarray) -> tuple[np.ndarray, tuple[bool, ...]]:
    """A matrix for `load` and `store`.

    A tuple's length is part of its numba type, which makes the row width a compile-time constant.
    """
    return matrix, (False,) * (matrix.shape[1] // LANES)


class Floats(types.Type):
    """Some blocks of LANES floats. As one odd-sized vector, LLVM would break it into scalars."""

    def __init__(self, blocks: int) -> None:
        self.blocks = blocks
        super().__init__(name=f"Floats{blocks}")


@register_model(Floats)
class _FloatsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, floats: Floats) -> None:
        super().__init__(manager, floats, ir.ArrayType(_BLOCK, floats.blocks))


def _row_type(matrix: Any) -> Floats:
    return Floats(matrix[1].count)


def _integers(values: Iterable[int]) -> ir.Constant:
    values = list(values)
    return ir.Constant(ir.VectorType(_INT, len(values)), values)


def _repeat(builder: Any, scalar: Any) -> Any:
    single = builder.insert_element(ir.VectorType(scalar.type, 1)(ir.Undefined), scalar, _INT(0))
    return builder.shuffle_vector(single, single, _integers([0] * LANES))


def _blockwise(operation: Callable[..., Any]) -> Callable[..., Any]:
    """Code that applies `operation` block by block, with scalar arguments repeated."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        count = signature.return_type.blocks
        operands = [
            cgutils.unpack_tuple(builder, value, count)
            if isinstance(kind, Floats)
            else [_repeat(builder, context.cast(builder, value, kind, types.float32))] * count
            for value, kind in zip(args, signature.args, strict=True)
        ]
        blocks = [operation(builder, *group) for group in zip(*operands, strict=True)]
        return cgutils.pack_array(builder, blocks)

    return emit


def _block_pointers(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    matrix, count = signature.args[0], _row_type(signature.args[0]).blocks
    data = context.make_array(matrix[0])(context, builder, builder.extract_value(args[0], 0)).data
    row = context.cast(builder, args[1], signature.args[1], types.int64)
    blocks = builder.bitcast(data, _BLOCK.as_pointer())
    first = builder.gep(blocks, [builder.mul(row, row.type(count))])
    return [builder.gep(first, [_INT(block)]) for block in range(count)]


@intrinsic
def load(_: Any, matrix: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointers = _block_pointers(context, builder, signature, args)
        return cgutils.pack_array(builder, [builder.load(at, align=_LINE_BYTES) for at in pointers])

    return _row_type(matrix)(matrix, row), emit


@intrinsic
def store(_: Any, matrix: Any, row: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        for block, pointer in enumerate(_block_pointers(context, builder, signature, args)):
            builder.store(builder.extract_value(args[2], block), pointer, align=_LINE_BYTES)

    return types.void(matrix, row, value), emit


@intrinsic
def prefetch(_: Any, matrix: Any, row: Any) -> Any:
    """Start fetching a row that will soon be written."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT, _INT, _INT])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for pointer in _block_pointers(context, builder, signature, args):
            address = builder.bitcast(pointer, cgutils.voidptr_t)
            builder.call(hint, [address, _INT(1), _INT(3), _INT(1)])

    return types.void(matrix, row), emit


@intrinsic
def spill(_: Any, array: Any, lanes: Any) -> Any:
    """Write one block to a plain array, to read its elements one by one."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        data = context.make_array(array)(context, builder, args[0]).data
        block = builder.extract_value(args[1], 0)
        builder.store(block, builder.bitcast(data, _BLOCK.as_pointer()), align=4)

    return types.void(array, lanes), emit


def _emit_zeros(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return context.get_constant_null(signature.return_type)


@intrinsic
def zero_row(_: Any, matrix: Any) -> Any:
    return _row_type(matrix)(matrix), _emit_zeros


@intrinsic
def zero_lanes(_: Any) -> Any:
    return Floats(1)(), _emit_zeros


@intrinsic
def total(_: Any, vector: Any) -> Any:
    """The sum of all elements, always in the same order."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def part(value: Any, start: int, count: int) -> Any:
            return builder.shuffle_vector(value, value, _integers(range(start, start + count)))

        # Two chains, so that each multiply-add need not wait for the one before it.
        sums = cgutils.unpack_tuple(builder, args[0], vector.blocks)
        while len(sums) > 2:
            sums = [sums[1], builder.fadd(sums[0], sums[2], flags=_FUSE), *sums[3:]]
        value = builder.fadd(*sums) if len(sums) == 2 else sums[0]
        while (half := value.type.count // 2) > 0:
            value = builder.fadd(part(value, 0, half), part(value, half, half))
        return builder.extract_element(value, _INT(0))

    return types.float32(vector), emit


@intrinsic
def with_lane(_: Any, lanes: Any, lane: Any, value: Any) -> Any:
    """One block with an element replaced. A blend, since a trip through memory would stall."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wanted = _repeat(builder, builder.trunc(args[1], _INT))
        chosen = builder.icmp_signed("==", _integers(range(LANES)), wanted)
        block = builder.select(chosen, _repeat(builder, args[2]), builder.extract_value(args[0], 0))
        return cgutils.pack_array(builder, [block])

    return lanes(lanes, types.int64, types.float32), emit


@intrinsic
def bits_as_lanes(_: Any, bits: Any) -> Any:
    """The lowest LANES bits, as 0.0 or 1.0 each."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        masks = _integers(1 << lane for lane in range(LANES))
        masked = builder.and_(_repeat(builder, builder.trunc(args[0], _INT)), masks)
        is_set = builder.icmp_unsigned("!=", masked, _INT_BLOCK(None))
        return cgutils.pack_array(builder, [builder.uitofp(is_set, _BLOCK)])

    return Floats(1)(types.int64), emit


@intrinsic
def where_negative(_: Any, test: Any, then: Any, otherwise: Any) -> Any:
    def choose(builder: Any, value: Any, first: Any, second: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", value, _BLOCK(None)), first, second)

    return test(test, then, otherwise), _blockwise(choose)


@intrinsic
def maximum(_: Any, vector: Any, floor: Any) -> Any:
    """The larger of the two. A NaN in `vector` stays NaN."""

    def larger(builder: Any, value: Any, limit: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", value, limit), limit, value)

    return vector(vector, floor), _blockwise(larger)


def _on_bits(instruction: str, operand: int) -> Callable[..., Any]:
    def apply(builder: Any, block: Any) -> Any:
        bits = builder.bitcast(block, _INT_BLOCK)
        result = getattr(builder, instruction)(bits, _integers([operand] * LANES))
        return builder.bitcast(result, _BLOCK)

    return _blockwise(apply)


@intrinsic
def magnitude(_: Any, vector: Any) -> Any:
    return vector(vector), _on_bits("and_", 0x7FFFFFFF)


@intrinsic
def low_bits_as_exponent(_: Any, vector: Any) -> Any:
    """Move each element's lowest bits into a float's exponent field."""
    return vector(vector), _on_bits("shl", 23)


@intrinsic
def fetch_and_increment(_: Any, counter: Any) -> Any:
    """`counter[0]++`, atomically."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(counter)(context, builder, args[0]).data
        return builder.atomic_rmw("add", data, ir.IntType(64)(1), "monotonic")

    return types.int64(counter), emit


def _define_operator(symbol: Callable[[Any, Any], Any], instruction: str) -> None:
    def calculate(builder: Any, left: Any, right: Any) -> Any:
        return getattr(builder, instruction)(left, right, flags=_FUSE)

    @type_callable(symbol)
    def result_type(_: Any) -> Any:
        return lambda left, right: next((t for t in (left, right) if isinstance(t, Floats)), None)

    for operands in ((Floats, Floats), (Floats, types.Number), (types.Number, Floats)):
        lower_builtin(symbol, *operands)(_blockwise(calculate))


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")
