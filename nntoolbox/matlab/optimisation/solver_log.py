"""What a solver prints."""

import math
from typing import Any

from nntoolbox.matlab.mathematics.solver_options import display_level
from nntoolbox.matlab.numeric_arguments import Builtin
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import is_empty

_SHOWN_CHANGE = 1e-5  # A smaller gain is a probe for the slope, and no step.


class Log:
    """What 'Display' prints. Unless it is given, a solver only warns of failure."""

    def __init__(self, solver: str, options: Any) -> None:
        given = as_fields(options, "the options").get("Display")
        self.solver, self.level = solver, "notify" if is_empty(given) else display_level(given)
        self.lines, self.least = 0, math.inf

    def watching(self, function: Builtin, size: Builtin = float) -> Builtin:
        """With 'iter', the function prints a line whenever the `size` of its value is the least so far."""

        def logged(x: Any) -> Any:
            value = function(x)
            if (found := size(value)) < self.least and not math.isclose(found, self.least, rel_tol=_SHOWN_CHANGE):
                self.least = found
                self._line(found)
            return value

        return logged if self.level == "iter" else function

    def on_iteration(self, function: Builtin) -> Builtin | None:
        """For a solver that tells its steps: SciPy's callback."""
        if self.level != "iter":
            return None
        return lambda x: self._line(function(x))

    def _line(self, value: float) -> None:
        if not self.lines:
            print(f"\n{'Step':>6}{'f(x)':>16}")
        self.lines += 1
        print(f"{self.lines:6}{value:16.6g}")

    def end(self, has_converged: bool, message: str) -> None:
        if not has_converged and self.level != "off":
            advise(f"{self.solver} stopped before it converged: {message}")
        elif self.level in ("final", "iter"):
            print(f"{self.solver} converged: {message}")
