"""Sparse autoencoders, and the softmax layer that classifies what they encode."""

import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.toolbox.catalog.parameters import flag
from nntoolbox.toolbox.eras import LATEST
from nntoolbox.toolbox.families import layered
from nntoolbox.toolbox.net.configuration import configure
from nntoolbox.toolbox.net.initialisation import remember_weights
from nntoolbox.toolbox.net.inputs_outputs import Port, unbounded
from nntoolbox.toolbox.net.named_data import labelled_pair, matched
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.structure import Layer
from nntoolbox.toolbox.session import current_session
from nntoolbox.toolbox.training.train import train
from nntoolbox.values.arrays import Array, as_array, as_count, as_counts
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.options import as_choice
from nntoolbox.values.protocol import Value
from nntoolbox.values.struct import Struct

__all__ = ["decode", "encode", "trainAutoencoder", "trainSoftmaxLayer"]

_SHOWN = (
    "HiddenSize", "EncoderTransferFunction", "EncoderWeights", "EncoderBiases", "DecoderTransferFunction",
    "DecoderWeights", "DecoderBiases", "TrainingParameters", "ScaleData",
)  # fmt: skip


class Autoencoder(Value):
    """What trainAutoencoder returns: a net of two layers and, if it learnt from images, their size."""

    matlab_class = "Autoencoder"
    matlab_properties = (*_SHOWN, "encode", "decode", "predict", "network")

    def __init__(self, net: Network, image_size: tuple[int, ...]) -> None:
        self._net, self.image_size = net, image_size

    HiddenSize = property(lambda self: self._net.structure.layer_sizes[0])
    EncoderTransferFunction = property(lambda self: self._net.structure.layers[0].transferFcn)
    EncoderWeights = property(lambda self: self._net.blocks["IW", 0, 0].copy())
    EncoderBiases = property(lambda self: self._net.blocks["b", 0, 0].copy())
    DecoderTransferFunction = property(lambda self: self._net.structure.layers[1].transferFcn)
    DecoderWeights = property(lambda self: self._net.blocks["LW", 1, 0].copy())
    DecoderBiases = property(lambda self: self._net.blocks["b", 1, 0].copy())
    ScaleData = property(lambda self: bool(self._net.structure.inputs[0].processFcns))

    @property
    def TrainingParameters(self) -> Struct:
        settings = self._net.settings
        return Struct(
            LossFunction=settings.performFcn,
            LossParameters=Struct(settings.performParam),
            TrainingAlgorithm=settings.trainFcn,
            MaxEpochs=settings.trainParam["epochs"],
        )

    def network(self) -> Network:
        return self._net.copy()

    def encoder(self) -> Network:
        source = self._net.structure.inputs[0]
        return chain_of([layer_of(self._net, 0)], source, _free_port("Output", self.HiddenSize), self._net.settings)

    def encode(self, X: Any) -> Any:
        return self.encoder()(self._columns(X))

    def decode(self, Z: Any) -> Any:
        source, output = _free_port("Input", self.HiddenSize), self._net.structure.output_ports[0]
        Y = chain_of([layer_of(self._net, 1)], source, output, self._net.settings)(Z)
        return self._images(Y) if self.image_size else Y

    def predict(self, X: Any) -> Any:
        """The reconstruction, in the form of X."""
        Y = self._net(self._columns(X))
        if isinstance(X, Cell):
            return self._images(Y, X.shape)
        return Y.reshape(self.image_size, order="F") if self._is_image(X) else Y

    def _is_image(self, X: Any) -> bool:
        return bool(self.image_size) and isinstance(X, np.ndarray) and X.shape == self.image_size

    def _columns(self, X: Any) -> Any:
        if not (isinstance(X, Cell) or self._is_image(X)):
            return matched(X, self._net.structure.inputs, "X")
        columns, size = _image_columns(X if isinstance(X, Cell) else [X])
        if self.image_size not in (size, ()):
            raise ShapeError(f"the images are {size_text(size)}, but it learnt from {size_text(self.image_size)}")
        return columns

    def _images(self, Y: Array, shape: tuple[int, ...] | None = None) -> Cell:
        columns = Y.reshape(len(Y), -1).T
        images = [each.reshape(self.image_size or (-1, 1), order="F") for each in columns]
        return Cell(images, shape or (1, len(images)))

    def matlab_display(self) -> str:
        lines = [f"{name:>27}: {describe(getattr(self, name))}\n" for name in _SHOWN]
        return "  Autoencoder with properties:\n\n" + "".join(lines)

    __repr__ = matlab_display

    def matlab_equals(self, other: Any) -> bool:
        return isinstance(other, Autoencoder) and self._net.matlab_equals(other._net)

    def saved_fields(self) -> dict[str, Any]:
        return {"network": self._net, "imageSize": np.array([self.image_size], float)}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        if not isinstance(fields["network"], Network):
            raise InvalidTypeError("the autoencoder's network cannot be read")
        return cls(fields["network"], as_counts(fields["imageSize"], "imageSize"))


