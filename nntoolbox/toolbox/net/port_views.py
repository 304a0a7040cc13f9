"""`net.inputs[i]` and `net.outputs[i]`."""

from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.toolbox.catalog.parameters import updated
from nntoolbox.toolbox.catalog.processes import PROCESSES
from nntoolbox.toolbox.net.feedback import FEEDBACK_MODES, set_feedback_mode
from nntoolbox.toolbox.net.inputs_outputs import Port, unbounded
from nntoolbox.toolbox.net.parts import PartView, as_ranges, as_size
from nntoolbox.toolbox.net.property_access import Field, Property, advise_of_strays, braces, text_field, userdata_field
from nntoolbox.values.arguments import as_names
from nntoolbox.values.arrays import Array, as_count, as_data
from nntoolbox.values.cell import Cell
from nntoolbox.values.options import as_choice

_NOTHING = np.empty((0, 0))


class _PortView(PartView):
    __slots__ = ()

    def store(self, port: Port) -> None:
        raise NotImplementedError

    def update(self, **changes: Any) -> None:
        self.store(self.record()._replace(**changes))

    def _write_functions(self, value: Any, what: str) -> None:
        self.store(self.record().with_processing(tuple(map(PROCESSES.name, as_names(value, what)))))

    def _write_parameters(self, value: Any, what: str) -> None:
        port = self.record()
        if not isinstance(value, Cell | list | tuple) or len(value) != len(port.processFcns):
            raise ShapeError(f"{what} must hold one struct for each of {list(port.processFcns)}")
        parameters = tuple(updated(old, new, what) for old, new in zip(port.processParams, value))
        for old, new in zip(port.processParams, parameters):
            advise_of_strays(new.keys() - old.keys(), old, what)
        self.store(port._replace(processParams=parameters).refitted())

    def _write_size(self, value: Any, what: str) -> None:
        if as_size(value, what) != self.record().size:
            self.store(self.record().with_range(unbounded(as_size(value, what))))

    def _write_names(self, value: Any, what: str) -> None:
        names, size = as_names(value, what), self.record().size
        if names and (len(set(names)) < len(names) or size not in (0, len(names))):
            raise ShapeError(f"{what} must be {size or 'all'} different names, or none, not {list(names)}")
        self.update(names=tuple(names))

    def _read_example(self) -> Array:
        example: Array | None = self.record().example
        return _NOTHING if example is None else example

    def _write_example(self, value: Any, what: str) -> None:
        self.store(self.record()._replace(example=as_data(value, what).copy()).refitted())

    def _read_feedback(self) -> Any:
        return _NOTHING if self.record().feedback is None else self.record().feedback + 1

    name = text_field()
    variableNames = Property(lambda view: view.record().names, _write_names)
    processFcns = Property(lambda view: view.record().processFcns, _write_functions)
    processParams = Property(lambda view: view.record().processParams, _write_parameters)
    processSettings = Field()
    processedRange = Field()
    processedSize = Field()
    range = Property(
        lambda view: view.record().range,
        lambda view, value, what: view.store(view.record().with_range(as_ranges(value, what))),
    )
    size = Property(lambda view: view.record().size, _write_size)


class InputView(_PortView):
    __slots__ = ()
    matlab_class = "nnetInput"
    feedbackOutput = Property(_PortView._read_feedback)
    userdata = userdata_field("input")
    exampleInput = Property(_PortView._read_example, _PortView._write_example)

    def record(self) -> Port:
        port: Port = self._net.structure.inputs[self._place]
        return port

    def store(self, port: Port) -> None:
        self._net.restructure(self._net.structure.with_input(self._place, port))

    def path(self) -> str:
        return braces("net.inputs", self._place + 1)


class OutputView(_PortView):
    __slots__ = ()
    matlab_class = "nnetOutput"
    feedbackInput = Property(_PortView._read_feedback)
    feedbackDelay = Field(as_count)
    feedbackMode = Property(
        lambda view: view.record().feedbackMode,
        lambda view, value, what: set_feedback_mode(view._net, view._place, as_choice(value, what, FEEDBACK_MODES)),
    )
    userdata = userdata_field("output")
    exampleOutput = Property(_PortView._read_example, _PortView._write_example)

    def record(self) -> Port:
        return self._net.structure.outputs[self._place]

    def store(self, port: Port) -> None:
        self._net.restructure(self._net.structure.with_output(self._place, port))

    def path(self) -> str:
        return braces("net.outputs", self._place + 1)
