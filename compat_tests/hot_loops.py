"""Runs a script by each route that a loop can take, and makes loops to try them on."""

import contextlib
import io
import math
import random
import re
from pathlib import Path
from typing import NamedTuple

from compat_tests import octave
from nntoolbox import rand, randn, rng
from nntoolbox.porting import Run, ScriptError
from nntoolbox.porting.compiling.nests import Thresholds

ROUTES = {
    "general": {"hot": math.inf},
    "plain": {"hot": 0, "handover": 0, "compiling": math.inf},
    "compiled": {"hot": 0, "handover": 0, "compiling": 0, "compiling_a_line": 0},
    "usual": {},
}


class Outcome(NamedTuple):
    variables: dict
    printed: str
    error: str


def outcome(script, route, **given):
    """With the next draws among the variables, so that the stream must be left in the same place."""
    rng(0)
    error = ""
    with Run(Path.cwd()) as run, contextlib.redirect_stdout(io.StringIO()) as printed:
        vars(run.runtime.part(Thresholds)).update(ROUTES[route])
        run.variables.update(given)
        try:
            run.text(script)
        except ScriptError as problem:
            error = str(problem)
        values = run.variables | {"next_uniform": rand(), "next_normal": randn()}
        return Outcome({name: octave.encoded(each) for name, each in values.items()}, printed.getvalue(), error)


def difference(script, route, **given):
    """How that route differs from the general code, or None."""
    ours, general = outcome(script, route, **given), outcome(script, "general", **given)
    if ours[1:] != general[1:]:
        return f"{ours[1:]} is not {general[1:]}"
    return octave.difference(ours.variables, general.variables)


