"""The network that squeezes a block through a narrow layer, and the whole numbers that are stored for it."""

import math
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.parallel import even_slices
from nntoolbox.errors import InvalidValueError
from nntoolbox.imaging.stored_pixels import Pixels
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.toolbox.families.feedforward import newff
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.session import Session, separate_session
from nntoolbox.toolbox.training.train import train
from nntoolbox.values.arrays import Array

OUTPUT_TRANSFERS = ("purelin", "satlin", "logsig", "tansig")
_MOST_TRAINING_BLOCKS = 4096
_BLOCKS_AT_ONCE = 1024
_NEARLY_LINEAR = 0.2  # tansig is within 1.4% of a straight line up to here.


class Decoder(NamedTuple):
    """blocks = transfer(gain * weights @ codes + bias), in [0, 1]. The weights are whole numbers."""

    weights: Pixels
    gain: float
    bias: Array
    transfer: str

    def blocks(self, codes: Pixels) -> Array:
        net_input = (self.gain * self.weights) @ codes + self.bias
        with np.errstate(all="ignore"):
            TRANSFERS[self.transfer].apply(net_input, net_input)
        return np.clip(net_input, 0, 1, out=net_input)


class Scale(NamedTuple):
    """The pixel values that the network's 0 and 1 stand for."""

    black: float
    white: float

    def to_unit(self, pixels: Pixels) -> Array:
        return np.subtract(pixels, self.black, dtype=float) / (self.white - self.black)

    def from_unit(self, values: Array, dtype: Any) -> Pixels:
        pixels = values * (self.white - self.black) + self.black
        return pixels if np.dtype(dtype).kind == "f" else np.rint(pixels).astype(dtype)


def runs(count: int) -> list[slice]:
    return even_slices(count, -(-count // _BLOCKS_AT_ONCE))


def training_sample(blocks: Pixels, scale: Scale) -> Array:
    """A fixed random sample, since every nth block can fall in step with the image's height."""
    if blocks.shape[1] > _MOST_TRAINING_BLOCKS:
        blocks = blocks[:, np.random.RandomState(0).permutation(blocks.shape[1])[:_MOST_TRAINING_BLOCKS]]
    return scale.to_unit(blocks)


def _principal_axes(centred: Array, count: int) -> Array:
    return np.asarray(np.linalg.eigh(centred @ centred.T)[1][:, ::-1][:, :count])


def trained_net(sample: Array, hidden: int, trainFcn: Any, epochs: Any) -> Network:
    """Training starts from the principal components, the best that a linear net can do (Baldi and Hornik 1989)."""
    size = len(sample)
    if hidden > size:
        raise InvalidValueError(f"a block has {size} values, so hidden can be at most {size}, not {hidden}")
    require_memory(4 * size**2, f"blocks of {size:,} values", "Use a smaller block.")
    with separate_session(Session()):
        net: Network = newff(np.tile([0.0, 1.0], (size, 1)), [hidden, size], ["tansig", "satlin"], trainFcn)
        mean = sample.mean(axis=1, keepdims=True)
        axes = _principal_axes(sample - mean, hidden)
        gain = _NEARLY_LINEAR / max(np.abs(axes.T @ (sample - mean)).max(), 1e-3)
        net.IW[1, 1], net.b[1] = gain * axes.T, -gain * axes.T @ mean
        net.LW[2, 1], net.b[2] = axes / gain, mean
        net.trainParam = {"epochs": epochs, "showWindow": False}
        trained: Network = train(net, sample, sample, nargout=1)
    return trained


def require_coder(net: Network, channels: int) -> int:
    """The side of the blocks that a user's net works on."""
    structure = net.structure
    last = len(structure.layers) - 1
    size = sum(structure.input_sizes)
    side = math.isqrt(size // channels)
    if not size or structure.input_sizes != structure.output_sizes or side * side * channels != size:
        raise InvalidValueError(
            f"the net must map a square block of {channels} channel(s) to itself, as from to_blocks, but has "
            f"{size} inputs and {sum(structure.output_sizes)} outputs"
        )
    if (
        structure.output_layers != (last,)
        or structure.keys[last] != [("b", last, 0), ("LW", last, last - 1)]
        or structure.architecture.has_delays
        or not structure.architecture.layers[last].is_affine
        or structure.layers[last].transferFcn not in OUTPUT_TRANSFERS
        or structure.output_steps != [[]]
    ):
        raise InvalidValueError(
            f"the net's last layer must be a plain {', '.join(OUTPUT_TRANSFERS[:-1])} or tansig one with no output "
            "processing, as from newff(minmax(P), [16, 64], ['tansig', 'logsig'])"
        )
    return side


def encoded(net: Network, blocks: Pixels, scale: Scale, bits: int) -> tuple[Pixels, Decoder]:
    """Each block's hidden outputs as whole numbers below 2**bits, and the decoder that reads those.

    The codes are first turned so that the decoder's columns are orthonormal and the codes uncorrelated.
    One step size then suits them all, and the later ones need few levels, which the file's deflate exploits.
    """
    last = len(net.structure.layers) - 1
    basis, triangle = np.linalg.qr(net.blocks["LW", last, last - 1])
    hidden = [
        net.simulator.signals([scale.to_unit(blocks[:, run])], run.stop - run.start)[-2]
        for run in runs(blocks.shape[1])
    ]
    codes = triangle @ np.hstack(hidden)
    if not np.isfinite(codes).all():
        raise InvalidValueError("the net's weights are not finite; train it again")
    mean = codes.mean(axis=1, keepdims=True)
    codes -= mean
    turn = _principal_axes(codes, len(codes))
    codes, axes = turn.T @ codes, basis @ turn
    step = np.ptp(codes, axis=1).max() / (2**bits - 2) or 1.0
    codes = np.rint(codes / step)
    lowest = codes.min(axis=1, keepdims=True)
    levels = min(2 ** (bits + 1), 2**15) - 1  # Finer weights than codes would be wasted bytes.
    unit = np.abs(axes).max() / levels
    weights = np.rint(axes / unit).astype(np.int8 if levels < 128 else np.int16)
    bias = net.blocks["b", last, 0] + basis @ mean + step * unit * weights @ lowest
    whole = (codes - lowest).astype(np.uint8 if bits <= 8 else np.uint16)
    return whole, Decoder(weights, float(step * unit), bias, net.structure.layers[last].transferFcn)
