"""Random numbers for the genetic operators, from the stream that `rng` seeds."""

from nntoolbox.engine.populations import uniform
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.model import AnyArray
from nntoolbox.values.streams import Stream


def stream() -> Stream:
    return current_session().stream


def draw() -> float:
    return float(stream().uniform(1)[0])


def draws(*shape: int) -> AnyArray:
    """In the order of `rand(m, n)`."""
    return uniform(stream(), *shape[::-1]).T
