"""Characters, strings and formatted output."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.characters.building import *
from nntoolbox.matlab.characters.joining import *
from nntoolbox.matlab.characters.number_text import *
from nntoolbox.matlab.characters.printf import *
from nntoolbox.matlab.characters.regexp import *
from nntoolbox.matlab.characters.scanning import *
from nntoolbox.matlab.characters.searching import *
from nntoolbox.matlab.characters.splitting import *
from nntoolbox.matlab.characters.trimming import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
