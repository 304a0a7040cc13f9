"""From a spreadsheet to a model, and from the model to predictions: what `nntoolbox fit` and `predict` do."""

from nntoolbox.spreadsheet.fit_sheet import Fit, fit
from nntoolbox.spreadsheet.predict_sheet import Prediction, predict

__all__ = ["Fit", "Prediction", "fit", "predict"]
