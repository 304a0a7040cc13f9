"""MATLAB's numeric builtins in a ported script, beside Octave. Both time themselves with tic and toc."""

import shutil
import subprocess
from functools import partial

from benchmarks.timing import Case, Seconds

SET_UP = (
    "x = 2.5; v = [4 1 7 3 9 2]; A = magic(5); w = sin(1:200000); M = reshape(w, 1000, 200); S = M' * M + eye(200);"
)
LOOPS = {
    "scalar abs, exp, sqrt, floor, mod": (5000, "a = abs(x); a = exp(x); a = sqrt(x); a = floor(x); a = mod(k, 7);"),
    "size, length, isempty": (5000, "a = size(A, 1); [a, b] = size(A); a = length(v); a = isempty(v);"),
    "small min, max": (5000, "a = max(x, 1); a = min(v); [a, b] = max(v);"),
    "small sum, norm, exp, abs": (5000, "a = sum(v); a = sum(A, 2); a = norm(v); a = exp(v); a = abs(v);"),
    "small zeros, reshape, repmat": (
        2000,
        "a = zeros(1, 6); a = ones(3, 1); a = reshape(v, 2, 3); a = repmat(v, 3, 1);",
    ),
    "small find, sort, cumsum, any": (2000, "a = find(v); [a, b] = sort(v); a = cumsum(v); a = any(v);"),
    "small mean, std, sets": (200, "a = mean(v); a = std(v); a = unique(v); a = ismember(3, v); a = setdiff(v, 3);"),
    "large reductions": (3, "a = sum(M); a = mean(M, 2); a = std(M); [a, b] = max(M); a = cumsum(M);"),
    "large elementwise": (3, "a = exp(M); a = round(M); a = mod(M, 2); a = sqrt(abs(M)); a = uint8(M);"),
    "large sorts": (1, "[a, b] = sort(w); a = unique(w); a = median(M);"),
    "linear algebra": (1, "a = inv(S); a = eig(S); a = pinv(S); a = cov(M);"),
}


def ours(script):
    from nntoolbox.porting import run_text

    return lambda: Seconds(run_text(script).seconds)


def octave(script):
    command = ["octave-cli", "--eval", f"{script} {script} disp(seconds)"]
    return lambda: Seconds(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


def cases():
    for name, (count, body) in LOOPS.items():
        script = f"{SET_UP} tic; for k = 1:{count}, {body} end; seconds = toc;"
        peers = {"Octave": partial(octave, script)} if shutil.which("octave-cli") else {}
        yield Case(name, partial(ours, script), peers, goal_ratio=1)