VALUES = [
    "2", "3", "1", "0", "-1.5", "0.25", "NaN", "Inf", "true", "false", "[]", "zeros(1, 0)", "zeros(0, 1)",
    "zeros(0, 3)", "[3 1 2]", "[2 2 1]", "[0.5 -2 NaN]", "[2; 3; 1]", "[0; -1; 4]", "[1 2]", "[2; 1]",
    "[true false true]", "[false; true; true]", "[false false false]", "[1 2 3; 3 1 2]", "magic(3)", "[1 2; 2 1]",
    "magic(3) > 4", "[1 -2; 0 4; 2.5 1]",
]  # fmt: skip
VALUES_OF_OTHER_CLASSES = [
    "uint8(2)", "uint8(200)", "uint8([3 1 2])", "uint8([1 250; 2 100])", "int8(-128)", "int8([2; -3; 1])", "int32(3)",
    "uint16([2 1])", "'a'", "'abc'", "'cab'", "''", "':'", "['ab'; 'cd']", "2i", "1 - 2i", "-3 + 0.5i", "[1i 2 -1]",
    "[1 2i; 3 4]",
]  # fmt: skip
_ONE = (
    "abs exp sin tanh sqrt log log2 acos floor ceil fix round sign tansig logsig radbas hardlim hardlims poslin isnan "
    "isinf isfinite double logical not sum prod all any cumsum cumprod nnz mean var std norm diff sumsqr sse mse max "
    "min find sort size numel length isempty flipud fliplr flip diag isscalar isnumeric purelin erf median trace "
    "gamma asinh cot sec sech deg2rad rad2deg satlin satlins inv det pinv unique uint8 int16 char real imag conj angle "
    "isreal squeeze num2str upper factorial isprime mode normpdf normcdf acosh atanh exprnd "
    "rot90 lower isspace isletter"
)
_TWO = (
    "mod rem max min xor dot isequal ismember atan2 hypot dist horzcat vertcat bitand bitxor strcmp gcd bitshift "
    "setdiff intersect kron circshift cross polyval randperm"
)
_OPERATORS = "+ - * .* / ./ \\ ^ .^ < >= == ~= & | && ||"
STATEMENTS = [
    *[f"z = {name}(x);" for name in _ONE.split()],
    *[f"z = {name}(x, y);" for name in _TWO.split()],
    *[f"z = x {symbol} y;" for symbol in _OPERATORS.split()],
    *[f"z = {name}(x, {along});" for name in ("sum", "mean", "any", "cumsum", "size", "sort") for along in (1, 2)],
    *[f"[z, w] = {call};" for call in ("max(x)", "min(x, [], 2)", "sort(x, 'descend')", "find(x)")],
    "[z, w] = size(x);",
    "[z, w] = eig(x);",
    "[z, w] = deal(y, x);",
    *[f"z = {each};" for each in (
        "-x'", "~x", "x(y)", "x(:)", "x(:, y)", "x(y, :)", "x(y, y)", "x(end)", "x(end, :)", "x(2:end)", "x(end:-1:1)",
        "x(x > 1)", "x(y > 1)", "x(find(y))", "x(y)'", "x(:, end)' * y", "[x, y]", "[x; y]", "[x, y; y, x]", "[x', 1]",
        "x:y", "1:x:y", "y:-1:x", "2 * (1:x) - 1", "find(x, 1)", "find(x > y, 2, 'last')", "norm(x, 1)",
        "repmat(x, 2, 1)", "repmat(x, size(y))", "reshape(x, 1, [])", "reshape(x, size(y))", "zeros(size(x))",
        "ones(numel(x), 2)", "true(1, numel(y))", "eye(numel(x))", "rand(size(x))", "randn(1, numel(x)) + rand",
        "randi(x)", "randi([-2 numel(y)], 1, 2)", "randperm(numel(x))",
        "sub2ind([3 4], x, y)", "bsxfun(@minus, x, y)", "sum(x, 'all')", "max(x, [], 'all')", "norm(x, Inf)",
        "randperm(90, numel(x))", "unifrnd(x, y)", "normrnd(x, y, 1, 2)",
        "linspace(x, y, 4)", "sum(x(y))", "max(x(x > 1))", "sum(x .* y, 2) + mean(x)", "x * y' * x", "numel(x) * -0",
        "rot90(x, 2)", "randsample(x, 1)", "randsample(x, 2)", "ismember(x, y, 'rows')",
        "upper([x, ' zZ{'])", "isletter([x, ' @[a'])", "[lower('Ab'), x]",
        "norm(x, 'fro')", "unidrnd(x)", "rands(numel(x), 2)", "pick(x, y)", "spread(x)", "twice(x)",
        "char(x + 64.7)", "uint8(x * 85.5)",
        "[[], x > 1]", "gathered(x, y)", "x(1):0.5:y", "arrayfun(@(a) a * y + rand, x)", "arrayfun(@counting, x)",
        "feval(@(a) a + y, x)", "checked(x)", "checked(x, y)",
        "x ^ -1", "normpdf(x, y, 2)", "normcdf(1, x, y)", "setdiff(1:4, x)", "either(x)", "either(x, y) + counting(x)",
        "(x * x' + eye(size(x, 1))) \\ y", "[x, 'ab']", "x == 'a'", "strcmp(x, 'abc')",
        "zeros(1, 2, 'uint8') + x",
        "x * 1i + y", "abs(x / (y + 1i))", "exp(x * i) ^ 2", "sprintf('%d,', x)", "[1 2; 3 4] * x", "unique(x')' + y",
    )],
    *[f"z = x; {each};" for each in (
        "z(y) = 7", "z(y) = y", "z(:) = y", "z(1, :) = y", "z(:, 1) = y", "z(y, :) = 5", "z(:, y) = x(:, y) + 1",
        "z(y, y) = 1", "z(end + 1) = 4", "z(end + 2) = y", "z(end + 1, :) = y", "z(:, end + 1) = y", "z(4, 5) = y",
        "z(z > 1) = -1", "z(y) = z(y) + 1", "z(2:end) = z(1:end - 1)", "z = z'", "z = z * z", "z = sqrt(z - 1)",
        "z(:) = log(y)", "z(y) = []", "z(1) = []", "z(y, :) = []", "z(:, y) = []", "z = [z, y]", "z = [z; y]",
        "z = [z, z]", "z(1) = y > 1", "[z(2), w] = max(y)", "z(ceil(rand * 2)) = rand",
    )],
    "z = 'ab'; if x, z = 'abc'; end; switch z, case 'ab', w = 1; case {x, 'c'}, w = 2; otherwise, w = z(y); end",
    "z = 0; if x, z = 1; elseif y, z = 2; end",
    "z = 0; if x > 1 | y, z = 1; end; if x & y > 1, z = z + 2; end",
    "z = 0; switch x, case 2, z = 1; case {1, y}, z = 2; otherwise, z = 3; end",
    "z = 0; for w = x, z = z + w; end",
    "z = 0; for w = 1:min(x, 9), z = z + w; end",
    "s.a = x; s.b = s.a + y; t = s; t.a(1) = 9; z = [s.a(:); t.a(:)];",
    "P(:, :, 2) = x; P(y, 1, end) = at; z = P(:, y, 2) + size(P, 3) + numel(P); [z(1), w] = size(P);",
    "P(2, 1, :) = x; P(:, y, :) = P(:, y, :); z = squeeze(P(y, :, :)); [w, z(1)] = max(P(2, y, :));",
    "P(y, 5) = x; P(end) = P(y, end); z = P(:, y) + P(17); w = U(y);",
    "z = x; z(y, 1, :) = z(1, y, 1); z(end, end, end) = x(1, 1, y);",
    "s = struct('a', x, 'b', s.a); z = s.b; assert(numel(y) > 1, 'short');",
    "z = 0; for w = x(1):y(1):4, z = z + w; end",
    "P(:, 1, :) = x; z = reshape(P(y, :, :), 1, []);",
    "U(y, 1, 2) = x; U(1, 2, :) = U(2, y, :); z = U(:, :, 2) / 2 + sum(U(1, 2, :));",
    "[z, w] = either(x, y, 1); either(y); x > y;",
    "c{1} = x; c{2} = y; z = either(c{:});",
    "p(1).a = x; p(2).a = y; z = [p.a]; w = [1, p.a];",
    "L = swapped(L, x, y); z = L(1:4);",
    "z = G(1:2) + noted(x, y) + G(2); w = G;",
    "c{1} = x; c{2} = y; c{1}(1) = 5; z = c{1} + c{2};",
    "c{1} = [c{1}, x]; c{2}(end + 1) = y; c{1}(2, end + 1) = at; z = c{1}; w = c{2};",
    "p(2).a = [p(2).a; x]; p(1) = p(2); p(2).a(end + 1, :) = y; z = p(1).a; w = p(2).a;",
    "n = trained(n, x); [n, z] = trained(n, y); n.count = n.count * 2; w = [n.w{1}, n.w{2}, n.count, n.last];",
    "[z, c] = layered(x, y); w = c{1} + numel(c{2});",
    "z = x; w = y; [z(1), w(2)] = max(z + w);",
    "z = x; [z(end + 1, 1), z(y, 2)] = min(z(:));",
    "z = x; z(end + 2, y) = 3; z(y, end + 1) = 4;",
    "s.a = x; z = [opened(s), opened(y), iscell(c), isstruct(p), ischar(x), iscell(rand)];",
]  # fmt: skip
_OTHERS = """c = {0, 0}; p = struct('a', c); s.a = 0; s.b = 0; t = s; L = 1:300; global G; G = 1:4;
P = reshape(1:18, 3, 3, 2); U = uint8(20 * P);
n.w = {[1 2], [3 4 5]}; n.count = 0; n.last = [0 0 0]; n.inner.v = 1;"""
_FUNCTIONS = """
function z = pick(x, y)
z = y;
for k = 1:numel(x)
    if x(k) > 2, z = x(k); return; elseif x(k) < 0, break; elseif x(k) == 0, error('no zeros'); end
end
z = z + rand;
end
function a = swapped(a, x, y)
a([1 2]) = a([2 1]);
a(3) = a(3) + sqrt(x(1));
a(y) = a(y) + 1;
end
function z = noted(x, y)
global G
G(2) = G(2) + 1;
G(y) = x;
z = G(1);
end
function [z, varargout] = either(x, varargin)
z = x; varargout{1} = nargin;
if ~isempty(varargin), z = varargin{1} + numel(varargin); end
if nargout > 1, varargout{1} = max(varargin{:}); end
end
function z = counting(x)
persistent calls seen
if isempty(calls), calls = 0; seen = zeros(1, 3); end
calls = calls + 1; seen(2) = seen(2) + 1;
z = calls + seen(2) + sqrt(x);
end
function z = gathered(x, y)
m = []; for k = 1:numel(y), m = [m; x * k]; end
z = [sum(m), max(m), find(m > 1, 1), numel(m(m > 1))];
for k = 0:x(1) / 4:1, z = z + k; end
end
function z = checked(x, y)
if ~exist('y', 'var'), y = 2; end
u = x; h = @(a) a + u; u = 0; r = struct('p', h(y), 'q', u);
z = r.p + r.q;
end
function [n, z] = trained(n, x)
old = n.inner; n.count = n.count + 1; n.inner.v = n.count;
for k = 1:2, n.w{k} = n.w{k} + old.v; n.w{k}(1) = n.count; end
n.last = n.last + 1; n.last = n.last + sqrt(x); z = n.w{2};
end
function [z, a] = layered(x, y)
a = cell(1, 2); a{2} = x; d{3} = y; e = {};
for k = 1:2, e{end + 1} = numel(e) + x; a{k} = [a{k}, k]; d{k}(end + 1) = size(d{k + 1}, 2); end
d{y(1)} = d{end}; z = [d{1}(:); e{end}(:); numel(d); size(e, 1); isempty(d{2})];
end
function z = opened(x)
if isstruct(x), x = x.a; end
z = numel(x);
end
function z = spread(x)
for k = 1:numel(x), z(k, :) = [x(k), k]; end
end
function x = twice(x, more)
if nargin < 2, more = x; end
x(end + 1) = sum(more(:));
end
"""


