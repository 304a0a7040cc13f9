"""A network as a function file for MATLAB or Octave. It uses `bsxfun`, so that old releases run it too."""

from nntoolbox.engine.array_types import Array
from nntoolbox.export.forward_code import Program, indented, number_rows
from nntoolbox.matfile.encoding import checked_name

_KEEP_NAN = "a(isnan(n)) = NaN;"
_SHARES = "a = bsxfun(@rdivide, a, sum(a, 1));"
_TRANSFERS = {
    "tansig": ["a = tanh(n);"],
    "logsig": ["a = 1 ./ (1 + exp(-n));"],
    "poslin": ["a = max(n, 0);", _KEEP_NAN],
    "satlin": ["a = min(max(n, 0), 1);", _KEEP_NAN],
    "satlins": ["a = min(max(n, -1), 1);", _KEEP_NAN],
    "hardlim": ["a = double(n >= 0);", _KEEP_NAN],
    "hardlims": ["a = 2 * (n >= 0) - 1;", _KEEP_NAN],
    "compet": [
        "[greatest, winner] = max(n, [], 1);",
        "a = double(bsxfun(@eq, (1:size(n, 1))', winner));",
        "a(:, any(isnan(n), 1)) = NaN;",
    ],
    "softmax": ["a = exp(bsxfun(@minus, n, max(n, [], 1)));", _SHARES],
    "netinv": ["a = 1 ./ n;"],
    "radbas": ["a = exp(-n .* n);"],
    "radbasn": ["a = exp(bsxfun(@minus, min(n .* n, [], 1), n .* n));", _SHARES],
    "tribas": ["a = max(1 - abs(n), 0);", _KEEP_NAN],
    "elliotsig": ["a = n ./ (1 + abs(n));"],
    "elliot2sig": ["a = n .* abs(n) ./ (1 + n .* n);"],
}
# Of d, one neuron's differences from every sample.
_DISTANCES = {
    "dist": "sqrt(sum(d .* d, 1))",
    "negdist": "-sqrt(sum(d .* d, 1))",
    "mandist": "sum(abs(d), 1)",
    "boxdist": "max(abs(d), [], 1) + 0 * sum(d, 1)",
}
_DISTANCE = """\
function z = {}(w, p)
    z = zeros(size(w, 1), size(p, 2));
    for k = 1:size(w, 1)
        d = bsxfun(@minus, w(k, :)', p);
        z(k, :) = {};
    end
end"""
_OTHERS = """\
function x = checked(x, height)
    if size(x, 1) ~= height
        error('A matrix of %d row(s) is expected, not one of %d.', height, size(x, 1));
    end
    x = double(full(x));
end

function state = initial_state(state, height, width)
    if isempty(state)
        state = zeros(height, width);
    elseif ~isequal(size(state), [height, width])
        error('A delay state of %dx%d is expected, not %dx%d.', height, width, size(state, 1), size(state, 2));
    end
end

function p = taps(signal, t, lags)
    p = reshape(signal(:, t + lags), [], 1);
end

function z = normprod(w, p)
    sums = sum(p, 1);
    sums(sums == 0) = Inf;
    z = bsxfun(@rdivide, w * p, sums);
end

function y = rescale(x, offset, gain, base)
    y = bsxfun(@times, bsxfun(@minus, x, offset), gain) + base;
end

function x = unscale(y, offset, gain, base)
    x = bsxfun(@plus, bsxfun(@rdivide, y - base, gain), offset);
end

function x = restore_rows(y, kept, constants)
    x = repmat(constants, 1, size(y, 2));
    x(kept, :) = y;
end

function x = flag_unknowns(x, flagged, means)
    for k = sort(flagged, 'descend')
        unknown = isnan(x(k, :));
        x(k, unknown) = means(k);
        x = [x(1:k, :); ~unknown; x(k + 1:end, :)];
    end
end

function y = restore_unknowns(y, flagged)
    for k = flagged
        y(k, y(k + 1, :) == 0) = NaN;
        y(k + 1, :) = [];
    end
end"""
# The call form of `sim`. {run} turns the cells X, Xi and Ai, of Q samples each, into Y, Xf and Af.
_CELL_FORM = """\
    is_cell = iscell(X);
    Q = 1;
    if ~is_cell
        Q = size(X, 2);
        if size(X, 1) ~= {rows}
            error('X must have {rows} row(s), not %d.', size(X, 1));
        end
        X = mat2cell(X, {sizes}, Q);
    end
    if nargin < 2 || isempty(Xi), Xi = cell({inputs}, {input_delays}); end
    if nargin < 3 || isempty(Ai), Ai = cell({layers}, {layer_delays}); end
    Q = max([Q; cellfun('size', [X(:); Xi(:); Ai(:)], 2)]);
{run}
    if ~is_cell
        Y = cell2mat(Y);
    end
"""
_STATIC_RUN = """\
    Y = cell({outputs}, size(X, 2));
    for t = 1:size(X, 2)
        [Y{{:, t}}] = simulate({arguments});
    end
    Xf = Xi;
    Af = Ai;"""
