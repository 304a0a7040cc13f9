"""Reading and writing files."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.files.audio import *
from nntoolbox.matlab.files.excel import *
from nntoolbox.matlab.files.exporting import *
from nntoolbox.matlab.files.folders import *
from nntoolbox.matlab.files.fopen import *
from nntoolbox.matlab.files.import_options import *
from nntoolbox.matlab.files.importdata import *
from nntoolbox.matlab.files.load_save import *
from nntoolbox.matlab.files.numeric_text import *
from nntoolbox.matlab.files.readtable import *
from nntoolbox.matlab.files.search_path import *
from nntoolbox.matlab.files.textscan import *
from nntoolbox.matlab.files.which import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
