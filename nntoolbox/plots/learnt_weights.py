"""What neurons have learnt: an autoencoder's pictures, and a map's weight vectors."""

import math
from typing import Any

import numpy as np

from nntoolbox.plots.figures import new_axes
from nntoolbox.plots.vectors import plotsom
from nntoolbox.toolbox.families.autoencoders import Autoencoder, as_autoencoder
from nntoolbox.values.builtin import builtin

_COLOR_PLANES = 3


@builtin(echoes=False, effects=["figures"])
def plotWeights(autoenc: Autoencoder) -> Any:
    """plotWeights(autoenc): each hidden neuron's weights as a small picture, from black (least) to white.

    Parameters
    ----------
    autoenc : Autoencoder
        If it learnt from images, each picture has their size. Otherwise each is a column.

    Returns
    -------
    fig : figure

    See Also
    --------
    trainAutoencoder, hintonw

    Examples
    --------
    >>> fig = plotWeights(trainAutoencoder(rand(4, 30), 2, "MaxEpochs", 5))
    """
    weights = as_autoencoder(autoenc, "plotWeights").EncoderWeights
    height, width, *planes = autoenc.image_size or (weights.shape[1], 1)
    is_colored = planes == [_COLOR_PLANES]
    shape = (height, width, _COLOR_PLANES) if is_colored else (height, width * math.prod(planes), 1)
    columns = math.ceil(math.sqrt(len(weights))) if autoenc.image_size else len(weights)
    down, across = shape[0] + 1, shape[1] + 1
    picture = np.zeros((math.ceil(len(weights) / columns) * down + 1, columns * across + 1, _COLOR_PLANES))
    for number, own in enumerate(weights):
        top, left = number // columns * down + 1, number % columns * across + 1
        tones = (own - own.min()) / (np.ptp(own) or 1)
        picture[top : top + shape[0], left : left + shape[1]] = tones.reshape(shape, order="F")
    axes = new_axes("Encoder Weights (plotWeights)")
    axes.imshow(picture, interpolation="nearest", aspect="equal" if autoenc.image_size else "auto")
    axes.set_axis_off()
    return axes.figure


@builtin(echoes=False, effects=["figures"])
def plotsm(W: Any, M: Any) -> Any:
    """plotsm(W, M): a map's weight vectors, joined to their neighbours. It is plotsom's old name.

    Parameters
    ----------
    W : S-by-R matrix
    M : S-by-S matrix
        The distances between the neurons, as from nbman.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotsom, trainsm

    Examples
    --------
    >>> fig = plotsm(rand(6, 2), nbman(3, 2))
    """
    return plotsom(W, M)
