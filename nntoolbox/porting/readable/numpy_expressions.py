"""A port's expressions: NumPy's spelling where there is one, and the general writer's elsewhere."""

from nntoolbox.porting.analysis import seen
from nntoolbox.porting.analysis.changes import root_of
from nntoolbox.porting.analysis.containers import struct_fields
from nntoolbox.porting.analysis.kinds import COLUMN, FLAT, NOTHING, ROW, SCALAR, VECTOR
from nntoolbox.porting.analysis.places import last_key
from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.analysis.scope import Scope, assigned
from nntoolbox.porting.analysis.seen import Seen
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role
from nntoolbox.porting.readable import printing
from nntoolbox.porting.readable.forms import ARRAY, FLOAT, INT, NUMBER, ONE_D, TWO_D, PortedModule, loose, only
from nntoolbox.porting.readable.numpy_calls import CallWriter
from nntoolbox.porting.readable.numpy_functions import Functions
from nntoolbox.porting.readable.numpy_operators import Operators
from nntoolbox.porting.readable.numpy_ranges import Ranges
from nntoolbox.porting.readable.numpy_subscripts import Subscripts
from nntoolbox.porting.writing.code import ATOM, CHOICE, COMPARE, Code, as_list, logical
from nntoolbox.porting.writing.expressions import attribute_name, free_variables
from nntoolbox.toolbox.net.network import Network

_EXPANDED = {"plus": "+", "minus": "-", "times": ".*", "rdivide": "./", "power": ".^", "eq": "==", "gt": ">", "lt": "<"}


def _is_userdata(value: Expression) -> bool:
    return isinstance(value, tree.Field) and attribute_name(value).lower() == "userdata"


