"""Random numbers inside a kernel. It reads them from draws that the stream has made ahead."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from nntoolbox.porting.compiling.kernel_operators import binary
from nntoolbox.porting.compiling.kernel_reductions import sort
from nntoolbox.porting.compiling.kernel_text import KernelText, Length, Uncovered, add, at_most, times
from nntoolbox.porting.compiling.operands import (
    LARGEST_WHOLE,
    Operand,
    as_double,
    as_scalar,
    as_whole,
    from_flat,
    in_buffer,
    mapped,
    number,
    reusable,
    stored,
    whole,
)

UNIFORMS, NORMALS, AFTER_NORMALS = "r1", "r2", "r3"  # The buffers.
_MOST_DRAWS = 2048  # At once. NumPy draws more in less time.


def size_given(text: KernelText, sizes: Sequence[Operand]) -> tuple[Length, Length]:
    """The arguments of `zeros` or `rand`: none, n, m and n, or [m n]."""
    if len(sizes) == 1 and (sizes[0].rows, sizes[0].columns) == (1, 2):
        sizes = sizes[0].pair or [number(as_double(sizes[0]).element(at)) for at in range(2)]
    if len(sizes) > 2:
        raise Uncovered
    lengths = [text.length(as_whole(text, each, 0, 1 << 30)) for each in sizes] or [1]
    return lengths[0], lengths[-1]


def _position(text: KernelText, name: str) -> tuple[str, str]:
    """The fields that say how many draws are used, and how many there are."""
    text.uncommitted.add(f"v.{name}")
    text.field(f"{name}_kept", int)
    return text.field(name, int), text.field(f"{name}_ready", int)


def rand(text: KernelText, *sizes: Operand) -> Operand:
    rows, columns = size_given(text, sizes)
    text.require(at_most(times(rows, columns), min(text.largest, _MOST_DRAWS)))
    text.buffers[UNIFORMS] = float, 0
    drawn, ready = _position(text, "drawn")
    start = text.variable(drawn)
    text.assign(drawn, add(start, times(rows, columns)))
    text.require(f"{drawn} <= {ready}")
    return from_flat(lambda at: f"{UNIFORMS}[{add(start, at)}]", rows, columns)


def randn(text: KernelText, *sizes: Operand) -> Operand:
    rows, columns = size_given(text, sizes)
    count = times(rows, columns)
    text.require(at_most(count, min(text.largest, _MOST_DRAWS)))
    text.buffers.update({NORMALS: (float, 0), AFTER_NORMALS: (int, 0)})
    drawn, ready = _position(text, "drawn_apart" if text.draws_apart else "drawn")
    buffer = text.buffer(float, count)
    with text.each(count) as at:
        text.assign(f"{buffer}[{at}]", f"{NORMALS}[{drawn}]")
        text.assign(drawn, f"{AFTER_NORMALS}[{drawn}]")
        text.require(f"{drawn} <= {ready}")
    return in_buffer(buffer, rows, columns)


def randi(text: KernelText, limits: Operand, *sizes: Operand) -> Operand:
    ends = (
        limits.pair or [number(as_double(limits).element(at)) for at in range(2)]
        if limits.size == 2
        else [whole(1), limits]
    )
    low, high = (whole(text.length(as_whole(text, each, -LARGEST_WHOLE)), -LARGEST_WHOLE) for each in ends)
    span = stored(text, binary(text, "+", binary(text, "-", high, low), whole(1)))
    as_whole(text, span, 1, 4 * LARGEST_WHOLE)
    draws = rand(text, *sizes)
    if draws.is_scalar and low.whole:
        least = low.constant if low.constant is not None else -LARGEST_WHOLE
        return whole(text.length(add(f"int({draws.text} * {span.text})", low.whole(0))), least, high.high)
    return mapped(draws, lambda x: f"(floor({x} * {span.text}) + {low.text})")


def randperm(text: KernelText, count: Operand, wanted: Operand | None = None) -> Operand:
    """A few of them are chosen as `randperm` itself does: in rising order, and then each is given a place."""
    if not wanted:
        return sort(text, rand(text, whole(1), as_scalar(text, count)))[1]
    items = text.length(as_whole(text, count, 1, text.largest))
    length = text.length(as_whole(text, wanted, 1, items))
    draws, chosen, item = rand(text, whole(2), whole(length)), text.buffer(float, length), text.variable(0)
    with text.each(length) as done:
        passed = text.variable("1.0")
        with text.block("while True"):
            text.assign(passed, f"{passed} * ({items} - {item} - {length} + {done}) / ({items} - {item})")
            text.assign(item, add(item, 1))
            text.add(f"if not {passed} > 1.0 - {draws.at(0, done)}: break")
        place = text.let(f"int({draws.at(1, done)} * ({add(done, 1)}))")
        text.assign(f"{chosen}[{done}]", f"{chosen}[{place}]")
        text.assign(f"{chosen}[{place}]", f"{item} + 0.0")
    return in_buffer(chosen, 1, length)


def randsample(text: KernelText, items: Operand, count: Operand) -> Operand:
    """The first few of a permutation, of a row or of the numbers up to `items`."""
    text.require(items.is_scalar or (items.rows == 1 and not items.is_logical and at_most(2, items.columns)))
    order = randperm(text, items if items.is_scalar else whole(items.columns))
    length = text.length(as_whole(text, count, 1, order.size))
    if items.is_scalar:
        return from_flat(order.element, length, 1) if length != 1 else number(order.text)
    items = reusable(text, items)
    return stored(text, from_flat(lambda at: items.element(f"(int({order.element(at)}) - 1)"), 1, length))


def _drawn_with(draw: Callable[..., Operand], form: str, is_valid: str, count: int) -> Callable[..., Operand]:
    """A distribution whose `count` parameters are single numbers."""

    def formula(text: KernelText, *arguments: Operand) -> Operand:
        if len(arguments) < count:
            raise Uncovered
        parameters = [stored(text, as_scalar(text, as_double(each))).text for each in arguments[:count]]
        text.require(is_valid.format(*parameters))
        result = mapped(draw(text, *arguments[count:]), lambda x: form.format(*parameters, x=x))
        return replace(result, is_cheap=False)

    return formula


FORMULAS: dict[str, Callable[..., Operand]] = {
    "rand": rand,
    "randn": randn,
    "randi": randi,
    "randperm": randperm,
    "randsample": randsample,
    "rands": lambda text, rows, columns=None: mapped(
        rand(text, as_scalar(text, rows), as_scalar(text, columns or whole(1))), "(2.0 * {} - 1.0)".format
    ),
    "normrnd": _drawn_with(randn, "({x} * {1} + {0})", "{1} >= 0.0", 2),
    "unifrnd": _drawn_with(
        rand, "({0} / 2.0 + {1} / 2.0 + ({1} / 2.0 - {0} / 2.0) * (2.0 * {x} - 1.0))", "{0} <= {1}", 2
    ),
    "exprnd": _drawn_with(rand, "(-{0} * log({x}))", "{0} >= 0.0", 1),
    "unidrnd": _drawn_with(rand, "(ceil({0} * {x}) + 0.0)", "({0} > 0.0) & (int({0}) == {0})", 1),
}