def loop_over(statement, pairs):
    """A loop that runs the statement on each pair of values, three times."""
    lists = [", ".join(each for each in side for _ in range(3)) for side in zip(*pairs)]
    return (
        f"xs = {{{lists[0]}}};\nys = {{{lists[1]}}};\nz = 0; w = 0;\n{_OTHERS}\n"
        f"for at = 1:numel(xs)\n  x = getfield(struct('v', xs(at)), 'v'); y = getfield(struct('v', ys(at)), 'v');\n"
        f"  {statement}\n  found(at) = {{{{z, w}}}};\nend\n{_FUNCTIONS}"
    )


def loop_of_all(statements, x, y):
    """One loop with all the statements that take these values, since each kernel takes a while to compile."""
    start = f"x = {x}; y = {y}; {_OTHERS}"
    taken = [each for each in statements if not outcome(f"{start} {each}{_FUNCTIONS}", "general").error]
    body = [re.sub(r"\b([zw])\b", rf"\g<1>{at}", each) for at, each in enumerate(taken)]
    return "\n".join([start, "for at = 1:3", *body, "end", _FUNCTIONS])


def loops(statement, count, seed):
    """Each has a few pairs that the statement takes, so that sizes are first fixed and then vary; and then any pair."""
    chance = random.Random(f"{statement}{seed}")
    values = VALUES + VALUES_OF_OTHER_CLASSES * (seed % 2) * 2
    pairs = [(chance.choice(values), chance.choice(values)) for _ in range(5 * count)]
    taken = [each for each in pairs if not outcome(loop_over(statement, [each]), "general").error]
    for _ in range(count):
        yield loop_over(statement, [*chance.sample(taken, min(len(taken), chance.randint(1, 4))), chance.choice(pairs)])


