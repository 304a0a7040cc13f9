"""Ported scripts beside GNU Octave, start-up and porting left out; and the time that porting takes."""

import subprocess
from functools import partial
from pathlib import Path

from benchmarks.timing import Case, Seconds
from nntoolbox.porting import run_text
from nntoolbox.porting.analysis.program import Program
from nntoolbox.porting.compiling.translation import translate
from nntoolbox.porting.parsing.parser import parse
from nntoolbox.porting.parsing.source import from_text

BACKPROPAGATION = """
x = rand(4, 40); t = rand(1, 40); w1 = rand(6, 4) - 0.5; w2 = rand(1, 6) - 0.5; rate = 0.1;
for epoch = 1:10
  for s = 1:size(x, 2)
    y = 0;
    for j = 1:6
      a = 0;
      for i = 1:4
        a = a + w1(j, i) * x(i, s);
      end
      h(j) = 1 / (1 + exp(-a));
      y = y + w2(j) * h(j);
    end
    e = t(s) - y;
    for j = 1:6
      for i = 1:4
        w1(j, i) = w1(j, i) + rate * e * w2(j) * h(j) * (1 - h(j)) * x(i, s);
      end
      w2(j) = w2(j) + rate * e * h(j);
    end
  end
end
"""
GENETIC = """
pop = rand(30, 8); fit = zeros(30, 1);
for generation = 1:40
  for i = 1:30
    f = 0;
    for k = 1:8
      if rand < 0.1
        pop(i, k) = min(max(pop(i, k) + 0.1 * randn, -1), 1);
      end
      f = f + pop(i, k)^2 - cos(2 * pi * pop(i, k));
    end
    fit(i) = f;
  end
  for i = 1:30
    a = ceil(rand * 30); b = ceil(rand * 30);
    if fit(a) < fit(b) && a ~= i
      pop(i, :) = pop(a, :);
    end
  end
end
"""
SMALL_MATRICES = """
X = rand(4, 50); T = rand(2, 50); W1 = rand(6, 4); W2 = rand(2, 6);
for epoch = 1:40
  for s = 1:50
    h = 1 ./ (1 + exp(-W1 * X(:, s)));
    e = T(:, s) - W2 * h;
    W1 = W1 + 0.1 * ((W2' * e) .* h .* (1 - h)) * X(:, s)';
    W2 = W2 + 0.1 * e * h';
    loss = sum(e .^ 2);
  end
end
"""
SWARM = """
for i = 1:20
  swarm(i).x = rand(1, 5); swarm(i).v = zeros(1, 5); swarm(i).cost = Inf;
end
best = swarm(1);
for step = 1:60
  for i = 1:20
    swarm(i).v = 0.7 * swarm(i).v + rand(1, 5) .* (best.x - swarm(i).x);
    swarm(i).x = swarm(i).x + swarm(i).v;
    swarm(i).cost = sum(swarm(i).x(1:4) .^ 2);
    if swarm(i).cost < best.cost, best = swarm(i); end
  end
end
"""
VECTORISED = """
X = rand(50, 20000); X = (X - repmat(mean(X, 2), 1, 20000)) ./ repmat(std(X, 0, 2), 1, 20000);
H = tanh(rand(40, 50) * X); H(H < 0) = 0; [s, order] = sort(sum(H .^ 2)); Y = X(:, order(1:10000)) * H(:, 1:10000)';
"""
APPENDING = """
a = []; b = []; M = [];
for k = 1:5000
  a(end + 1) = k; b = [b, k]; M(k, :) = [k, 1, 2];
end
"""
SCRIPTS = [
    ("scalar loops, backpropagation", BACKPROPAGATION, 2),
    ("scalar loops, genetic algorithm", GENETIC, 2),
    ("loop over small matrices", SMALL_MATRICES, 1),
    ("loop over a struct array", SWARM, 1),
    ("vectorised", VECTORISED, 1),
    ("appending in a loop", APPENDING, 1),
]


def _timed(script):
    return f"started = tic;\n{script}\nspent = toc(started);\n"


def ours(script):
    return lambda: Seconds(run_text(_timed(script)).spent)


def octave(script):
    command = ["octave-cli", "--norc", "--quiet", "--eval", _timed(script) + "printf('%.6f', spent)"]
    return lambda: Seconds(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


def porting(lines):
    unit = "".join(script for _, script, _ in SCRIPTS)
    source = from_text(unit * (lines // unit.count("\n") + 1))
    return lambda: translate(parse(source), Program(Path.cwd())).compiled("benchmark")


def cases():
    for name, script, goal in SCRIPTS:
        yield Case(f"script: {name}", partial(ours, script), {"Octave": partial(octave, script)}, goal_ratio=goal)
    yield Case("porting 1,000 lines", partial(porting, 1000), goal_seconds=0.5)
