"""Cells, structs, maps and tables."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.containers.argument_checks import *
from nntoolbox.matlab.containers.categoricals import *
from nntoolbox.matlab.containers.cellfun import *
from nntoolbox.matlab.containers.cells import *
from nntoolbox.matlab.containers.input_parser import *
from nntoolbox.matlab.containers.map_functions import *
from nntoolbox.matlab.containers.missing_value import *
from nntoolbox.matlab.containers.structs import *
from nntoolbox.matlab.containers.table_editing import *
from nntoolbox.matlab.containers.table_groups import *
from nntoolbox.matlab.containers.table_joins import *
from nntoolbox.matlab.containers.tables import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
