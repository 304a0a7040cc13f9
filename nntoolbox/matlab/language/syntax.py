"""What ported code calls for MATLAB's syntax. Scripts themselves cannot call these names."""

from nntoolbox.matlab.language.appending import extend, prepend, shortened
from nntoolbox.matlab.language.assignment import Uncopied, assign, copies, copy, copy_fields, delete, empty
from nntoolbox.matlab.language.concatenation import cell_array, matrix
from nntoolbox.matlab.language.control import (
    both,
    count_given,
    either,
    expect_doubles,
    matches,
    outputs_set,
    scalar_truth,
    truth,
)
from nntoolbox.matlab.language.display import echo
from nntoolbox.matlab.language.dot import field, fields, member
from nntoolbox.matlab.language.exceptions import caught
from nntoolbox.matlab.language.indexing import content, contents, end, index, index_or_call, leading
from nntoolbox.matlab.language.lookup import function_named, undefined
from nntoolbox.matlab.language.nested_assignment import assign_list, assign_part, delete_part, part_or_none
from nntoolbox.matlab.language.ranges import columns, span, steps
from nntoolbox.matlab.language.workspace import (
    Locals,
    Workspace,
    global_variables,
    persistent_variables,
    variable_or_function,
)
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import saturate
from nntoolbox.values.function_handle import Anonymous, call
from nntoolbox.values.model import String
from nntoolbox.values.nargout import multiple_outputs
from nntoolbox.values.struct import Struct

__all__ = [
    "Anonymous", "Cell", "Locals", "String", "Struct", "Uncopied", "Workspace", "assign", "assign_list", "assign_part",
    "both", "call", "caught", "cell_array", "columns", "content", "contents", "copies", "copy", "copy_fields",
    "copy_value", "count_given", "delete", "delete_part", "echo", "either", "empty", "end", "expect_doubles", "extend",
    "field", "fields", "function_named", "global_variables", "index", "index_or_call", "leading", "matches", "matrix",
    "member", "multiple_outputs", "outputs_set", "part_or_none", "persistent_variables", "prepend", "saturate",
    "scalar_truth", "shortened", "span", "steps", "truth", "undefined", "variable_or_function",
]  # fmt: skip