class NumpyExpressions(CallWriter):
    def __init__(self, scope: Scope, module: PortedModule) -> None:
        super().__init__(scope, module)
        self.operators, self.subscripting, self.printing = Operators(self), Subscripts(self), printing.Printing(self)
        self.functions, self.ranges = Functions(self, self.operators), Ranges(self)
        self._written: dict[Expression, Code] = {}
        self._sharing = module.sharing.setdefault(scope, {})

    def code(self, value: Expression) -> Code:
        """A spelling that is tried and given up must not make the parts be written again and again."""
        if value not in self._written or self.ends:
            self.writing.append(value)
            code, kind = self.settled(value, self._spelling(value)), self.kinds.of(value)
            code = self._written[value] = self.in_one_form(code, kind) if value in self.module.tidied else code
            if not any(value is each for each in getattr(self.here, "targets", ())):
                self.module.note_stored(value, code.form & (ONE_D | TWO_D) if kind.shape & ROW else 0)
            self.writing.pop()
        return self._written[value]

    def _spelling(self, value: Expression) -> Code:
        if isinstance(value, tree.Number | tree.End):
            return super().code(value)._replace(form=INT if self.kinds.of(value).is_count else FLOAT)
        if not self.is_kept and (plain := self._plain(value)):
            return plain
        code = super().code(value)
        if code.form or code.view_of:
            return code
        is_part = isinstance(value, tree.Field | tree.Brace | tree.Index | tree.Unary) and not self._is_call(value)
        is_shared = is_part and (isinstance(value, tree.Field | tree.Brace) or not self.kinds.of(value).is_numeric)
        source = root_of(getattr(value, "operand", value)) if is_shared else ""
        return code._replace(form=self.form_given(value), view_of=source)

    def _plain(self, value: Expression) -> Code | None:
        match value:
            case tree.Unary():
                return self.operators.unary(value)
            case tree.Binary():
                return self.operators.binary(value)
            case tree.Range():
                return self.ranges.row(value)
            case tree.Matrix():
                return self._brackets(value)
            case tree.Lambda():
                return self._lambda(value)
            case tree.Brace() | tree.Field():
                return self.plain_part(value)
        if callee := self.kinds.callee(value):
            return self._builtin(callee, value) if callee.module else None
        return self._element(value) if isinstance(value, tree.Index) and not self._is_unknown(value.base) else None

    def _on_doubles(self, value: tree.Binary, left: Code, right: Code) -> Code | None:
        return None

    def _builtin(self, callee: Callee, value: Expression) -> Code | None:
        arguments = tree.call_parts(value)[1]
        if callee.name == "sprintf" and self.kinds.of(value).is_text and (pieces := self.printing.formatted(arguments)):
            return printing.as_string(pieces)
        if callee.name == "feval" and arguments and arguments[0] in self.scope.callees:
            called = self.names.function(self.scope.callees[arguments[0]])
            return Code(
                f"{called}({', '.join(self.items(arguments[1:]))})",
                ATOM,
                loose(self.kinds.of(value), self.events(value)),
            )
        if callee.name == "exist":
            return self._exists(arguments)
        if callee.name == "linspace":
            return self.ranges.spaced(value, arguments)
        if callee.name == "struct":
            return self._struct(arguments)
        if callee.name == "bsxfun" and (operation := self._as_operator(arguments)):
            self.kinds.assume(operation, self.kinds.of(value))
            return self.operators.binary(operation)
        return self.functions.spelling(callee.name, arguments)

    def _as_operator(self, arguments: list[Expression]) -> tree.Binary | None:
        match arguments:
            case [tree.Handle(name), left, right] if name in _EXPANDED and self.scope.callees[arguments[0]].module:
                return tree.Binary(_EXPANDED[name], left, right)
        return None

    def _exists(self, arguments: list[Expression]) -> Code | None:
        """`exist('x', 'var')`, for a variable of this scope."""
        name, *rest = tree.literal_texts(arguments) or ("",)
        if name not in self.definitions.at_start or rest not in (["var"], [] if name in self.scope.given else None):
            return None
        self.unbound.add(name)
        self.read_names.add(name)
        return Code(f"{self.variable(name)} is not None", COMPARE, FLOAT)

    def _struct(self, arguments: list[Expression]) -> Code | None:
        """A cell among the values would make an array of structs."""
        fields = struct_fields(arguments)
        if fields is None or any(
            self.listed(each) or self.kinds.of(each).class_name in ("cell", "any") for each in arguments
        ):
            return None
        if not all(attribute_name(tree.Field(each, tree.Text(name))) for name, each in fields.items()):
            return None
        pairs = [f"{name}={self.copied(each, self.code(each), self.holder(), name)}" for name, each in fields.items()]
        return self.call("Struct", *pairs)

    def _element(self, value: tree.Index) -> Code | None:
        kind = self.kinds.of(value.base)
        if kind.is_numeric:
            return self.subscripting.read(value)
        if kind.is_text:
            return self.subscripting.of_text(value)
        if kind.class_name in ("function_handle", "network"):
            return self.applied(value)
        base = self.code(value.base)
        is_struct = kind.class_name == "struct" and not kind.shape & SCALAR and self.picks_one(value)
        is_cell = kind.class_name == "cell" and kind.fits(FLAT)
        if (is_struct or is_cell) and (key := self.subscripting.from_1(base.within(ATOM), value.arguments, is_cell)):
            return Code(f"{base.within(ATOM)}[{key}]", view_of=base.view_of)
        return None

    def plain_part(self, value: tree.Brace | tree.Field) -> Code | None:
        kind, is_net = self.kinds.of(value.base), self.is_part_of_net(value)
        if self.events(value) & seen.SEVERAL:
            return None
        form = loose(self.kinds.of(value), self.events(value))
        if is_net and self.events(value) & (seen.TWO_DIMENSIONAL | seen.NO_ARRAY) == seen.TWO_DIMENSIONAL:
            form &= ~(ONE_D | NUMBER)
        elif not is_net:
            form = self._as_stored(value, form)
        if isinstance(value, tree.Brace):
            if not (is_net or (kind.class_name == "cell" and kind.fits(FLAT))):
                return None
            base = self.code(value.base)
            key = self.subscripting.from_1(base.within(ATOM), value.arguments)
            return Code(f"{base.within(ATOM)}[{key}]", ATOM, form, view_of=base.view_of, reads=value) if key else None
        name = attribute_name(value)
        is_property = kind.class_name == "graphics" or (
            self.events(value) & seen.ATTRIBUTE and kind.class_name != "any"
        )
        if not name or not (is_net or kind.is_struct or is_property):
            return None
        base = self.code(value.base)
        name = self.property_name(value) if kind.class_name == "network" else name
        return Code(f"{base.within(ATOM)}.{name}", ATOM, form, view_of=base.view_of, reads=value)

    def _as_stored(self, part: tree.Brace | tree.Field, form: int) -> int:
        """`form`, narrowed by what the text puts there."""
        kind = self.kinds.of(part)
        matters = kind.is_numeric and (kind.shape & ROW or last_key(part) in self.module.altered_parts)
        if not matters or (stored := self.module.stored_form(part)) is None:
            return form
        return form & ~(ONE_D | TWO_D) | stored | (TWO_D if kind.shape & ~(ROW | SCALAR) else 0)

    def property_name(self, value: tree.Field) -> str:
        """A network's property, in its proper letter case."""
        name = attribute_name(value)
        return Network.property_names.get(name.lower(), name)

    def is_part_of_net(self, value: Expression) -> bool:
        """The network may itself be in a cell or a struct."""
        if not isinstance(value, tree.Field | tree.Brace):
            return isinstance(value, Name) and self.kinds.of(value).class_name == "network"
        if isinstance(value, tree.Brace):
            return isinstance(value.base, tree.Field) and self.is_part_of_net(value.base) and self._counts(value)
        is_inside = self.kinds.of(value.base).class_name == "network" or self.is_part_of_net(value.base)
        return is_inside and bool(attribute_name(value)) and not _is_userdata(value.base)

    def _counts(self, step: tree.Brace) -> bool:
        return bool(step.arguments) and self.picks_one(step) and not any(tree.walk(step.arguments, tree.End))

    def listed(self, value: Expression) -> str | None:
        is_one = self.was_seen(value) and not self.events(value) & seen.SEVERAL
        is_spread = isinstance(value, tree.Brace) and not self.picks_one(value)
        if isinstance(value, tree.Brace | tree.Field) and is_one and not is_spread:
            return None
        if is_one and is_spread and self.kinds.of(getattr(value, "base", value)).class_name == "table":
            return None
        return super().listed(value)

    def items(self, values: list[Expression]) -> list[str]:
        texts = super().items(values)
        for at, each in enumerate(values):
            is_all = isinstance(each, tree.Brace) and [type(one) for one in each.arguments] == [tree.Colon]
            if is_all and isinstance(each, tree.Brace) and self.kinds.of(each.base).class_name == "cell":
                texts[at] = f"*{self.code(each.base).within(ATOM)}"
        return texts

    def copied(self, value: Expression, code: Code, holder: str, key: str | None = "") -> str:
        """`code`, or a copy of it if it shares memory with a variable, and either will be changed.

        `key` names the part of `holder` that it is stored in.
        """
        kind = self.kinds.of(value)
        is_fixed = kind.is_text or kind.class_name in ("function_handle", "graphics") or only(code.form, NUMBER)
        if not code.view_of or is_fixed or not self._must_copy(value, holder, key, code.view_of):
            return code.text
        if self.is_part_of_net(value) and not isinstance(value, Name):
            return self.np("array", code.text).text if kind.is_numeric else self.call("copy", code.text).text
        if (kind.is_numeric and only(code.form, ARRAY)) or kind.class_name in ("cell", "struct", "network"):
            return f"{code.within(ATOM)}.copy()"
        if kind.is_numeric:
            return f"{self.names.imported('copy', 'copy')}({code.text})"
        return self.call("copy", code.text).text

    def _may_change(self, name: str, key: str | None, is_array: bool) -> bool:
        """An array inside a struct or a cell is not changed by replacing it, or its neighbours."""
        if key == "" or not is_array or self.scope.is_open:
            return self.changes.is_changed_after(name, self.here)
        return key is None or not self.module.altered_parts.isdisjoint({key, None})

    def _must_copy(self, value: Expression, holder: str, key: str | None, source: str) -> bool:
        changes, is_array = self.changes, self.kinds.of(value).is_numeric
        if holder == source and key == "" and holder not in self.scope.shared:
            return False
        parts = [
            each for each in tree.walk([value]) if isinstance(each, tree.Field | tree.Brace) and root_of(each) == source
        ]
        is_own = parts and not self.is_part_of_net(parts[0])
        if self._may_change(holder, key, is_array) or self._may_change(
            source, last_key(parts[0]) if is_own else "", is_array
        ):
            return True
        # A function's results must not share memory with each other or with its arguments, which the caller holds.
        sharing = self._sharing.get(holder, {holder}) | self._sharing.get(source, {source})
        is_borrowed = any(each in self.scope.given and each not in changes.last_change for each in sharing - {holder})
        returned = len(sharing.intersection(changes.outputs))
        if returned + is_borrowed > 1 or (key != "" and (is_borrowed or holder in self.scope.shared)):
            return True
        self._sharing.update(dict.fromkeys(sharing, sharing))
        return False

    def holder(self) -> str:
        targets = getattr(self.here, "targets", ())
        return next((each.name for each in tree.walk(targets[:1], Name)), "")

    def _brackets(self, value: tree.Matrix) -> Code | None:
        if not value.is_cell:
            if self.kinds.of(value).class_name == "cell":
                return self._joined_cells(value)
            if each_field := self._of_each_struct(value):
                return each_field
            pieces = self.printing.joined(value) if self.kinds.of(value).is_text else None
            return printing.as_string(pieces) if pieces else self.arrays.array(value)
        rows = value.rows
        if any(self.listed(each) for row in rows for each in row) or len({len(row) for row in rows}) > 1:
            return None
        if not rows:
            return self.call("Cell")
        elements = [self.copied(each, self.code(each), self.holder(), "{}") for column in zip(*rows) for each in column]
        return self.call("Cell", as_list(elements), *([f"({len(rows)}, {len(rows[0])})"] if len(rows) > 1 else []))

    def _of_each_struct(self, value: tree.Matrix) -> Code | None:
        """`[s.x]`, where each struct has one number there."""
        match value.rows:
            case [[tree.Field(base) as field]] if attribute_name(field) and self.was_seen(value):
                kind, sizes = self.kinds.of(base), [self.kinds.seen.get(each, Seen()).size for each in (base, value)]
                is_array = kind.class_name == "struct" and kind.fits(ROW | COLUMN) and self.kinds.of(field).is_number
                if is_array and set(sizes[0]) == set(sizes[1]):
                    each = self.names.fresh("each")
                    listed = f"[{each}.{attribute_name(field)} for {each} in {self.text(base)}]"
                    return self.np("array", listed, "dtype=float", form=ONE_D)
        return None

    def _joined_cells(self, value: tree.Matrix) -> Code | None:
        """Rows of cells, side by side. Their elements are shared, so nothing may change them inside."""
        parts = value.rows[0] if len(value.rows) == 1 else []
        names = {self.holder(), *(each.name for each in tree.walk(parts, Name))}
        are_rows = all(
            kind.class_name == "cell" and kind.fits(ROW | SCALAR | NOTHING) for kind in map(self.kinds.of, parts)
        )
        if not parts or not are_rows or any(map(self.listed, parts)) or names & self.changes.inside:
            return None
        return self.call("Cell", as_list([f"*{self.code(each).within(ATOM)}" for each in parts]))

    def lambda_parts(self, value: tree.Lambda) -> tuple[list[str], str] | None:
        """Its parameters and its body, if a plain Python function will do."""
        callee = self.kinds.callee(value.body)
        gives_several = isinstance(value.body, tree.Index) and (callee is None or callee.counts_outputs)
        if "varargin" in value.parameters or self.module.keeps_text or (gives_several and self.module.keeps_outputs):
            return None
        captured = free_variables(value)
        if any(each.role is not Role.VARIABLE for each in captured.values()):
            return None
        defaults, outer = [], (self.hidden, self.ends)
        for name, node in captured.items():
            if name not in self.hidden and self._is_assigned_later(name):
                code = self.code(node)
                defaults.append(f"{self.names.variable(name)}={self.copied(node, code, '')}")
        fixed = [name for name in captured if self._is_assigned_later(name)]
        self.hidden, self.ends = [*self.hidden, *value.parameters, *fixed], []
        body = self.code(value.body)
        text = (
            f"{body.within(ATOM)}.copy()"
            if body.view_of and only(body.form, ARRAY) and self.kinds.of(value.body).is_numeric
            else body.text
        )
        self.hidden, self.ends = outer
        return self.names.parameters(value.parameters) + (["*", *defaults] if defaults else []), text

    def _is_assigned_later(self, name: str) -> bool:
        return self.changes.is_assigned_after(name, self.here) or name in assigned([self.here])

    def _lambda(self, value: tree.Lambda) -> Code | None:
        parts = self.lambda_parts(value)
        return parts and Code(f"{' '.join(['lambda', ', '.join(parts[0])]).rstrip()}: {parts[1]}", CHOICE)

    def truth(self, value: Expression, helper: str = "truth") -> Code:
        kind = self.kinds.of(value)
        if self.is_kept or not kind.is_real:
            return super().truth(value, helper)
        if kind.is_scalar:
            return self.code(value)
        if helper == "truth" and (tested := self.functions.inner(value, "find")):
            return self.np("any", self.text(tested))
        # An empty array is false, where NumPy's `all` is true.
        is_sure = not kind.shape & (NOTHING | SCALAR) and not self.kinds.is_guess(value) and helper == "truth"
        return self.np("all", self.text(value)) if is_sure else super().truth(value, helper)

    def condition(self, value: Expression) -> Code:
        if isinstance(value, tree.Binary) and value.operator in ("&&", "||", "&", "|") and not self.is_kept:
            kinds = [self.kinds.of(value.left), self.kinds.of(value.right)]
            if all(each.is_real and each.is_scalar for each in kinds):
                return logical(value.operator, self.condition(value.left), self.condition(value.right))
            if all(each.is_real and each.fits(VECTOR & ~SCALAR | ROW) for each in kinds):
                return self.truth(value)
        return super().condition(value)
