"""python docs/make_index.py: write docs/functions.md from the code."""

import importlib
import inspect
import re
from pathlib import Path

PAGE = Path(__file__).with_name("functions.md")
PACKAGES = ("nntoolbox", "nntoolbox.tuning", "nntoolbox.imaging", "nntoolbox.estimators")
# A name belongs to the task with the longest prefix of its module.
TASKS = {
    "Creating networks": ["toolbox.families", "toolbox.series.custom"],
    "Training": ["toolbox.training", "toolbox.functions.teaching"],
    "Simulating, initialising and inspecting": ["toolbox.net", "toolbox.functions.weights"],
    "Time series": ["toolbox.series"],
    "Perceptrons, maps, competitive networks and learning rules": ["toolbox.families.competitive"],
    "Preparing data": [f"toolbox.functions.{name}" for name in ("processing", "classic_scaling", "division")],
    "Transfer, weight and net input functions": ["toolbox.functions.transfer", "toolbox.series.combining"],
    "Performance and analysis": ["toolbox.functions.performance", "toolbox.functions.analysis"],
    "Random numbers and releases": ["toolbox.functions.randomness", "toolbox.session"],
    "Your own functions": ["toolbox.functions.registration"],
    "Sample data": ["toolbox.samples"],
    "Functions from before 1998": ["toolbox.pre1998"],
    "Other functions": ["toolbox"],
    "Plots": ["plots"],
    "Files": ["matfile", "export"],
    "Running scripts": ["nntoolbox"],
    "Values and errors": ["values", "errors"],
    "Choosing a network: `nntoolbox.tuning`": ["tuning"],
    "Image compression: `nntoolbox.imaging`": ["imaging"],
    "scikit-learn: `nntoolbox.estimators`": ["estimators"],
}


def public_names():
    for package in map(importlib.import_module, PACKAGES):
        for name in sorted(package.__all__, key=str.lower):
            yield name, getattr(package, name)


def task_of(value):
    module = value.__module__.removeprefix("nntoolbox.")
    return max((len(start), task) for task, starts in TASKS.items() for start in starts if module.startswith(start))[1]


def summary(value):
    """The docstring's first paragraph, with its call forms as code."""
    text = " ".join(inspect.getdoc(value).split("\n\n")[0].split())
    forms = re.match(r"(.*?\)): (.*)", text)
    text = f"`{forms[1]}`: {forms[2]}" if forms and "`" not in forms[1] else text
    return text.replace("|", "\\|")


def page():
    lines = [
        "# Functions",
        "",
        "`help(name)` gives the details and an example. `python docs/make_index.py` writes this page.",
    ]
    rows = {task: [] for task in TASKS}
    for name, value in public_names():
        rows[task_of(value)].append(f"| `{name}` | {summary(value)} |")
    for task, members in rows.items():
        lines += ["", f"## {task}", "", "| name | use |", "|---|---|", *members] if members else []
    lines += ["", "## Base MATLAB: `nntoolbox.matlab`", "", "Python's keywords, `print` and `range` end in `_`."]
    matlab = importlib.import_module("nntoolbox.matlab")
    for family, module in inspect.getmembers(matlab, inspect.ismodule):
        if names := sorted(getattr(module, "__all__", ()), key=str.lower):
            lines += ["", f"**{family.capitalize()}:** {', '.join(f'`{name}`' for name in names)}"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