_SIMPLE = [
    "a = mod(a * 3 + b, 17);", "b = randi(5);", "a = a + round(randn);", "x(b) = a;", "x = x + rand(size(x));",
    "g = [g, a];", "h(end + 1) = b;", "g = [];", "a = abs(round(abs(sqrt(a - 3))));", "x = x(end:-1:1);", "t = x(1:b);",
    "t = a;", "a = a + numel(t) + numel(g);", "s.n = s.n + sum(t);", "n = n + 1;", "a = a + counted(b);", "ok = a > 4;",
    "ok = 1;", "a = a + ok;", "a = a + length(num2str(b));", "b = 1 + mod(length(num2str(a)), 5);",
    "[a, b] = deal(b, 2);", "x(x > 9) = 0;", "fprintf('%d ', b);",
    "for j = 3:b, n = n + j; end; t = [j, 1];", "w = [w, char(96 + b)];", "w = 'ab';", "a = a + double(w(end) == 'b');",
    "z = z * 0.5i + a;", "a = round(abs(z));", "u = u + b * 20;", "u = uint8(b);", "a = numel(unique(x(1:b)));",
    "c{end + 1} = a;", "c = {};", "c = {b, x};", "for j = 1:numel(c), c{j} = [c{j}, b]; a = a + sum(c{j}); end",
    "p(b).v = a;", "p = [];", "p = p(1:min(end, 1));", "for j = 1:length(p), a = a + sum(p(j).v); p(j).v = b; end",
    "if ~isempty(p), p(1) = p(end); p(end).v(end + 1) = 1; end", "[x(b), h(b)] = max(x - 1);",
    "clear e f; for j = 1:b, e(j) = a; f.v = j; end; a = numel(e) + f.v;", "a = a + exist('e', 'var');",
    "clear e; if b > 2, e = 1; end",
]  # fmt: skip
_TESTS = ["a > 5", "rand < 0.5", "b == 2 || rand < 0.3", "ok", "isprime(b)", "x > 1", "real(sqrt(a - 6)) > 1", "true"]
_RANGES = ["1:3", "b:-1:1", "1:b:7", "0:0.5:1", "x(1:b)", "[1 2; 3 4]", "1:numel(g) > 99", "primes(7)", "b:2"]
_RANGES += ["magic(b)", "[x; x]"]


