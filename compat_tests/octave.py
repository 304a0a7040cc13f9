"""GNU Octave as the oracle for the language.

Each programs/<topic>.m holds cases that start with `%% name`. What Octave makes of their variables is recorded in
<topic>.json, so that the tests run without it. A line such as `pkg load signal` is for Octave alone: it holds for
its case or, above the first case, for the whole file.

    python -m compat_tests.octave record [topic ...]
    python -m compat_tests.octave check [topic ...]
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from compat_tests.generated_programs import GENERATORS
from nntoolbox.values.classes import class_name
from nntoolbox.values.model import as_2d
from nntoolbox.values.struct import Struct

PROGRAMS = Path(__file__).parent / "programs"
FAILS = "error"
_PACKAGE_LINE = re.compile(r"^pkg load .*\n", re.MULTILINE)

_DRIVER = r"""1;
function text = encoded__(x)
  if iscell(x)
    data = strjoin(cellfun(@encoded__, x(:)', 'UniformOutput', false), ',');
  elseif isstruct(x)
    data = strjoin(arrayfun(@fields__, x(:)', 'UniformOutput', false), ',');
  elseif isnumeric(x) || ischar(x) || islogical(x)
    numbers = full(double(x(:).'));
    if any(imag(numbers) ~= 0), numbers = [real(numbers), imag(numbers)]; end
    data = regexprep(sprintf('%.15g,', numbers)(1:end-1), {'Inf', 'NA'}, {'Infinity', 'NaN'});
  else
    text = sprintf('["%s"]', class(x));
    return
  end
  text = sprintf('["%s",[%s],[%s]]', class(x), sprintf('%d,', size(x))(1:end-1), data);
end
function text = fields__(s)
  pairs = cellfun(@(name) ['"' name '":' encoded__(s.(name))], fieldnames(s)', 'UniformOutput', false);
  text = ['{' strjoin(pairs, ',') '}'];
end
function text__ = result__(path__)
  try
    source(path__);
  catch failure__
    fprintf(stderr, '%s: %s\n', path__, failure__.message);
    text__ = '"error"';
    return
  end
  found__ = struct();
  for name__ = who()'
    if isempty(regexp(name__{1}, '^ans$|__$')), found__.(name__{1}) = eval(name__{1}); end
  end
  text__ = fields__(found__);
end
warning('off', 'all');
plain_path = path();
for number = 1:COUNT
  clear -global
  if ~strcmp(path(), plain_path), path(plain_path); end  % Packages shadow some of Octave's own functions.
  text = result__(sprintf('case%d.m', number));
  file = fopen('results.txt', 'a'); fprintf(file, '%s\n', text); fclose(file);
end
"""


def topics():
    return sorted({*(each.stem for each in PROGRAMS.glob("*.m")), *GENERATORS})


def cases(topic):
    """The text of each case, as it runs here."""
    return {name: _PACKAGE_LINE.sub("", text) for name, text in octave_cases(topic).items()}


def octave_cases(topic):
    if topic in GENERATORS:
        return GENERATORS[topic]()
    parts = re.split(r"^%% (.*)\n", (PROGRAMS / f"{topic}.m").read_text(encoding="utf-8"), flags=re.MULTILINE)
    packages = "".join(_PACKAGE_LINE.findall(parts[0]))
    found = {name.strip(): packages + text for name, text in zip(parts[1::2], parts[2::2])}
    assert len(found) == len(parts) // 2, f"two cases of {topic} have the same name"
    return found


def recorded(topic):
    path = PROGRAMS / f"{topic}.json"
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def run_octave(texts):
    """The encoded variables of each text, or FAILS."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number, text in enumerate(texts, 1):
            body, *functions = re.split(r"^(?=function\b)", text, maxsplit=1, flags=re.MULTILINE)
            (folder / f"case{number}.m").write_text("\n".join(["1;", *functions, body]), encoding="utf-8")
        (folder / "driver.m").write_text(_DRIVER.replace("COUNT", str(len(texts))))
        command = ["octave-cli", "--norc", "--quiet", "driver.m"]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=600)
        lines = (folder / "results.txt").read_text().splitlines() if (folder / "results.txt").exists() else []
    assert len(lines) == len(texts), f"Octave stopped in case {len(lines) + 1}: {run.stderr}"
    print(*re.findall(r"^case\d+\.m: .*\n", run.stderr, re.MULTILINE), sep="", end="")
    return [json.loads(line) for line in lines]


def encoded(value):
    """One of our values in the form that the driver gives Octave's."""
    name, array = class_name(value), as_2d(value)
    elements = array.ravel(order="F")
    if name == "cell":
        data = [encoded(each) for each in elements]
    elif name == "struct":
        data = [encoded_fields(each) for each in elements]
    elif array.dtype.kind == "U":
        name, data = "char", [ord(each or "\0") for each in elements]
    elif array.dtype.kind == "O":
        return [name]
    else:
        data = elements.real.astype(float).tolist() + (elements.imag.tolist() if np.iscomplexobj(elements) else [])
    return [name, list(array.shape), data]


def encoded_fields(struct: Struct):
    return {name: encoded(value) for name, value in vars(struct).items()}


def difference(ours, theirs, where="the workspace"):
    """How two encoded values differ, or None."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        names = [[each for each in fields if each != "ans"] for fields in (ours, theirs)]
        if (sorted(names[0]) != sorted(names[1])) if where == "the workspace" else names[0] != names[1]:
            return f"{where} has {names[0]}, not {names[1]}"
        pairs = [(ours[name], theirs[name], f"{where}.{name}".removeprefix("the workspace.")) for name in names[0]]
    elif FAILS in (ours, theirs) or ours[:2] != theirs[:2] or len(ours) == 1:
        return None if ours == theirs else f"{where} is {str(ours)[:200]}, not {str(theirs)[:200]}"
    elif ours[0] in ("cell", "struct"):
        pairs = [(a, b, f"{where}({at})") for at, (a, b) in enumerate(zip(ours[2], theirs[2]), 1)]
    else:
        tolerance = 1e-5 if ours[0] == "single" else 1e-10
        is_close = len(ours[2]) == len(theirs[2]) and np.allclose(ours[2], theirs[2], tolerance, tolerance, True)
        return None if is_close else f"{where} is {str(ours[2])[:300]}, not {str(theirs[2])[:300]}"
    return next(filter(None, (difference(*pair) for pair in pairs)), None)


def main(action, *chosen):
    everything = {topic: octave_cases(topic) for topic in chosen or topics()}
    results = iter(run_octave([text for each in everything.values() for text in each.values()]))
    stale = []
    for topic, texts in everything.items():
        fresh, old = {name: next(results) for name in texts}, recorded(topic)
        if action == "record":
            lines = [f"{json.dumps(name)}:{json.dumps(each, separators=(',', ':'))}" for name, each in fresh.items()]
            (PROGRAMS / f"{topic}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
            failing = [name for name, each in fresh.items() if each == FAILS]
            print(f"{topic}: {len(fresh)} cases; these fail in Octave: {', '.join(failing) or 'none'}")
        else:
            stale += [f"{topic}: {name}" for name in fresh if name not in old or difference(old[name], fresh[name])]
    if stale:
        sys.exit("The record differs from Octave in:\n" + "\n".join(stale))


if __name__ == "__main__":
    if sys.argv[1:2] not in (["record"], ["check"]):
        sys.exit(__doc__)
    main(*sys.argv[1:])
