"""A network as a Python module that needs only NumPy."""

import keyword

from nntoolbox.engine.array_types import Array
from nntoolbox.errors import InvalidValueError
from nntoolbox.export.forward_code import Program, indented, number_rows

_TRANSFERS = {
    "tansig": "np.tanh(n)",
    "logsig": "1 / (1 + np.exp(-n))",
    "poslin": "np.maximum(n, 0)",
    "satlin": "np.clip(n, 0, 1)",
    "satlins": "np.clip(n, -1, 1)",
    "hardlim": "np.heaviside(n, 1)",
    "hardlims": "2 * np.heaviside(n, 1) - 1",
    "compet": "np.where(np.isnan(n).any(axis=0), nan, np.arange(len(n))[:, None] == n.argmax(axis=0))",
    "softmax": "(e := np.exp(n - n.max(axis=0))) / e.sum(axis=0)",
    "netinv": "1 / n",
    "radbas": "np.exp(-n * n)",
    "radbasn": "(e := np.exp((n * n).min(axis=0) - n * n)) / e.sum(axis=0)",
    "tribas": "np.maximum(1 - np.abs(n), 0)",
    "elliotsig": "n / (1 + np.abs(n))",
    "elliot2sig": "n * np.abs(n) / (1 + n * n)",
}
# Of d, one neuron's differences from every sample.
_DISTANCES = {
    "dist": "np.sqrt((d * d).sum(axis=0))",
    "negdist": "-np.sqrt((d * d).sum(axis=0))",
    "mandist": "np.abs(d).sum(axis=0)",
    "boxdist": "np.abs(d).max(axis=0)",
}
_OTHERS = """\
def checked(x, rows):
    x = np.asarray(x, float)
    x = x.reshape(rows, 1) if x.shape == (rows,) else np.atleast_2d(x)
    if x.ndim != 2 or len(x) != rows:
        raise ValueError(f"a matrix of {rows} row(s) is expected, not one of shape {x.shape}")
    return x

def initial_state(state, rows, columns):
    state = np.zeros((rows, columns)) if state is None else checked(state, rows)
    if state.shape[1] != columns:
        raise ValueError(f"a delay state of {columns} column(s) is expected, not {state.shape[1]}")
    return state

def taps(signal, t, lags):
    return signal[:, [t + lag for lag in lags]].reshape(-1, 1, order="F")

def normprod(w, p):
    sums = p.sum(axis=0)
    return w @ p / np.where(sums == 0, inf, sums)

def rescale(x, offset, gain, base):
    return (x - offset) * gain + base

def unscale(y, offset, gain, base):
    return (y - base) / gain + offset

def restore_rows(y, kept, constants):
    x = np.repeat(constants, y.shape[1], axis=1)
    x[kept] = y
    return x

def flag_unknowns(x, flagged, means):
    for row in sorted(flagged, reverse=True):
        unknown = np.isnan(x[row])
        x = np.vstack([x[:row], np.where(unknown, means[row], x[row]), ~unknown, x[row + 1 :]])
    return x

def restore_unknowns(y, flagged):
    for row in flagged:
        y = np.vstack([y[:row], np.where(y[row + 1] == 0, nan, y[row]), y[row + 2 :]])
    return y"""


class PythonProgram(Program):
    comment, first_index = "#", 0
    keywords = (*keyword.kwlist, "inf", "nan", "float", "numpy")
    phrases = {  # noqa: RUF012
        "assign": "{} = {}", "list": "[{}]", "columns": "{}.shape[1]", "beside": "np.hstack([{}, {}])",
        "after": "{}[:, {}:]", "column": "{}[:, [t + {}]]", "rows": "{}[{}]", "zeros": "np.zeros(({}, {}))",
        "ones": "np.ones(({}, {}))", "product": "({} @ {})",
        "netsum": "{} + {}", "netprod": "{} * {}", "for": "for t in range(steps):", "end": "",
    }  # fmt: skip
    helpers = {  # noqa: RUF012
        **{name: f"def {name}(n):\n    return {value}" for name, value in _TRANSFERS.items()},
        **{
            name: f"def {name}(w, p):\n    return np.array([{value} for d in (row[:, None] - p for row in w)])"
            for name, value in _DISTANCES.items()
        },
        **{source[4 : source.index("(")]: source for source in _OTHERS.split("\n\n")},
    }

    def text(self, matrix_only: bool) -> str:
        if not self.name.isidentifier():
            raise InvalidValueError(f"{self.name!r} cannot name a Python function; use letters, digits and underscores")
        self.used["checked"] = self.helpers["checked"]  # `initial_state` calls it too.
        unused = [f"{state} = None" for state in self.states if state not in self.needed_states]
        results = [*self.outputs, *self.finals(self.needed_states)]
        lines = [*unused, *self.statements, f"return {', '.join(results)}"]
        if self.inputs == ["x1"] and results == ["y1"]:
            lines = ["is_flat = np.ndim(x1) < 2", *lines[:-1], "return y1.ravel() if is_flat and 1 in y1.shape else y1"]
        helpers = "".join(f"\n\n{source}\n" for source in self.used.values())
        self.require_free_name(indented(lines) + helpers)
        arguments = ", ".join([*self.inputs, *(f"{state}=None" for state in self.needed_states)])
        columns = "time steps, oldest first" if self.is_dynamic else "samples"
        return (
            f'"""A neural network that needs only NumPy."""\n\nimport numpy as np\nfrom numpy import inf, nan\n\n\n'
            f'@np.errstate(all="ignore")\ndef {self.name}({arguments}):\n'
            f'    """Returns {", ".join(results)}. Columns are {columns}."""\n{indented(lines)}{helpers}\n\n'
            + "".join(f"{name} = {_matrix(value)}\n" for name, value in self.constants.items())
        )


def _matrix(value: Array) -> str:
    if not value.size:
        return f"np.zeros({value.shape})"
    return "np.array([\n" + "".join(f"    [{row}],\n" for row in number_rows(value)) + "])"
