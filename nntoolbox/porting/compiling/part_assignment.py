"""Assigning to some elements of an array inside a kernel; growing it, and deleting from it."""

from dataclasses import replace

from nntoolbox.porting.compiling import kernel_complex
from nntoolbox.porting.compiling.kernel_classes import converted, indexed
from nntoolbox.porting.compiling.kernel_places import PAGES, Layout, Place, is_listed, is_local
from nntoolbox.porting.compiling.kernel_reductions import as_vector
from nntoolbox.porting.compiling.kernel_storing import Variables
from nntoolbox.porting.compiling.kernel_text import (
    KernelText,
    Length,
    Uncovered,
    add,
    at_most,
    equal,
    subtract,
    times,
    unequal,
)
from nntoolbox.porting.compiling.kernel_variables import Part, View
from nntoolbox.porting.compiling.operands import Operand, as_double, bare, constant, from_flat, in_buffer, stored
from nntoolbox.porting.compiling.picking import Picks, Subscript, picks, reaching


def target_of(variables: Variables, part: Part, may_grow: tuple[bool, bool]) -> View:
    """The array that is about to be changed, with the lengths that `may_grow` let free."""
    is_new = is_local(part.path) and any(may_grow)
    place = variables.place(part.path, Layout(False, None if may_grow[0] else 1, None, True) if any(may_grow) else None)
    layout = place.layout
    if is_new and not variables.is_present(place):  # It starts as [].
        variables.widen(place, layout._replace(rows=None, columns=None, may_be_absent=True))
    else:
        variables.require_present(place)
        rows, columns = (None if grows else length for grows, length in zip(may_grow, layout[1:3]))
        variables.widen(place, layout._replace(rows=rows, columns=columns))
    if place.layout.rows is place.layout.columns is None and may_grow[0]:
        variables.widen(place, place.layout._replace(prefers_rows=True))
    variables.for_writing(place, is_in_part=True)
    return variables.view(place, part.position)


def in_class(text: KernelText, view: View, value: Operand) -> Operand:
    """The elements that are assigned take the array's class, unless it is empty."""
    layout = view.place.layout
    if (value.is_logical, value.kind) != (layout.is_logical, layout.kind):
        text.require(at_most(1, times(view.rows, view.columns)))
    if layout.kind or value.kind:
        text.require(not layout.is_logical, layout.kind != "complex")
        return bare(text, converted(text, value, layout.kind))
    if view.place.layout.is_logical == value.is_logical:
        return value
    if view.place.layout.is_logical:
        if value.constant not in (0, 1) or not view.place.layout.is_fixed:
            raise Uncovered
        return constant(bool(value.constant))
    return as_double(value)


def _can_grow(variables: Variables, place: Place) -> tuple[bool, bool]:
    is_own = not (place.path[-1] == PAGES or variables.is_outside(place))
    return is_own and place.layout.rows is None, is_own and place.layout.columns is None


def _resized(variables: Variables, view: View, rows: Length, columns: Length, may_move: bool = False) -> None:
    """Grow in place, with zeros. That needs room. The elements that are there must stay, unless they `may_move`."""
    text, place = variables.text, view.place
    rows, columns = text.length(rows), text.length(columns)
    size, new_size = text.length(times(view.rows, view.columns)), text.length(times(rows, columns))
    by_rows = place.layout.by_rows and not is_listed(place.path)
    lines, old, new = (view.rows, view.columns, columns) if by_rows else (view.columns, view.rows, rows)
    stays = equal(old, new) is True or f"({equal(old, new)}) | ({lines} <= 1) | ({size} == 0)"
    fixed = [equal(length, new) for length, new in zip(place.layout[1:3], (rows, columns)) if length is not None]
    room = text.length(variables.room(view))
    text.require(*fixed, *[at_most(each, room) for each in (rows, columns, new_size)], may_move or stays)
    zero = "False" if place.layout.is_logical else "0.0"

    def element(at: Length) -> str:
        return f"{place.name}[{add(view.start, at)}]"

    with text.each(new_size, size) as at:
        text.assign(element(at), zero)
    if may_move and stays is not True:
        with text.block(f"if not ({stays})"), text.each(subtract(size, old)) as back:
            at = text.variable(f"{size} - 1 - {back}")
            text.assign(element(f"{at} + {at} // {old} * ({new} - {old})"), element(at))
            text.assign(element(at), zero)
    variables.resize(view, rows, columns)
    place.is_replaced = True


