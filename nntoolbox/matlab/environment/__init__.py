"""Pauses, prompts and the other things that a script asks of its surroundings."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.environment.deleting import *
from nntoolbox.matlab.environment.desktop import *
from nntoolbox.matlab.environment.diary_file import *
from nntoolbox.matlab.environment.help_pages import *
from nntoolbox.matlab.environment.prompts import *
from nntoolbox.matlab.environment.timers import *
from nntoolbox.matlab.environment.versions import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
