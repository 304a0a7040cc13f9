"""Image compression with a BP network, after Li, Yu and Hou.

    python demos/image_compression.py [image]

Each 8x8 block of a grey image passes through 32 hidden neurons and is rebuilt from them.
"""

import sys
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from nntoolbox import *

path = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent / "data" / "camera.png"
image = np.asarray(Image.open(path).convert("L"))
rows, columns = image.shape[0] // 8, image.shape[1] // 8
image = image[: 8 * rows, : 8 * columns]
P = image.reshape(rows, 8, columns, 8).transpose(3, 1, 2, 0).reshape(64, -1) / 255
T = P

net = newff(minmax(P), [32, 64], ["tansig", "logsig"], "trainoss", "learngd", "mse")
net.trainParam.goal = 0.001
net.trainParam.epochs = 20000
net.trainParam.show = 500
[net, tr] = train(net, P, T)
Y = sim(net, P)

print(f"PSNR = {10 * np.log10(1 / mse(T - Y)):.4f}")
print(f"SNR = {10 * np.log10(sumsqr(T) / sumsqr(T - Y)):.4f}")

rebuilt = 255 * Y.reshape(8, 8, columns, rows).transpose(3, 1, 2, 0).reshape(image.shape)
figure = Figure(figsize=(12, 4), layout="tight")
left, middle, right = figure.subplots(1, 3)
for axes, picture, title in ((left, image, "Original"), (middle, rebuilt, "Reconstruction")):
    axes.imshow(picture, cmap="gray", vmin=0, vmax=255)
    axes.set(title=title, xticks=[], yticks=[])
right.semilogy(tr.epoch, tr.perf)
right.set(title="Training error", xlabel="Epoch", ylabel="MSE")
Path("figures").mkdir(exist_ok=True)
figure.savefig("figures/image_compression.png")