def _larger(length: Length, reach: Length | None) -> Length:
    return length if reach is None or reach == length else f"{length} + at_least_0({reach} - {length})"


def assign_part(variables: Variables, part: Part, view: View, subscripts: list[Subscript], value: Operand) -> None:
    text, place = variables.text, view.place
    if len(subscripts) not in (1, 2) or place.layout.is_mixed:
        raise Uncovered
    if place.layout.kind == "complex":
        _assign_complex(variables, view, subscripts, value)
        return
    value = in_class(text, view, value)
    if place.is_number:
        _assign_to_number(variables, part, subscripts, replace(value, kind=place.layout.kind))
    elif len(subscripts) == 1:
        _assign_linear(variables, view, subscripts[0], value)
    else:
        _assign_block(variables, view, subscripts, value)
    variables.make_present(place)


def _assign_complex(variables: Variables, view: View, subscripts: list[Subscript], value: Operand) -> None:
    text = variables.text
    text.require(not view.place.is_number, value.is_scalar)
    value, target = stored(text, as_double(value)), kernel_complex.indexed(text, view.operand, subscripts)
    text.assign(target.text, value.text)
    text.assign(target.imaginary.text, value.imaginary.text if value.imaginary else "0.0")  # type: ignore[union-attr]


def _assign_to_number(variables: Variables, part: Part, subscripts: list[Subscript], value: Operand) -> None:
    text = variables.text
    if len(subscripts) == 1 and (mask := subscripts[0]) and mask.is_logical and mask.is_scalar and value.is_scalar:
        value = stored(text, value)
        with text.block(f"if {mask.text}"):
            variables.storing(part, value)()
    else:
        text.require(*[equal(picks(text, each, 1).count, 1) for each in subscripts], equal(value.size, 1))
        variables.storing(part, value)()


def _is_blank(view: View) -> str | bool:
    return equal(add(view.rows, view.columns), 0)


def _require_not_blank(variables: Variables, view: View) -> None:
    """A colon in `[]` takes its length from the value."""
    if not any(isinstance(each, int) and each for each in (view.rows, view.columns)):
        variables.text.require(unequal(add(view.rows, view.columns), 0))


def _assign_linear(variables: Variables, view: View, subscript: Subscript, value: Operand) -> None:
    text, size = variables.text, times(view.rows, view.columns)
    if subscript is None:
        _require_not_blank(variables, view)
    found = (reaching if any(_can_grow(variables, view.place)) else picks)(text, subscript, size)
    text.require(value.is_scalar or equal(value.size, found.count))
    if any(_can_grow(variables, view.place)) and found.reach is not None and at_most(found.reach, size) is not True:
        value = stored(text, value)
        with text.block(f"if {found.reach} > {size}"):
            if view.place.layout.columns == 1:
                text.require(at_most(2, view.rows))
                _resized(variables, view, found.reach, 1)
            elif view.rows == 1:
                _resized(variables, view, 1, found.reach)
            else:
                is_row = text.let(f"{view.rows} <= 1")
                text.require(f"{is_row} | ({view.columns} == 1)")
                _resized(variables, view, f"(1 if {is_row} else {found.reach})", f"({found.reach} if {is_row} else 1)")
        view = variables.view(view.place, view.position)
    whole = view.targets
    targets = from_flat(lambda at: whole.element(found.at(at)), text.length(found.count), 1)
    variables.copy(view.place, targets, _shaped(value, targets), found.may_repeat)


def _shaped(value: Operand, targets: Operand) -> Operand:
    return value if value.is_scalar else from_flat(value.element, targets.rows, targets.columns, value.is_logical)


