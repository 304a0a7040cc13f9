"""What differs between MATLAB releases, as data."""

import re
from functools import cache
from typing import Any, Literal, NamedTuple

from nntoolbox.errors import InvalidValueError

_NUMBERED_RELEASES = {"10": 1998.0, "11": 1999.0, "12": 2000.0, "13": 2002.0, "14": 2004.0}


class Era(NamedTuple):
    release: str
    train_defaults: Literal["classic", "middle", "modern"]
    split_ratios: tuple[float, float, float]
    adapt_function: str
    pattern_output: tuple[str, str]  # patternnet's last transfer function, and its performance function.
    drops_idle_processing: bool
    elman_defaults: tuple[tuple[int, ...], str]  # elmannet's layer delays and training function.
    # Training
    damps_sums: bool  # trainlm adds mu to JᵀJ, not to JᵀJ/N.
    reports_sums: bool  # The gradient that trainlm and trainbr report and test is ‖Jᵀe‖, not 2‖Jᵀe‖/N.
    trainlm_min_grad: float
    recalls_drop: bool  # A line search's first trial depends on how far the last epoch fell.
    keeps_best: bool  # With no validation set, the best epoch's weights are returned, not the last.
    spare_failures: int  # Validation failures allowed beyond max_fail.
    returns_training_errors: bool  # train's fourth output covers the training set alone.
    draws_with_replacement: bool  # An epoch of trainr may show a sample twice, and another not at all.
    radial_goal_is_sum: bool
    # Logs
    radial_log_interval: int  # newrb's DF where none is given.
    logs_by_default: bool
    log_style: Literal["classic", "terse", "modern"]
    names_gradient_routine: bool
    stop_style: Literal["classic", "short", "sentence"]
    exponent_digits: int
    # The generators at start-up; None is the shared Mersenne Twister.
    uniform_generator: str | None
    normal_generator: str | None

    def __reduce__(self) -> tuple[Any, ...]:
        return era_of, (self.release,)


def _name_and_year(release: str) -> tuple[str, float]:
    """A release's usual spelling, and its year: R2010b is 2010.5."""
    if dated := re.fullmatch(r"r?(20\d\d)([ab])", release.strip().lower()):
        return f"R{dated[1]}{dated[2]}", int(dated[1]) + 0.5 * (dated[2] == "b")
    if numbered := re.fullmatch(r"R(1[0-4])(\.1|SP[1-3])?", release.strip().upper()):
        return numbered[0], _NUMBERED_RELEASES[numbered[1]]
    raise InvalidValueError(f"{release!r} is not a MATLAB release; write it like 'R13' or 'R2018b'")


@cache
def era_of(release: str) -> Era:
    """The era of a release such as 'R13', 'R14SP3' or 'R2018b'."""
    name, year = _name_and_year(release)
    has_window, is_modern = year >= 2008, year >= 2010.5
    is_toolbox7 = 2010.5 <= year < 2012.5
    return Era(
        release=name,
        train_defaults="modern" if is_modern else "middle" if has_window else "classic",
        split_ratios=(0.7, 0.15, 0.15) if is_modern else (0.6, 0.2, 0.2),
        adapt_function="adaptwb" if is_modern else "trains",
        pattern_output=("softmax", "crossentropy") if year >= 2013.5 else ("tansig", "mse"),
        drops_idle_processing=year >= 2012.5,
        elman_defaults=((1,), "traingdx") if is_toolbox7 else ((1, 2), "trainlm"),
        damps_sums=year < 2012.5,
        reports_sums=not is_modern,
        trainlm_min_grad=1e-5 if is_toolbox7 else 1e-7 if is_modern else 1e-10,
        recalls_drop=is_modern,
        keeps_best=is_modern,
        spare_failures=0 if has_window else 1,
        returns_training_errors=2008 <= year < 2010.5,
        draws_with_replacement=not is_modern,
        radial_goal_is_sum=year < 2007.5,
        radial_log_interval=25 if year < 2007.5 else 1 if 2010.5 <= year < 2013 else 50,
        logs_by_default=not has_window,
        log_style="modern" if year >= 2012.5 else "terse" if is_modern else "classic",
        names_gradient_routine=2006 <= year < 2010.5,
        stop_style="sentence" if year >= 2022 else "short" if has_window else "classic",
        exponent_digits=2 if is_modern else 3,
        uniform_generator="state" if year < 2007 else "twister" if year < 2008.5 else None,
        normal_generator="state" if year < 2008.5 else None,
    )


CLASSIC = era_of("R14")
LATEST = era_of("R2024b")
