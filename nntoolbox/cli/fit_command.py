"""`fit` and `predict`: their arguments, and what they do."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any


def add_commands(choices: Any) -> dict[ArgumentParser, Callable[[Namespace], None]]:
    """Add both sub-commands, and give what each does."""
    fitting = choices.add_parser("fit", help="train a net on a spreadsheet, with its report, figures and scripts")
    predicting = choices.add_parser("predict", help="add a model's predictions to a spreadsheet")
    predicting.add_argument("model", help="a .mat file from fit, or with a net that was trained on a table")
    for each in (fitting, predicting):
        each.add_argument("data", help="a workbook or a .csv file, with a sample in each row")
    names: dict[str, Any] = {"metavar": "NAME", "action": "append", "default": []}
    fitting.add_argument("--target", required=True, help="the column to predict; repeat it for several", **names)
    fitting.add_argument("-o", "--output", metavar="FILE", help="the model's .mat file (default: DATA_model.mat)")
    fitting.add_argument("--inputs", help="use these columns alone", **names | {"action": "extend", "nargs": "+"})
    fitting.add_argument("--ignore", help="leave these columns out", **names | {"action": "extend", "nargs": "+"})
    fitting.add_argument("--task", choices=["regression", "classification"], help="default: told from the target")
    fitting.add_argument("--hidden", type=int, metavar="N", help="the hidden size (default: the best of several)")
    fitting.add_argument("--seed", type=int, default=0, metavar="N", help="for another split and other first weights")
    predicting.add_argument("-o", "--output", metavar="FILE", help="a .csv or .xlsx file (default: print some rows)")
    for each in (fitting, predicting):
        each.add_argument("--sheet", metavar="NAME", help="default: the first that has the columns")
        each.add_argument("--encoding", metavar="NAME", help="such as gbk or cp1254, if the text comes out garbled")
        each.add_argument("--decimal", choices=[".", ","], metavar="MARK", help=". or , to say what 1,234 means")
        each.add_argument("--force", action="store_true", help="overwrite the output if it exists")
    return {fitting: _fit, predicting: _predict}


def _shared(options: Namespace, *more: str) -> dict[str, Any]:
    return {name: getattr(options, name) for name in ("sheet", "encoding", "decimal", "force", *more)}


def _fit(options: Namespace) -> None:
    import matplotlib

    from nntoolbox.spreadsheet import fit

    matplotlib.use("agg")  # The figures are only saved.
    output = options.output or f"{Path(options.data).stem}_model.mat"
    print(fit(options.data, options.target, output, **_shared(options, "inputs", "ignore", "task", "hidden", "seed")))


def _predict(options: Namespace) -> None:
    from nntoolbox.spreadsheet import predict

    print(predict(options.model, options.data, options.output, **_shared(options)))
