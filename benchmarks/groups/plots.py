"""Plotting as scripts do it, beside the same picture made with matplotlib's own calls."""

import io
from functools import partial

import numpy as np

from benchmarks.timing import Case


def _pyplot():
    import matplotlib

    matplotlib.use("Agg")
    import matplotlib.pyplot as plt

    return plt


def _saved(plt):
    plt.savefig(io.BytesIO())
    plt.close("all")


def ours(frames, points, holds):
    from nntoolbox.matlab import drawnow, hold, legend, plot, title

    plt, y = _pyplot(), np.sin(np.linspace(0, 50, points))

    def job():
        hold(holds)
        for frame in range(frames):
            plot(y + frame, "r-")
            title(f"Epoch {frame}")
            legend("error")
            drawnow()
        _saved(plt)

    return job


def direct(frames, points, holds):
    plt, y = _pyplot(), np.sin(np.linspace(0, 50, points))

    def job():
        plt.figure(figsize=(7, 5.25))
        for frame in range(frames):
            if not holds:
                plt.cla()
            plt.plot(y + frame, "r-")
            plt.title(f"Epoch {frame}")
            plt.legend(["error"], loc="upper right")
        _saved(plt)

    return job


def cases():
    for name, *size in (
        ("one plot of 100 points, saved", 1, 100, False),
        ("one plot of 1,000,000 points, saved", 1, 1_000_000, False),
        ("200 plots that replace each other, saved", 200, 100, False),
        ("500 plots under hold on, saved", 500, 10, True),
    ):
        yield Case(name, partial(ours, *size), {"matplotlib": partial(direct, *size)})
