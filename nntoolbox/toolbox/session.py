"""What a MATLAB process remembers between calls: its random stream and its release."""

import copy
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from nntoolbox.errors import InvalidTypeError
from nntoolbox.toolbox.eras import LATEST, Era, era_of
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.streams import Stream
from nntoolbox.values.twister import DEFAULT_SEED

__all__ = ["emulate"]

_PATTERNNET_DRAWS = 21
_starting = threading.Lock()


def _stream_at_start(era: Era) -> Stream:
    stream = Stream()
    if era.uniform_generator:
        stream.seed_uniform(era.uniform_generator, DEFAULT_SEED if era.uniform_generator == "twister" else 0)
    if era.normal_generator:
        stream.seed_normal(era.normal_generator, 0)
    return stream


class Session:
    def __init__(self, era: Era | None = None, stream: Stream | None = None) -> None:
        self.era = era
        self.exponent_digits: int | None = None
        self.patternnet_draws: int | None = None
        self.has_called_patternnet = False
        self._stream = stream

    @property
    def stream(self) -> Stream:
        """Made on first use, since importing NumPy's generators takes time."""
        if self._stream is None:
            with _starting:
                self._stream = self._stream or _stream_at_start(self.era or LATEST)
        return self._stream

    @stream.setter
    def stream(self, stream: Stream) -> None:
        self._stream = stream

    def restart(self, era: Era | None) -> None:
        self.era, self._stream, self.has_called_patternnet = era, None, False

    def discard_patternnet_draws(self) -> None:
        """MATLAB's patternnet uses up draws, and twice as many on its first call after start-up."""
        usual = _PATTERNNET_DRAWS * (1 if self.has_called_patternnet else 2)
        self.stream.uniform(usual if self.patternnet_draws is None else self.patternnet_draws)
        self.has_called_patternnet = True


class _Thread(threading.local):
    session = Session()  # The process's, until a thread is given another.


_thread = _Thread()


def current_session() -> Session:
    return _thread.session


def own_session() -> Session:
    """The session to seed or to change. Any thread but the main one first leaves the process's alone."""
    if _thread.session is _Thread.session and threading.current_thread() is not threading.main_thread():
        stream = _thread.session.stream
        _thread.session = copy.copy(_thread.session)
        _thread.session.stream = copy.copy(stream)  # The same generators, until they are replaced.
    return _thread.session


@contextmanager
def separate_session(session: Session) -> Iterator[None]:
    """Run a job on a session of its own, leaving other threads' and the caller's alone."""
    before, _thread.session = _thread.session, session
    try:
        yield
    finally:
        _thread.session = before


class _Emulation:
    """Undoes an `emulate` call at the end of its `with` block."""

    def __init__(self, outer: Session, before: dict[str, Any]) -> None:
        self._outer, self._session, self._before = outer, current_session(), before

    def __enter__(self) -> None:
        return None

    def __exit__(self, *exception: object) -> None:
        vars(self._session).update(self._before)
        _thread.session = self._outer

    def __repr__(self) -> str:
        era = self._session.era
        return f"<emulating {era.release if era else 'the release that each call form suggests'}>"


@builtin(echoes=False, effects=["random"])
def emulate(
    release: str | None = None, *, exponent_digits: int | None = None, patternnet_draws: int | None = None
) -> _Emulation:
    """emulate(release): behave as that MATLAB release did, and restart the random stream as it started.

    Releases differ in their generators, defaults, training rules and logs. Each net remembers the release that it
    was made in. emulate() returns to the state at start-up, where forms such as newff(minmax(P), ...) behave as in
    R13 and all others as in R2024b. An option that is given alone changes nothing else.

    Parameters
    ----------
    release : text
        Such as 'R13', 'R14SP3' or 'R2018b'.
    'exponent_digits' : whole number, default 3 before R2010b and 2 from then on
        The least number of digits of an exponent in logs: 1e-006 or 1e-06.
    'patternnet_draws' : whole number, default 42 in the first call and 21 in later ones
        How many random numbers patternnet discards.

    Notes
    -----
    MATLAB has no such function. In Python each form is also a `with` block, whose end undoes it. Called outside the
    main thread, it governs that thread alone.

    See Also
    --------
    rng, rand, train

    Examples
    --------
    >>> with emulate("R13"):
    ...     round(rand(), 4)
    0.9501
    """
    if release is not None and not isinstance(release, str):
        raise InvalidTypeError(f"the release must be a name such as 'R13' or 'R2018b', not {release!r}")
    outer, session = current_session(), own_session()
    before = dict(vars(session))
    changes = {}
    if exponent_digits is not None:
        changes["exponent_digits"] = as_count(exponent_digits, "exponent_digits", 1)
    if patternnet_draws is not None:
        changes["patternnet_draws"] = as_count(patternnet_draws, "patternnet_draws")
    if release is not None:
        session.restart(era_of(release))
    elif not changes:
        vars(session).update(vars(Session()))
    else:
        before = {name: before[name] for name in changes}
    vars(session).update(changes)
    return _Emulation(outer, before)
