"""A model's .mat file: `net`, `tr`, and the struct `preparation`, which says how columns become the net's inputs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.matfile.reading import load
from nntoolbox.matfile.writing import save
from nntoolbox.runtime.saving import require_writable
from nntoolbox.runtime.state import in_current_folder
from nntoolbox.spreadsheet.input_columns import Column
from nntoolbox.toolbox.net.named_data import names_of
from nntoolbox.toolbox.net.network import Network
from nntoolbox.tuning.folding import as_static_net, row_names
from nntoolbox.values.cell import Cell
from nntoolbox.values.struct import Struct

FORMAT = 1


@dataclass
class Model:
    """`fill` has what stands in for a gap in each input, and `ranges` its least and greatest training value."""

    net: Network
    columns: list[Column]
    fill: Array
    ranges: Array
    targets: list[str]
    classes: list[str]

    def filled(self, x: Array) -> Array:
        return np.where(np.isnan(x), self.fill[:, None], x)


def save_model(path: Path, model: Model, tr: Any) -> None:
    columns = [
        Struct(vars(each), categories=Cell(list(each.categories)), periods=np.array(each.periods))
        for each in model.columns
    ]
    preparation = Struct(
        format=FORMAT,
        columns=Cell(columns),
        fill=model.fill[:, None],
        ranges=model.ranges,
        targets=Cell(model.targets),
        classes=Cell(model.classes),
    )
    save(path, net=model.net, tr=tr, preparation=preparation)


def load_model(path: Any) -> Model:
    """A file that `fit` wrote, or any that has one net."""
    variables = dict(load(path).items())
    nets = {name: value for name, value in variables.items() if isinstance(value, Network)}
    if "net" not in nets and len(nets) != 1:
        found = f"several nets ({', '.join(nets)}), and none named net" if nets else "no net"
        raise InvalidValueError(f"{Path(path).name} has {found}")
    net, saved = nets["net" if "net" in nets else next(iter(nets))], variables.get("preparation")
    if not (isinstance(saved, Struct) and "format" in saved):
        return plain_model(net)
    if saved.format > FORMAT:
        raise UnsupportedError(f"{Path(path).name} was written by a newer nntoolbox; upgrade to use it")
    columns = [
        Column(each.name, each.kind, each.unit, tuple(each.categories), tuple(np.ravel(each.periods).tolist()))
        for each in saved.columns
    ]
    if list(names_of(net.structure.inputs)) != [name for each in columns for name in each.input_names()]:
        return plain_model(net)  # Another net has been saved over the fitted one.
    ranges = np.reshape(saved.ranges, (-1, 2))
    return Model(net, columns, np.ravel(saved.fill), ranges, list(saved.targets), list(saved.classes))


def plain_model(net: Network) -> Model:
    """A net that was trained on a table takes those columns as they are, and has nothing to fill gaps with."""
    structure = as_static_net(net, "predict").structure
    if not (names := names_of(structure.inputs)):
        raise InvalidValueError(
            "the net does not know the names of its inputs, so columns cannot be matched to them; train it on a table, "
            "or make it with nntoolbox fit"
        )
    ranges = np.vstack([net.inputs[at + 1].range for at in range(len(structure.inputs))])
    targets = row_names(names_of(structure.output_ports), "y", sum(structure.output_sizes))
    return Model(net, list(map(Column, names)), np.full(len(names), np.nan), ranges, list(targets), [])


def require_free(path: Path, sources: list[Path], force: bool) -> None:
    """Refuse, before any work, to write over a file unasked, or over one that is being read."""
    place = in_current_folder(path)
    if place.exists() and any(place.samefile(each) for each in sources):
        raise InvalidValueError(f"{path} is being read; give the output another name")
    if place.exists() and not force:
        raise InvalidValueError(f"{path} exists; give the output another name, or add --force to overwrite it")
    if not place.is_dir():
        require_writable(path)