def _block(chance, depth, loops):
    lines = []
    for _ in range(chance.randint(1, 3)):
        kind = chance.choice(["simple", "simple", "if", "switch", "for", "while", "jump"]) if depth else "simple"
        test, other, name = chance.choice(_TESTS), chance.choice(_TESTS), f"k{loops}"
        first, second = (_block(chance, depth - 1, loops) if kind in ("if", "switch") else [] for _ in range(2))
        body = _block(chance, depth - 1, loops + 1) if kind in ("for", "while") else []
        subject, goes_on = chance.choice(["b", "randi(3)", "gcd(b, 6)"]), f"{name} < 3 && (any({test}) || b > 1)"
        lines += {
            "simple": [chance.choice(_SIMPLE)],
            "if": [f"if {test}", *first, chance.choice(["else", f"elseif {other}"]), *second, "end"],
            "switch": [f"switch {subject}", "case 1", *first, "case {2, 3}", *second, "end"],
            "for": [f"for {name} = {chance.choice(_RANGES)}", *body, f"s.n = s.n + {name}(1);", "end"],
            "while": [f"{name} = 0;", f"while {goes_on}", f"{name} = {name} + 1;", *body, "end"],
            "jump": [f"if {test}, {chance.choice(['break', 'continue'] if loops else ['return'])}; end"],
        }[kind]
    return lines


def tangled_loops(seed):
    """Branches and loops of every kind, with statements that a kernel covers and others: in a script and a function."""
    chance = random.Random(seed)
    start = "global n\na = 1; b = 2; x = 1:5; g = []; h = 0; t = 1; s.n = 0; ok = 1; w = 'a'; z = 0; u = 1;"
    start += " c = {1}; p = struct('v', {1, 2});"
    counted = "function y = counted(b)\nglobal n\nn = n + 1; y = round(abs(sqrt(b - 2)));\nend"
    nest = "\n".join(["for k0 = 1:12", *_block(chance, 3, 1), *_block(chance, 2, 1), "end"])
    body = "\n".join(_block(chance, 3, 0) + _block(chance, 2, 0))
    calls = "global n\nn = 0; for k = 1:8, [p, q, r] = f(k); all_p(k) = p; end"
    yield f"{start} n = 0;\n{nest}\n{counted}"
    yield f"{calls}\nfunction [a, x, s] = f(k)\n{start} a = k;\n{body}\nend\n{counted}"
