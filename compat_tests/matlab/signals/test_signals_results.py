"""Builtins of signals, where Octave is no guide."""

from compat_tests.worked_results import check_numbers, each_line

DOCUMENTED = """
dlsim(1, [1 -0.5], [1 1 1]) => [0; 1; 1.5]
hanning(3) => [0.5; 1; 0.5]
dct([1 1 1 1]) => [2 0 0 0]
xcorr([1 2 3], [1 1]) => [0 1 3 5 3]
findpeaks([0 2 0 3 0 0 0 1 0], 'MinPeakDistance', 2) => [3 1]
nth(2, @findpeaks, [0 2 0 3 0], 10:10:50) => [20 40]
nth(2, @findpeaks, [0 2 0 3 0], 2) => [0.5 1.5]
nth(3, @findpeaks, [0 1 2 1 0]) => 2
nth(4, @findpeaks, [0 2 1 3 0]) => [1 3]
findpeaks([0 2 0 3 0 1 0], SortStr='descend', NPeaks=2) => [3 2]
fir1(2, 0.5) => [0.08 / pi, 0.5, 0.08 / pi] / (0.5 + 0.16 / pi)
ifft2(fft2([1 2; 3 5; 7 4]) + [1e-3i 0; 0 0; 0 0], 'symmetric') => [1 2; 3 5; 7 4]
nth(2, @freqz, [1 1], 1, 4, 'whole', 8) => [0; 2; 4; 6]
"""


@each_line(DOCUMENTED)
def test_documented_results(line):
    check_numbers(line)