def as_autoencoder(value: Any, function: str) -> Autoencoder:
    if not isinstance(value, Autoencoder):
        raise InvalidTypeError(f"{function} needs what trainAutoencoder returned, not {describe(value)}")
    return value


def _image_columns(images: Any) -> tuple[Array, tuple[int, ...]]:
    arrays = [np.atleast_2d(as_array(each, "each image")) for each in images]
    sizes = {each.shape for each in arrays}
    if len(sizes) != 1:
        raise ShapeError(f"the images must have one size, not {' and '.join(sorted(map(size_text, sizes))) or 'none'}")
    return np.column_stack([each.ravel(order="F") for each in arrays]), arrays[0].shape


def _free_port(name: str, size: int) -> Port:
    return Port(name).with_range(unbounded(size))


def layer_of(net: Network, at: int) -> tuple[Layer, Array, Array]:
    """A layer of a plain chain, with its weights and biases."""
    layer = net.structure.layers[at]
    bias = net.blocks.get(("b", at, 0), np.zeros((layer.size, 1)))
    return layer, net.blocks[("LW", at, at - 1) if at else ("IW", 0, 0)], bias


def chain_of(parts: Sequence[tuple[Layer, Array, Array]], source: Port, output: Port, settings: Any) -> Network:
    net = Network(layered.stack([part[0] for part in parts], source, output, "learngdm", False), settings, LATEST)
    for at, (_, weights, bias) in enumerate(parts):
        net.blocks[("LW", at, at - 1) if at else ("IW", 0, 0)][...] = weights
        net.blocks["b", at, 0][...] = bias
    remember_weights(net)
    return net


def _fitted(net: Network, X: Any, T: Any, epochs: Any, shows_progress: Any, algorithm: Any) -> Network:
    """From Glorot and Bengio's initial weights."""
    net.trainFcn = as_choice(algorithm, "TrainingAlgorithm", ["trainscg"])
    net.trainParam.epochs = as_count(epochs, "MaxEpochs", 1)
    net.trainParam.showWindow = flag(shows_progress, "ShowProgressWindow")
    net = configure(net, X, T)
    for key, block in net.blocks.items():
        if key[0] != "b":
            draws = current_session().stream.uniform(block.size).reshape(block.shape, order="F")
            block[...] = (2 * draws - 1) * math.sqrt(6 / (sum(block.shape) + 1))
    remember_weights(net)
    trained: Network = train(net, X, T, nargout=1)
    return trained


def _blank(name: str, layers: Sequence[Layer], loss: str, plots: tuple[str, ...] = ()) -> Network:
    settings = layered.settings_for(
        LATEST, "trainscg", loss, "dividetrain", name=name, plotFcns=("plotperform", *plots)
    )
    return Network(layered.stack(layers, Port("Input"), Port("Output"), "learngdm", False), settings, LATEST)


