"""python docs/make_index.py: write docs/functions.md and the stub of nntoolbox.matlab from the code."""

import importlib
import inspect
import pkgutil
import re
import textwrap
from pathlib import Path

PAGE = Path(__file__).with_name("functions.md")
STUB = Path(__file__).parent.parent / "nntoolbox" / "matlab" / "__init__.pyi"
PACKAGES = ("nntoolbox", "nntoolbox.tuning", "nntoolbox.imaging", "nntoolbox.estimators")
# The modules of each task. A name belongs to the task that has its module, or else the package nearest above that.
TASKS = {
    "Feed-forward and custom networks": "toolbox.families.feedforward toolbox.families.custom_wiring",
    "Training": "toolbox.training toolbox.functions.teaching",
    "Simulating, initialising and inspecting": "toolbox.net toolbox.functions.weight_initialisers",
    "Preparing data": "toolbox.functions.process_functions toolbox.functions.classic_scaling "
    "toolbox.functions.division toolbox.functions.with_scaling",
    "Performance and analysis": "toolbox.functions.performance toolbox.functions.analysis",
    "Plots": "plots",
    "Time series": "toolbox.series toolbox.families.time_series toolbox.families.old_time_series toolbox.net.loops",
    "Perceptrons, linear layers and maps": "toolbox.families.linear toolbox.families.competitive "
    "toolbox.functions.topologies",
    "Adapting, and learning rules": "toolbox.training.adapt toolbox.functions.learning_functions",
    "Radial basis networks": "toolbox.families.radial_basis",
    "Autoencoders": "toolbox.families.autoencoders toolbox.families.stacking",
    "Transfer, weight and net input functions": "toolbox.functions.transfer toolbox.functions.weight_functions "
    "toolbox.functions.shared_weights",
    "Your own functions": "toolbox.functions.registration",
    "Random numbers and MATLAB releases": "toolbox.functions.randomness toolbox.functions.permutations toolbox.session",
    "Saving and exporting": "matfile export",
    "Sample data": "toolbox.samples",
    "Functions from before 1998": "toolbox.pre1998 toolbox.families.nnt2",
    "Apps, which open nothing": "toolbox.functions.nntool",
    "Running scripts": "nntoolbox",
    "Values and errors": "values errors",
    "Choosing and comparing networks: `nntoolbox.tuning`": "tuning",
    "Image compression: `nntoolbox.imaging`": "imaging",
    "scikit-learn: `nntoolbox.estimators`": "estimators",
}
FAMILIES = {
    "language": "The language",
    "arrays": "Arrays",
    "characters": "Text",
    "containers": "Cells, structs, tables, categories and maps",
    "dates": "Dates and times",
    "mathematics": "Mathematics",
    "linear_algebra": "Linear algebra",
    "statistics": "Statistics",
    "learners": "Other models, and clustering",
    "optimisation": "Optimisation and differential equations",
    "third_party": "LIBSVM, and the genetic toolboxes",
    "signals": "Signals and wavelets",
    "images": "Images",
    "graphics": "Graphics",
    "files": "Files",
    "environment": "Help, prompts and the environment",
}


def public_names():
    for package in map(importlib.import_module, PACKAGES):
        for name in sorted(package.__all__, key=str.lower):
            yield name, getattr(package, name)


def task_of(value):
    tasks = {module: task for task, modules in TASKS.items() for module in modules.split()}
    module = value.__module__.removeprefix("nntoolbox.")
    while module not in tasks:
        if "." not in module:
            raise LookupError(f"add {value.__module__} to TASKS")
        module = module.rpartition(".")[0]
    return tasks[module]


def summary(value):
    """The docstring's first paragraph, with its call forms as code."""
    text = " ".join(inspect.getdoc(value).split("\n\n")[0].split())
    forms = re.match(r"(.*?\)): (.*)", text)
    text = f"`{forms[1]}`: {forms[2]}" if forms and "`" not in forms[1] else text
    return text.replace("|", "\\|")


def modules_of(family):
    """Each module's public names. Those of `syntax` are for ported code alone."""
    package = importlib.import_module(f"nntoolbox.matlab.{family}")
    names = [f"{package.__name__}.{each.name}" for each in pkgutil.iter_modules(package.__path__)]
    modules = [importlib.import_module(name) for name in names if not name.endswith(".syntax")]
    return {each.__name__: sorted(each.__all__) for each in modules if hasattr(each, "__all__")}


def stub():
    def wrapped(items):
        return textwrap.indent(textwrap.fill(", ".join(items) + ",", 116), "    ")

    modules = {module: names for family in sorted(FAMILIES) for module, names in modules_of(family).items()}
    imports = [f"from {module} import (\n{wrapped(names)}\n)" for module, names in modules.items()]
    public = sorted(f'"{name}"' for names in modules.values() for name in names)
    head = "# `python docs/make_index.py` writes this file.\n# ruff: noqa\n# fmt: off"
    return "\n".join([head, *imports, "", f"__all__ = [\n{wrapped(public)}\n]", ""])


def page():
    lines = [
        "# Functions",
        "",
        "`help name` at the prompt, or `help(name)` in Python, gives the details.",
        "`python docs/make_index.py` writes this page.",
    ]
    rows = {task: [] for task in TASKS}
    for name, value in public_names():
        rows[task_of(value)].append(f"| `{name}` | {summary(value)} |")
    for task, members in rows.items():
        lines += ["", f"## {task}", "", "| name | use |", "|---|---|", *members] if members else []
    lines += ["", "## Base MATLAB: `nntoolbox.matlab`", "", "Python's keywords, `print` and `range` end in `_`."]
    for family, title in FAMILIES.items():
        names = sorted((name for listed in modules_of(family).values() for name in listed), key=str.lower)
        lines += ["", f"**{title}:** {', '.join(f'`{name}`' for name in names)}"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8", newline="\n")
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
