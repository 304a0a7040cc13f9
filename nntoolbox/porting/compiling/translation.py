"""The Python that `run` executes."""

from nntoolbox.porting.writing.module import translate

__all__ = ["translate"]
