"""Why training stopped, in each era's words."""

from nntoolbox.engine.loop import Stop
from nntoolbox.toolbox.eras import Era

_TEXTS = {
    Stop.GOAL: ("Performance goal met", "Met performance criterion"),
    Stop.EPOCHS: ("Maximum epoch reached", "Reached maximum number of epochs"),
    Stop.TIME: ("Maximum time elapsed", "Reached maximum training time"),
    Stop.GRADIENT: ("Minimum gradient reached", "Reached minimum gradient"),
    Stop.STEP: ("Minimum step size reached", "Reached minimum step size"),
    Stop.DAMPING: ("Maximum MU reached", "Reached maximum mu"),
    Stop.VALIDATION: ("Validation stop", "Met validation criterion"),
    Stop.DIVERGED: ("Performance diverged (not finite)", "Performance diverged (not finite)"),
    Stop.USER: ("User stop", "Stopped manually"),
}
_WITHOUT_VERDICT = (Stop.GOAL, Stop.VALIDATION, Stop.USER)


def short_stop_text(stop: Stop) -> str:
    return f"{_TEXTS[stop][0]}."


def stop_text(stop: Stop, era: Era) -> str:
    if era.stop_style == "sentence":
        return f"Training finished: {_TEXTS[stop][1]}"
    if era.stop_style == "classic" and stop not in _WITHOUT_VERDICT:
        return f"{_TEXTS[stop][0]}, performance goal was not met."
    return short_stop_text(stop)
