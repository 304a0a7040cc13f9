"""Searches that are large enough for blocks and trees find what a sort of every distance finds."""

import numpy as np
import pytest

from nntoolbox import NNToolboxError
from nntoolbox import matlab as m


@pytest.mark.parametrize("metric", ["euclidean", "chebychev", "cosine", "seuclidean"])
@pytest.mark.parametrize("flaw", [0, np.nan])
def test_the_nearest_rows_with_ties(metric, flaw):
    points, queries = np.random.default_rng(0).integers(1, 60, (2, 1100, 2)) * 1.0
    queries[3, 0] += flaw
    distances = m.pdist2(points, queries, metric).T
    order = distances.argsort(1, "stable")[:, :3]
    rows, gaps = m.knnsearch(points, queries, K=3, Distance=metric, nargout=2)
    np.testing.assert_array_equal(rows, order + 1)
    np.testing.assert_array_equal(gaps, np.take_along_axis(distances, order, 1))


def test_ties_that_rounding_could_part():
    points, queries = np.random.default_rng(0).integers(0, 9, (2, 1100, 10)) * 0.1
    order = m.pdist2(points, queries).T.argsort(1, "stable")[:, :3]
    np.testing.assert_array_equal(m.knnsearch(points, queries, K=3, nargout=1), order + 1)


def test_a_covariance_of_the_wrong_size_is_refused():
    with pytest.raises(NNToolboxError, match="3 by 3"):
        m.pdist2(np.eye(3), np.eye(3), "mahalanobis", np.eye(2))