def _block_picks(variables: Variables, view: View, subscripts: list[Subscript], value: Operand) -> list[Picks]:
    text, found = variables.text, []
    for subscript, other, length, grows in zip(
        subscripts, subscripts[::-1], (view.rows, view.columns), _can_grow(variables, view.place)
    ):
        if subscript is None and grows and other and other.is_scalar and not other.is_logical and not value.is_scalar:
            text.require(f"({length} == {value.size}) | ({_is_blank(view)})")
            found.append(picks(text, None, text.length(value.size)))
            continue
        if subscript is None:
            _require_not_blank(variables, view)
        found.append((reaching if grows else picks)(text, subscript, length))
        if not grows:
            found[-1] = replace(found[-1], reach=length)
    return found


def _assign_block(variables: Variables, view: View, subscripts: list[Subscript], value: Operand) -> None:
    text = variables.text
    rows, columns = _block_picks(variables, view, subscripts, value)
    shape = Operand(value.at, text.length(rows.count), text.length(columns.count))
    if 1 in (shape.rows, shape.columns) and not value.is_scalar:
        text.require(equal(value.size, shape.size))
        value = _shaped(as_vector(text, value), shape)
    elif not value.is_scalar:
        text.require(equal(value.rows, shape.rows), equal(value.columns, shape.columns))
    reaches = [(each.reach or 0, length) for each, length in ((rows, view.rows), (columns, view.columns))]
    if beyond := [f"({reach} > {length})" for reach, length in reaches if at_most(reach, length) is not True]:
        value = stored(text, value)
        with text.block(f"if {' | '.join(beyond)}"):
            text.require(at_most(1, shape.size))
            size = _larger(view.rows, rows.reach), _larger(view.columns, columns.reach)
            _resized(variables, view, *size, may_move=text.takes_large and all(subscripts))
        view = variables.view(view.place, view.position)
    whole = view.targets
    targets = replace(shape, at=lambda row, column: whole.at(rows.at(row), columns.at(column)))
    variables.copy(view.place, targets, value, rows.may_repeat or columns.may_repeat)


def append(variables: Variables, part: Part, value: Operand, is_below: bool) -> None:
    """`x = [x; value]` or `x = [x, value]`, without copying `x`."""
    text = variables.text
    place = variables.place(part.path)
    variables.require_present(place)
    if place.layout.rows == place.layout.columns == 0:
        variables.widen(place, place.layout._replace(rows=None, columns=None))
    text.require(not variables.is_outside(place), value.kind == place.layout.kind != "complex")
    view = target_of(variables, part, (is_below, not is_below))
    if place.layout.is_logical and not value.is_logical:
        raise Uncovered
    value = stored(text, value if place.layout.is_logical else as_double(value))
    same = equal(view.columns, value.columns) if is_below else equal(view.rows, value.rows)
    text.require(same is True or f"({same}) | ({_is_blank(view)})")
    top, left = (view.rows, 0) if is_below else (0, view.columns)
    _resized(variables, view, add(top, value.rows), add(left, value.columns))
    whole = variables.view(place).targets
    variables.copy(place, Operand(lambda i, j: whole.at(add(top, i), add(left, j)), value.rows, value.columns), value)


def without(variables: Variables, array: Operand, subscripts: list[Subscript]) -> Operand:
    """What `x(subscripts) = []` leaves."""
    text = variables.text
    if len(subscripts) == 1 and subscripts[0]:
        is_column = array.columns == 1 and array.rows != 1
        text.require(unequal(array.rows, 1) if is_column else equal(array.rows, 1))
        array = array if is_column else replace(array, rows=1)
        subscripts = [subscripts[0], None] if is_column else [None, subscripts[0]]
    if len(subscripts) != 2 or (subscripts[0] is None) == (subscripts[1] is None):
        raise Uncovered
    length = array.rows if subscripts[0] else array.columns
    text.require_small(length)
    found, kept = picks(text, subscripts[0] or subscripts[1], length), text.buffer(bool, length)
    with text.each(length) as at:
        text.assign(f"{kept}[{at}]", "True")
    with text.each(text.length(found.count)) as at:
        text.assign(f"{kept}[{found.at(at)}]", "False")
    mask = in_buffer(kept, 1, length, is_logical=True)
    return indexed(text, array, [mask, None] if subscripts[0] else [None, mask])
