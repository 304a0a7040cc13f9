"""The models that a network is compared with."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.learners.bagging import *
from nntoolbox.matlab.learners.bayes_classifiers import *
from nntoolbox.matlab.learners.classperf import *
from nntoolbox.matlab.learners.cluster_quality import *
from nntoolbox.matlab.learners.clustering import *
from nntoolbox.matlab.learners.decision_trees import *
from nntoolbox.matlab.learners.dense_networks import *
from nntoolbox.matlab.learners.embedding import *
from nntoolbox.matlab.learners.ensembles import *
from nntoolbox.matlab.learners.feature_selection import *
from nntoolbox.matlab.learners.gaussian_process import *
from nntoolbox.matlab.learners.generalized_models import *
from nntoolbox.matlab.learners.linear_models import *
from nntoolbox.matlab.learners.model_methods import *
from nntoolbox.matlab.learners.neighbours import *
from nntoolbox.matlab.learners.old_spellings import *
from nntoolbox.matlab.learners.output_codes import *
from nntoolbox.matlab.learners.shrinkage import *
from nntoolbox.matlab.learners.support_vectors import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
