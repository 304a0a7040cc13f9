"""The training log, as each era printed it."""

from math import inf, isnan

from nntoolbox.engine.loop import Epoch, History, Listener
from nntoolbox.engine.rules.schedules import in_batch
from nntoolbox.toolbox.catalog.trainers import TRAINERS
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.session import current_session
from nntoolbox.toolbox.training.stops import short_stop_text, stop_text
from nntoolbox.values.formats import format_number, short_number


def log_for(net: Network) -> Listener | None:
    parameters = net.settings.trainParam
    by_default = net.era.logs_by_default and parameters.get("showWindow", True)
    if isnan(parameters.get("show", inf)) or not (by_default or parameters.get("showCommandLine")):
        return None
    return (_ClassicLog if net.era.log_style == "classic" else _ModernLog)(net)


class _Log(Listener):
    """A line at epoch 0, every `show` epochs and at the last epoch, but never the same one twice."""

    def __init__(self, net: Network) -> None:
        self.net = net
        self.parameters = net.settings.trainParam
        self.trainer = net.settings.trainFcn.upper()
        self.digits = current_session().exponent_digits or net.era.exponent_digits
        self._interval = self.parameters.get("show") or inf

    def on_epoch(self, history: History) -> None:
        epoch = history.epochs[-1]
        if epoch.number % self._interval == 0:
            print((self.opening() if epoch.number == 0 else "") + self.line(epoch), flush=True)

    def on_stop(self, history: History) -> None:
        if history.epochs[-1].number % self._interval:
            print(self.line(history.epochs[-1]))
        print(self.closing(history), flush=True)

    def opening(self) -> str:
        return ""

    def line(self, epoch: Epoch) -> str:
        raise NotImplementedError

    def closing(self, history: History) -> str:
        raise NotImplementedError


class _ClassicLog(_Log):
    def _number(self, value: float, form: str = "g") -> str:
        return format_number(value, form, self.digits)

    def _against(self, label: str, value: float, limit_name: str, form: str = "g") -> list[str]:
        """A field with no finite limit is left out."""
        limit = self.parameters.get(limit_name, inf)
        return [f"{label} {self._number(value, form)}/{self._number(limit, form)}"] if limit < inf else []

    def line(self, epoch: Epoch) -> str:
        name = self.trainer
        if "searchFcn" in TRAINERS[self.net.settings.trainFcn].parameters:
            name += f"-{self.parameters['searchFcn']}"
        if self.net.era.names_gradient_routine and not isnan(epoch.gradient):
            name += "-calcjx" if "mu" in epoch.states else "-calcgrad"
        fields = [name, *self._against("Epoch", epoch.number, "epochs")]
        if 0 < self.parameters.get("time", inf) < inf:
            fields.append(f"Time {self._number(100 * epoch.seconds / self.parameters['time'])}%")
        schedule = TRAINERS[self.net.settings.trainFcn].schedule
        if schedule and (schedule is not in_batch or isnan(epoch.performance)):
            return ", ".join(fields)
        fields += self._against(self.net.settings.performFcn.upper(), epoch.performance, "goal")
        if schedule:
            return ", ".join(fields) + "."
        if "gamk" not in epoch.states:
            return ", ".join(fields + self._against("Gradient", epoch.gradient, "min_grad"))
        fields.append(f"SSW {self._number(epoch.states['ssX'])}")
        fields += self._against("Grad", epoch.gradient, "min_grad", ".2e")
        fields.append(f"#Par {self._number(epoch.states['gamk'], '.2e')}/{self._number(len(self.net.weights))}")
        return ", ".join(fields)

    def closing(self, history: History) -> str:
        assert history.stop
        is_short = "gamk" in history.epochs[-1].states or TRAINERS[self.net.settings.trainFcn].schedule
        text = short_stop_text(history.stop) if is_short else stop_text(history.stop, self.net.era)
        return f"{self.trainer}, {text}\n"


class _ModernLog(_Log):
    def _against(self, label: str, value: float, limit_name: str) -> list[str]:
        if limit_name not in self.parameters or isnan(value):
            return []
        return [f"{label} {short_number(value, self.digits)}/{short_number(self.parameters[limit_name], self.digits)}"]

    def opening(self) -> str:
        if self.net.era.log_style == "terse":
            return f"Training with {self.trainer}.\n"
        return f"Calculation mode: MEX\n\nTraining {self.net.settings.name} with {self.trainer}.\n"

    def line(self, epoch: Epoch) -> str:
        fields = self._against("Epoch", epoch.number, "epochs")
        fields.append(f"Time {short_number(epoch.seconds, self.digits)}")
        fields += self._against("Performance", epoch.performance, "goal")
        fields += self._against("Gradient", epoch.gradient, "min_grad")
        if "mu" in epoch.states:
            fields += self._against("Mu", epoch.states["mu"], "mu_max")
        return ", ".join(fields + self._against("Validation Checks", epoch.failures, "max_fail"))

    def closing(self, history: History) -> str:
        assert history.stop
        return f"Training with {self.trainer} completed: {stop_text(history.stop, self.net.era)}\n"