@builtin(effects=["random"])
def trainAutoencoder(
    X: Any,
    hiddenSize: Any = 10,
    *,
    EncoderTransferFunction: Any = "logsig",
    DecoderTransferFunction: Any = "logsig",
    MaxEpochs: Any = 1000,
    L2WeightRegularization: Any = 0.001,
    SparsityRegularization: Any = 1.0,
    SparsityProportion: Any = 0.05,
    ScaleData: Any = True,
    LossFunction: Any = "msesparse",
    TrainingAlgorithm: Any = "trainscg",
    ShowProgressWindow: Any = True,
    UseGPU: Any = False,
) -> Autoencoder:
    """autoenc = trainAutoencoder(X, hiddenSize, Name, Value, ...): a sparse autoencoder, trained to copy X.

    The loss is each sample's sum of squared errors, averaged, plus L2WeightRegularization times half the sum of the
    squared weights, plus SparsityRegularization times the Kullback-Leibler divergence of each hidden neuron's mean
    output from SparsityProportion.

    Parameters
    ----------
    X : R-by-Q matrix, or cell of images of one size
    hiddenSize : whole number, default 10
    'EncoderTransferFunction' : 'logsig' or 'satlin', default 'logsig'
    'DecoderTransferFunction' : 'logsig', 'satlin' or 'purelin', default 'logsig'
    'MaxEpochs' : whole number, default 1000
    'L2WeightRegularization', 'SparsityRegularization', 'SparsityProportion' : numbers, default 0.001, 1 and 0.05
    'ScaleData' : logical, default true
        Whether each row is mapped to [0, 1] inside, and back.
    'LossFunction', 'TrainingAlgorithm' : only 'msesparse' and 'trainscg'
    'ShowProgressWindow' : logical, default true
    'UseGPU'
        Accepted, and without effect.

    Returns
    -------
    autoenc : Autoencoder
        predict(autoenc, X) reconstructs X, and network(autoenc) is its net.

    Notes
    -----
    The initial weights are not MATLAB's, so nor are the trained ones.

    See Also
    --------
    encode, decode, stack, trainSoftmaxLayer, plotWeights

    Examples
    --------
    >>> autoenc = trainAutoencoder(rand(4, 30), 2, "MaxEpochs", 5)
    >>> autoenc.EncoderWeights.shape
    (2, 4)
    """
    encoder = as_choice(EncoderTransferFunction, "EncoderTransferFunction", ("logsig", "satlin"))
    decoder = as_choice(DecoderTransferFunction, "DecoderTransferFunction", ("logsig", "satlin", "purelin"))
    layers = [Layer("Encoder", (as_count(hiddenSize, "hiddenSize", 1),), encoder), Layer("Decoder", (0,), decoder)]
    net = _blank("Autoencoder", layers, as_choice(LossFunction, "LossFunction", ["msesparse"]))
    net.performParam = {
        "L2WeightRegularization": L2WeightRegularization,
        "sparsityRegularization": SparsityRegularization,
        "sparsity": SparsityProportion,
    }
    X, image_size = _image_columns(X) if isinstance(X, Cell) else (X, ())
    X, names = labelled_pair(X, None)[0]
    for port in (net.input, net.output):
        port.variableNames = list(names)
        if flag(ScaleData, "ScaleData"):
            port.processFcns = ["mapminmax"]
            port.processParams[1].ymin = 0
    return Autoencoder(_fitted(net, X, X, MaxEpochs, ShowProgressWindow, TrainingAlgorithm), image_size)


@builtin
def encode(autoenc: Autoencoder, X: Any) -> Any:
    """Z = encode(autoenc, X): the outputs of an autoencoder's hidden layer.

    Parameters
    ----------
    autoenc : Autoencoder
    X : R-by-Q matrix, cell of images, or one image

    Returns
    -------
    Z : hiddenSize-by-Q matrix

    See Also
    --------
    trainAutoencoder, decode, stack

    Examples
    --------
    >>> autoenc = trainAutoencoder(rand(4, 30), 2, "MaxEpochs", 5)
    >>> encode(autoenc, rand(4, 3)).shape
    (2, 3)
    """
    return as_autoencoder(autoenc, "encode").encode(X)


@builtin
def decode(autoenc: Autoencoder, Z: Any) -> Any:
    """Y = decode(autoenc, Z): the data that some hidden outputs stand for.

    Parameters
    ----------
    autoenc : Autoencoder
    Z : hiddenSize-by-Q matrix

    Returns
    -------
    Y : R-by-Q matrix, or a cell of images if it learnt from those

    See Also
    --------
    trainAutoencoder, encode

    Examples
    --------
    >>> autoenc = trainAutoencoder(rand(4, 30), 2, "MaxEpochs", 5)
    >>> decode(autoenc, rand(2, 3)).shape
    (4, 3)
    """
    return as_autoencoder(autoenc, "decode").decode(Z)


@builtin(effects=["random"], returns="net")
def trainSoftmaxLayer(
    X: Any,
    T: Any,
    *,
    MaxEpochs: Any = 1000,
    LossFunction: Any = "crossentropy",
    TrainingAlgorithm: Any = "trainscg",
    ShowProgressWindow: Any = True,
) -> Network:
    """net = trainSoftmaxLayer(X, T, Name, Value, ...): one softmax layer, trained to classify on all the samples.

    Parameters
    ----------
    X : R-by-Q matrix
        Usually what encode gives.
    T : classes-by-Q matrix
        A 1 in the row of each sample's class.
    'MaxEpochs' : whole number, default 1000
    'LossFunction' : 'crossentropy' or 'mse', default 'crossentropy'
    'TrainingAlgorithm' : only 'trainscg'
    'ShowProgressWindow' : logical, default true

    Returns
    -------
    net : network

    See Also
    --------
    stack, trainAutoencoder, patternnet

    Examples
    --------
    >>> net = trainSoftmaxLayer([0, 1, 4, 5], [[1, 1, 0, 0], [0, 0, 1, 1]])
    >>> vec2ind(net([0.5, 4.5]))
    array([1., 2.])
    """
    loss = as_choice(LossFunction, "LossFunction", ("crossentropy", "mse"))
    net = _blank("Softmax Layer", [Layer("Softmax Layer", (0,), "softmax")], loss, ("plotconfusion", "plotroc"))
    return _fitted(net, X, T, MaxEpochs, ShowProgressWindow, TrainingAlgorithm)
