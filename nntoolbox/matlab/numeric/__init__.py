"""Arrays, mathematics, statistics, linear algebra and sets."""

# ruff: noqa: F403
from nntoolbox.matlab.numeric import (
    classes,
    constructors,
    elementary,
    ordering,
    predicates,
    rearranging,
    reductions,
    sets,
)
from nntoolbox.matlab.numeric.classes import *
from nntoolbox.matlab.numeric.constructors import *
from nntoolbox.matlab.numeric.elementary import *
from nntoolbox.matlab.numeric.ordering import *
from nntoolbox.matlab.numeric.predicates import *
from nntoolbox.matlab.numeric.rearranging import *
from nntoolbox.matlab.numeric.reductions import *
from nntoolbox.matlab.numeric.sets import *

__all__: list[str] = []
__all__ += classes.__all__
__all__ += constructors.__all__
__all__ += elementary.__all__
__all__ += ordering.__all__
__all__ += predicates.__all__
__all__ += rearranging.__all__
__all__ += reductions.__all__
__all__ += sets.__all__
