"""Line searches (`trainParam.searchFcn`)."""

from nntoolbox.engine.optimisers import backtracking, bracketing
from nntoolbox.engine.optimisers.line import LineSearch
from nntoolbox.toolbox.catalog.function_table import Table

LINE_SEARCHES: Table[LineSearch] = Table(
    "line search",
    srchbac=backtracking.backtracking,
    srchcha=bracketing.charalambous,
    srchgol=bracketing.golden_section,
    srchbre=bracketing.brent,
    srchhyb=bracketing.hybrid,
)
