"""Images: files, classes, geometry, blocks, filters and shapes. `imshow` is in `graphics`."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.images.block_processing import *
from nntoolbox.matlab.images.edges import *
from nntoolbox.matlab.images.filters import *
from nntoolbox.matlab.images.geometry import *
from nntoolbox.matlab.images.image_classes import *
from nntoolbox.matlab.images.image_features import *
from nntoolbox.matlab.images.imread import *
from nntoolbox.matlab.images.imwrite import *
from nntoolbox.matlab.images.measures import *
from nntoolbox.matlab.images.morphology import *
from nntoolbox.matlab.images.quantising import *
from nntoolbox.matlab.images.reconstruction import *
from nntoolbox.matlab.images.regions import *
from nntoolbox.matlab.images.textures import *
from nntoolbox.matlab.images.thinning import *
from nntoolbox.matlab.images.tones import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
