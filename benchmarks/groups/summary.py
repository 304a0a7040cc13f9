"""The table of docs/performance.md: a few cases of the other groups, under names that stand alone."""

from dataclasses import replace
from importlib import import_module

# For each group, its cases and what the table calls them.
CHOSEN = {
    "demos": {"demos/image_compression.m, start-up and picture included": "the image compression demo, whole"},
    "levenberg": {
        "trainlm 1-20-1 × 81": "{}, an epoch",
        "trainlm 13-10-1 × 506": "{}, an epoch",
        "trainlm 10-20-1 × 100,000": "{}, an epoch",
        "trainlm 16-8-16 × 4,096": "{}, an epoch",
    },
    "gradients": {
        "traingd 13-10-1 × 506": "{}, an epoch",
        "traingd 10-20-1 × 100,000": "{}, an epoch",
        "traingd 64-32-64 × 1,024": "{}, an epoch",
        "patternnet 4-10-3 × 150, with validation and test sets": "{}, an epoch",
    },
    "dynamic": {"closed-loop NARX, 10 neurons, 500 steps, a trainlm epoch": "{}"},
    "simulation": {
        "sim, one sample": "sim 10-20-1 × 1",
        "sim 10-20-1 × 1,000": "{}",
        "sim 10-20-1 × 1,000,000": "{}",
        "newff, set weights, 20 trainlm epochs, sim": "newff, 20 trainlm epochs and sim, 2-5-1 × 100",
    },
    "radial": {"sim newgrnn, 20,000 × 20,000, spread 0.2": "sim of newgrnn, 20,000 centres × 20,000"},
    "learning": {
        "batch map 10x10 on 16x1500": "selforgmap 16-100 × 1,500, 20 epochs",
        "adapt 1-8-1, a step": "{}",
        "LVQ, a sample": "{}",
        "LVQ, a sample, compiled": "the same, in a long run with numba",
        "perceptron, a sample, overlapping": "perceptron 8-1, a sample",
        "perceptron, a sample, overlapping, compiled": "the same, in a long run with numba",
    },
    "readers": {
        "readmatrix 100000x10 headed.csv": "readmatrix, 100,000 × 10",
        "xlsread 10000x10 headed.xlsx": "xlsread, 10,000 × 10",
    },
}


def cases():
    for group, labels in CHOSEN.items():
        found = {case.name: case for case in import_module(f"benchmarks.groups.{group}").cases()}
        for name, label in labels.items():
            yield replace(found[name], name=label.format(name))