_DYNAMIC_RUN = """\
    Y = cell({outputs}, size(X, 2));
    Xf = cell(size(Xi));
    Af = cell(size(Ai));
    results = cell({outputs} + {inputs} + {layers}, 1);
    for q = 1:Q
        given = [{arguments}; one_series(Xi, q); one_series(Ai, q)];
        [results{{:}}] = simulate(given{{:}});
        Y = with_series(Y, results(1:{outputs}), q);
        Xf = with_series(Xf, results({outputs} + (1:{inputs})), q);
        Af = with_series(Af, results(end - {layers} + 1:end), q);
    end"""
_SERIES = """\
function series = one_series(cells, q)
    series = cell(size(cells, 1), 1);
    for k = 1:size(cells, 1)
        for t = find(~cellfun('isempty', cells(k, :)))
            series{k}(:, t) = cells{k, t}(:, q);
        end
    end
end

function cells = with_series(cells, series, q)
    for k = 1:size(cells, 1)
        for t = 1:size(cells, 2)
            cells{k, t}(:, q) = series{k}(:, t);
        end
    end
end"""


class MatlabProgram(Program):
    comment, first_index = "%", 1
    keywords = (
        "break", "case", "catch", "classdef", "continue", "else", "elseif", "end", "for", "function", "global", "if",
        "otherwise", "parfor", "persistent", "return", "spmd", "switch", "try", "while", "inf", "nan", "NaN", "nargin",
        "plus", "minus", "times", "rdivide", "eq", "Inf",
    )  # fmt: skip
    phrases = {  # noqa: RUF012
        "assign": "{} = {};", "list": "[{}]", "columns": "size({}, 2)", "beside": "[{}, {}]",
        "after": "{}(:, {} + 1:end)", "column": "{}(:, t + {})", "rows": "{}({}, :)", "zeros": "zeros({}, {})",
        "ones": "ones({}, {})", "product": "{} * {}",
        "netsum": "bsxfun(@plus, {}, {})", "netprod": "bsxfun(@times, {}, {})",
        "for": "for t = 1:steps", "end": "end",
    }  # fmt: skip
    helpers = {  # noqa: RUF012
        **{name: f"function a = {name}(n)\n{indented(lines)}end" for name, lines in _TRANSFERS.items()},
        **{name: _DISTANCE.format(name, value) for name, value in _DISTANCES.items()},
        **{source[source.index("= ") + 2 : source.index("(")]: source for source in _OTHERS.split("\n\n")},
    }

    def text(self, matrix_only: bool) -> str:
        checked_name(self.name, "a function")
        results, arguments, body = self._matrix_form() if matrix_only else self._cell_form()
        constants = [f"{name} = {_matrix(value)};" for name, value in self.constants.items()]
        functions = [
            f"{body}end",
            f"function {self._simulation()}\n{indented(constants)}\n{indented(self.statements)}end",
            *self.used.values(),
            *([_SERIES] if self.is_dynamic and not matrix_only else []),
        ]
        code = "\n\n".join(functions)
        self.require_free_name(code)
        call = f"[{', '.join(results)}] = {self.name}({', '.join(arguments)})"
        columns = "time steps, oldest first" if self.is_dynamic and matrix_only else "samples"
        return f"function {call}\n% {call} simulates a neural network. A matrix's columns are {columns}.\n{code}\n"

    def _simulation(self) -> str:
        results, arguments = self.outputs + self.finals(self.states), self.inputs + self.states
        return f"[{', '.join(results)}] = simulate({', '.join(arguments)})"

    def _matrix_form(self) -> tuple[list[str], list[str], str]:
        arguments = self.inputs + self.needed_states
        lines = [
            f"if nargin < {arguments.index(state) + 1}, {state} = []; end" if state in arguments else f"{state} = [];"
            for state in self.states
        ]
        return self.outputs + self.finals(self.needed_states), arguments, indented([*lines, f"{self._simulation()};"])

    def _cell_form(self) -> tuple[list[str], list[str], str]:
        structure = self.net.structure
        counts = {"inputs": len(structure.inputs), "layers": len(structure.layers), "outputs": len(self.outputs)}
        if self.is_dynamic:
            run = _DYNAMIC_RUN.format(arguments="one_series(X, q)" if structure.inputs else "{size(X, 2)}", **counts)
        else:
            run = _STATIC_RUN.format(arguments="X{:, t}" if structure.inputs else "Q", **counts)
        body = _CELL_FORM.format(
            rows=sum(structure.input_sizes),
            sizes=list(structure.input_sizes),
            input_delays=self.input_delays,
            layer_delays=self.layer_delays,
            run=run,
            **counts,
        )
        return ["Y", "Xf", "Af"], ["X", "Xi", "Ai"], body


def _matrix(value: Array) -> str:
    return "[" + "\n        ".join(number_rows(value)) + "]" if value.size else f"zeros{value.shape}"
