"""Designs of experiments, resampling, and the turning points of data."""

import itertools
import math
from typing import Any

import numpy as np

from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.numeric_arguments import Builtin, as_columns, as_float, as_vector, require_no_text, with_axis
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.functions.randomness import rand
from nntoolbox.values.arrays import as_count, as_counts, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, as_2d, simplify

__all__ = ["bootstrp", "combnk", "ff2n", "fullfact", "islocalmax", "islocalmin"]


@builtin
def fullfact(levels: Any) -> Any:
    """fullfact([m n ...]): every combination of levels, one a row. The first column changes fastest."""
    counts = as_counts(levels, "a number of levels", 1)
    require_memory(len(counts) * math.prod(counts), "this design", "Use fewer levels.")
    return simplify(np.column_stack(np.unravel_index(np.arange(math.prod(counts)), counts, "F")) + 1.0)


@builtin
def ff2n(count: Any) -> Any:
    """ff2n(n): every combination of n zeros and ones, in binary order."""
    return simplify(as_2d(fullfact([2] * as_count(count, "n", 1)))[:, ::-1] - 1)


@builtin
def combnk(values: Any, count: Any) -> Any:
    """combnk(v, k): every choice of k of the elements, one a row, in rising order; MATLAB's may be the reverse."""
    items, k = as_2d(values).ravel("F"), as_count(count, "k", 1)
    require_memory(k * math.comb(len(items), k), "so many combinations", "Use a smaller k.")
    return simplify(items[np.array(list(itertools.combinations(range(len(items)), k)), int).reshape(-1, k)])


@builtin(outputs="several", effects=["random", "calls"])
def bootstrp(count: Any, function: Any, first: Any, *more: Any) -> Outputs:
    """[stats, samples] = bootstrp(n, fun, X, ...): fun of n resamplings of the rows, one result a row."""
    data = [each if np.size(each) == 1 or isinstance(each, str) else as_columns(each) for each in (first, *more)]
    rows = len(as_columns(first))
    samples = np.ceil(rows * as_2d(rand(rows, as_count(count, "n", 1))))
    if is_empty(function):
        return np.empty((samples.shape[1], 0)), samples
    function = function_named(function) if isinstance(function, str) else function
    drawn = ([each[at] if np.size(each) > 1 else each for each in data] for at in samples.T.astype(int) - 1)
    return simplify(np.array([as_vector(call(function, *each)) for each in drawn])), samples


def _turning(name: str, sign: int) -> Builtin:
    def find(
        x: Any, dim: Any = None, *, MinProminence: Any = 0, MinSeparation: Any = 0, MaxNumExtrema: Any = None
    ) -> Outputs:
        from scipy.signal import find_peaks

        def prominences(line: AnyArray) -> AnyArray:
            known, result = np.flatnonzero(~np.isnan(line)), np.zeros(len(line))
            places, found = find_peaks(line[known], prominence=as_number(MinProminence, "MinProminence"))
            result[known[places]] = found["prominences"]
            for at in np.argsort(-result, kind="stable")[: len(places) if reach else 0]:
                if height := result[at]:
                    result[max(at - reach, 0) : at + reach + 1] = 0
                    result[at] = height
            if MaxNumExtrema is not None:
                result[np.argsort(-result, kind="stable")[as_count(MaxNumExtrema, "MaxNumExtrema") :]] = 0
            return result

        require_no_text(declared, dim)
        (array, axis), reach = with_axis(as_float(x), dim), int(as_number(MinSeparation, "MinSeparation"))
        heights = np.apply_along_axis(prominences, axis, sign * array)
        return simplify(heights > 0), simplify(heights)

    doc = f"[found, prominence] = {name}(x, dim, 'MinProminence', p, 'MinSeparation', n, 'MaxNumExtrema', k)"
    declared = builtin(named(find, name, f"{doc}: where x turns. A flat turn counts at its middle."), outputs="several")
    return declared


islocalmax = _turning("islocalmax", 1)
islocalmin = _turning("islocalmin", -1)
