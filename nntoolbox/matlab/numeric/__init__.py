"""Arrays, mathematics, statistics, linear algebra and sets."""

# ruff: noqa: F403
from typing import TYPE_CHECKING

from nntoolbox.matlab.numeric.calculus import *
from nntoolbox.matlab.numeric.classes import *
from nntoolbox.matlab.numeric.clustering import *
from nntoolbox.matlab.numeric.constructors import *
from nntoolbox.matlab.numeric.correlation import *
from nntoolbox.matlab.numeric.distributions import *
from nntoolbox.matlab.numeric.elementary import *
from nntoolbox.matlab.numeric.factorizations import *
from nntoolbox.matlab.numeric.geometry import *
from nntoolbox.matlab.numeric.grouping import *
from nntoolbox.matlab.numeric.inference import *
from nntoolbox.matlab.numeric.integers import *
from nntoolbox.matlab.numeric.interpolation import *
from nntoolbox.matlab.numeric.linear_algebra import *
from nntoolbox.matlab.numeric.linear_models import *
from nntoolbox.matlab.numeric.ordering import *
from nntoolbox.matlab.numeric.polynomials import *
from nntoolbox.matlab.numeric.populations import *
from nntoolbox.matlab.numeric.predicates import *
from nntoolbox.matlab.numeric.rearranging import *
from nntoolbox.matlab.numeric.reductions import *
from nntoolbox.matlab.numeric.sampling import *
from nntoolbox.matlab.numeric.scoring import *
from nntoolbox.matlab.numeric.sets import *
from nntoolbox.matlab.numeric.signals import *
from nntoolbox.matlab.numeric.smoothing import *
from nntoolbox.matlab.numeric.solvers import *
from nntoolbox.matlab.numeric.special import *
from nntoolbox.matlab.numeric.statistics import *
from nntoolbox.matlab.numeric.transforms import *

if not TYPE_CHECKING:  # mypy cannot follow `+=`, and would see none of these names.
    from nntoolbox.matlab.numeric import (
        calculus,
        classes,
        clustering,
        constructors,
        correlation,
        distributions,
        elementary,
        factorizations,
        geometry,
        grouping,
        inference,
        integers,
        interpolation,
        linear_algebra,
        linear_models,
        ordering,
        polynomials,
        populations,
        predicates,
        rearranging,
        reductions,
        sampling,
        scoring,
        sets,
        signals,
        smoothing,
        solvers,
        special,
        statistics,
        transforms,
    )

    __all__ = []
    __all__ += calculus.__all__
    __all__ += classes.__all__
    __all__ += clustering.__all__
    __all__ += constructors.__all__
    __all__ += correlation.__all__
    __all__ += distributions.__all__
    __all__ += elementary.__all__
    __all__ += factorizations.__all__
    __all__ += geometry.__all__
    __all__ += grouping.__all__
    __all__ += inference.__all__
    __all__ += integers.__all__
    __all__ += interpolation.__all__
    __all__ += linear_algebra.__all__
    __all__ += linear_models.__all__
    __all__ += ordering.__all__
    __all__ += polynomials.__all__
    __all__ += populations.__all__
    __all__ += predicates.__all__
    __all__ += rearranging.__all__
    __all__ += reductions.__all__
    __all__ += sampling.__all__
    __all__ += scoring.__all__
    __all__ += sets.__all__
    __all__ += signals.__all__
    __all__ += smoothing.__all__
    __all__ += solvers.__all__
    __all__ += special.__all__
    __all__ += statistics.__all__
    __all__ += transforms.__all__
