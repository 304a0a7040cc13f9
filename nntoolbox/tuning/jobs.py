"""Many trainings, in series or through joblib, with the same results either way."""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from nntoolbox.errors import InvalidValueError, TooLargeError
from nntoolbox.runtime.extras import import_extra
from nntoolbox.toolbox.functions.registration import REGISTRATIONS
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.session import Session, current_session, separate_session
from nntoolbox.toolbox.training.progress import PATIENCE_SECONDS, is_watched
from nntoolbox.toolbox.training.record import TrainingRecord
from nntoolbox.toolbox.training.train import train
from nntoolbox.values.arrays import as_number
from nntoolbox.values.streams import Stream

MOST_JOBS = 100_000


class Job(NamedTuple):
    """`work(net, *arguments)`, on a random stream that starts from `seed`."""

    work: Callable[..., Any]
    net: Network
    seed: int
    arguments: tuple[Any, ...]


def draw_seeds(count: int) -> list[int]:
    """From the caller's stream, so that `rng` makes a whole search repeatable."""
    return [int(each * 2**32) for each in current_session().stream.uniform(count)]


def require_few_jobs(count: int) -> None:
    if count > MOST_JOBS:
        raise TooLargeError(f"that is {count:,} trainings, and the limit is {MOST_JOBS:,}; try fewer values")


def train_quietly(net: Network, seed: int, *data: Any) -> tuple[Network, TrainingRecord]:
    """`train` with no log or bar. Calls that share a seed share their split of the data."""
    quiet, parameters = net.copy(), net.settings.trainParam
    quiet.update(trainParam={**parameters, "showWindow": False, "showCommandLine": False})
    with separate_session(Session(net.era, Stream(seed))):
        trained, tr = train(quiet, *data, nargout=2)
    trained.update(trainParam=parameters)
    for name in ("showWindow", "showCommandLine"):
        tr.trainParam[name] = parameters.get(name, False)
    return trained, tr


def run_jobs(jobs: Sequence[Job], n_jobs: int | None, label: str) -> Iterable[Any]:
    """Each job's result, in order. With `n_jobs` None, an active `joblib.parallel_config` decides."""
    if n_jobs is not None and not ((count := as_number(n_jobs, "n_jobs")) and count.is_integer()):
        raise InvalidValueError(f"n_jobs must be a number of processes, or -1 for every core, not {n_jobs}")
    results: Iterable[Any]
    if n_jobs == 1 or (n_jobs is None and "joblib" not in sys.modules):
        results = map(_run, jobs)
    else:
        joblib = import_extra("joblib", "parallel")
        streams = joblib.parallel.get_active_backend()[0].supports_return_generator
        parallel = joblib.Parallel(n_jobs and min(int(n_jobs), len(jobs)), return_as="generator" if streams else "list")
        results = parallel(joblib.delayed(_run_elsewhere)(job, _registrations(job.net)) for job in jobs)
    if not is_watched():
        return results
    from tqdm import tqdm

    return tqdm(results, desc=label, total=len(jobs), unit=" nets", delay=PATIENCE_SECONDS, leave=False)


def _run(job: Job) -> Any:
    with separate_session(Session(job.net.era, Stream(job.seed))):
        return job.work(job.net, *job.arguments)


def _registrations(net: Network) -> dict[Any, Any]:
    names = {net.settings.trainFcn, net.settings.performFcn, *(layer.transferFcn for layer in net.structure.layers)}
    return {key: call for key, call in REGISTRATIONS.items() if key[1] in names}


def _run_elsewhere(job: Job, registrations: dict[Any, Any]) -> Any:
    """A worker process lacks the functions that the user registered, or holds those of an earlier search."""
    for key, call in registrations.items():
        if REGISTRATIONS.get(key) is not call:
            register, arguments, keywords = call
            register(*arguments, **keywords)
    return _run(job)
