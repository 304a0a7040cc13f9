"""Searches on problems whose solutions are known."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nntoolbox import rng
from nntoolbox.errors import UnsupportedError
from nntoolbox.matlab import (
    acceptancesa,
    annealingboltz,
    annealingfast,
    bintprog,
    fmin,
    fmins,
    ga,
    gamultiobj,
    gaoptimset,
    gaplotpareto,
    gca,
    get,
    saoptimset,
    saplotbestf,
    saplotbestx,
    saplotf,
    saplottemperature,
    saplotx,
    simulannealbnd,
    temperatureboltz,
    temperatureexp,
    temperaturefast,
)
from nntoolbox.values.struct import Struct


def bowl(x):
    return np.square(np.ravel(x) - [1, 2]).sum()


def test_old_solvers():
    assert_allclose(fmins(bowl, [0, 0], [0, 1e-9, 1e-9]), [[1, 2]], atol=1e-7)
    assert_allclose(fmin(np.cos, 3, 4), np.pi, atol=1e-4)
    assert_allclose(bintprog([-3, -4, -5], [[2, 3, 4]], 6, nargout=1), [[1], [0], [1]])


def test_annealing_keeps_to_its_bounds():
    rng(0)
    options = saoptimset("PlotFcns", [saplotf, saplotx, saplotbestx, saplottemperature, saplotbestf])
    x, value = simulannealbnd(bowl, [0, 0], [-5, -5], [5, 1.5], options, nargout=2)
    assert_allclose(x, [[1, 1.5]], atol=0.02)
    assert x[0, 1] <= 1.5 and get(get(gca(), "Children"), "YData")[0, -1] == value


def test_an_output_function_stops_annealing():
    options = saoptimset("OutputFcns", lambda options, now, flag: (now.iteration == 7, options, False))
    _, _, flag, output = simulannealbnd(bowl, [0, 0], [], [], options, nargout=4)
    assert (flag, output.iterations) == (-1, 7)


def test_the_steps_of_annealing():
    now, free = Struct(x=np.zeros((1, 3)), temperature=4.0, k=2.0, fval=1.0), Struct(lb=-np.inf, ub=np.inf)
    assert_allclose([np.linalg.norm(step(now, free)) for step in (annealingfast, annealingboltz)], [4, 2])
    cooled = [cool(now, Struct(InitialTemperature=10)) for cool in (temperatureexp, temperaturefast, temperatureboltz)]
    assert_allclose(cooled, [9.025, 5, 10 / np.log(2)])
    assert acceptancesa(now, 0, 0.5) and not acceptancesa(now, 0, 1e9)


def test_the_pareto_set_of_two_parabolas_lies_between_their_minima():
    rng(0)
    options = gaoptimset("Generations", 30, "ParetoFraction", 0.2, "PlotFcns", gaplotpareto)
    x, values = gamultiobj(lambda x: [x**2, (x - 2) ** 2], 1, 1, 1.5, [], [], -5, 5, options, nargout=2)
    assert_allclose([len(x), x.min(), x.max()], [10, 0, 1.5], atol=0.02)
    assert_allclose(values, np.hstack([x**2, (x - 2) ** 2]))
    with pytest.raises(UnsupportedError, match="ParetoFraction"):
        ga(bowl, 2, options)
