"""Sound in .wav files."""

import io
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.matlab.files.file_names import destination, read_bytes, resolve, write_bytes
from nntoolbox.runtime.advice import advise, caught_warnings
from nntoolbox.values.arrays import as_array, as_count, as_matrix
from nntoolbox.values.builtin import builtin
from nntoolbox.values.classes import saturate
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = ["audioinfo", "audioread", "audiowrite", "wavread", "wavwrite"]


def _read(file: Any, options: tuple[Any, ...]) -> tuple[Any, float, float]:
    from scipy.io import wavfile

    path = resolve(file, ".wav")
    data = read_bytes(path)
    try:
        with caught_warnings() as caught:
            rate, samples = wavfile.read(io.BytesIO(data))
    except Exception as error:  # The reader raises every kind of error on damaged data.
        raise UnsupportedError(
            f"{path.name} is not a PCM or float .wav file, the kinds that are read ({error})"
        ) from None
    for message in (str(each.message) for each in caught):
        if not message.startswith("Chunk"):  # Those are of tags and other extras.
            advise(f"{path.name}: {message}")
    samples, bits = samples[:, None] if samples.ndim == 1 else samples, 8 * samples.itemsize
    kinds = [as_choice(each, "the data type", ["double", "native"]) for each in options if isinstance(each, str)]
    for span in (as_array(each, "the samples").ravel() for each in options if not isinstance(each, str)):
        first, last = (1, span[0]) if len(span) == 1 else span[:2]
        if not 1 <= first <= last or len(samples) < last < np.inf:
            raise InvalidValueError(f"{path.name} has {len(samples)} samples, so {first:g} to {last:g} cannot be read")
        samples = samples[int(first) - 1 : int(min(last, len(samples)))]
    if "native" in kinds:
        return samples.copy(), float(rate), float(bits)
    scale = 1.0 if samples.dtype.kind == "f" else 2.0 ** (bits - 1)
    return samples.astype(float) / scale - (samples.dtype.kind == "u"), float(rate), float(bits)


@builtin(outputs="several", effects=["reads"])
def audioread(file: Any, *options: Any) -> tuple[Any, ...]:
    """[y, Fs] = audioread(file, [first last], 'native'): one column for each channel, between -1 and 1."""
    return _read(file, options)[:2]


@builtin(outputs="several", effects=["reads"])
def wavread(file: Any, *options: Any) -> tuple[Any, ...]:
    """[y, Fs, bits] = wavread(file), wavread(file, count), wavread(file, [first last])."""
    return _read(file, options)


@builtin(effects=["reads"])
def audioinfo(file: Any) -> Struct:
    """audioinfo(file): NumChannels, SampleRate, TotalSamples, Duration and BitsPerSample; 24 bits are given as 32."""
    samples, rate, bits = _read(file, ("native",))
    sizes = {"NumChannels": float(samples.shape[1]), "SampleRate": rate, "TotalSamples": float(len(samples))}
    return Struct(Filename=str(resolve(file, ".wav")), **sizes, Duration=len(samples) / rate, BitsPerSample=bits)


@builtin(effects=["writes"])
def audiowrite(file: Any, signal: Any, rate: Any) -> None:
    """audiowrite(file, y, Fs): a 16-bit .wav file."""
    from scipy.io import wavfile

    path, samples, data = destination(file, ".wav"), as_matrix(signal, "y"), io.BytesIO()
    if path.suffix.lower() != ".wav":
        raise UnsupportedError(f"only .wav files are written, not {path.name}")
    scale = 1 if getattr(signal, "dtype", None) == np.int16 else 2**15
    samples = saturate((samples.T if len(samples) == 1 else samples) * scale, np.int16)
    wavfile.write(data, as_count(rate, "Fs", 1), samples)
    write_bytes(path, data.getvalue())


@builtin(effects=["writes"])
def wavwrite(signal: Any, *rest: Any) -> None:
    """wavwrite(y, file), wavwrite(y, Fs, file), wavwrite(y, Fs, 16, file)."""
    if not rest or rest[1:-1] not in ((), (16,)):
        raise UnsupportedError("wavwrite writes 16 bits, as in wavwrite(y, Fs, 16, file)")
    audiowrite(rest[-1], signal, rest[0] if len(rest) > 1 else 8000)
