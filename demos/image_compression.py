"""Image compression with a BP network, after Li, Yu and Hou (README.md cites the paper).

    python demos/image_compression.py [image]

Each 8x8 block of the image, in grey, passes through 32 hidden neurons and is rebuilt from them.
"""

import sys
from pathlib import Path

from matplotlib.figure import Figure

from nntoolbox import *
from nntoolbox.imaging import from_blocks, psnr, read_image, snr, to_blocks

path = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent / "data" / "camera.png"
image = read_image(path, grey=True)
P = to_blocks(image, 8) / (255 if image.dtype == "uint8" else image.max())
T = P

net = newff(minmax(P), [32, 64], ["tansig", "logsig"], "trainoss", "learngd", "mse")
net.trainParam.goal = 0.001
net.trainParam.epochs = 20000
net.trainParam.show = 500
[net, tr] = train(net, P, T)
Y = sim(net, P)

print(f"PSNR = {psnr(T, Y):.4f}")
print(f"SNR = {snr(T, Y):.4f}")

figure = Figure(figsize=(12, 4), layout="tight")
left, middle, right = figure.subplots(1, 3)
for axes, blocks, title in ((left, T, "Original"), (middle, Y, f"Rebuilt: PSNR {psnr(T, Y):.2f} dB")):
    axes.imshow(from_blocks(blocks, image.shape), cmap="gray", vmin=0, vmax=1)
    axes.set(title=title, xticks=[], yticks=[])
right.semilogy(tr.epoch, tr.perf)
right.set(title="Training error", xlabel="Epoch", ylabel="MSE")
picture = Path("figures/image_compression.png").resolve()
picture.parent.mkdir(exist_ok=True)
figure.savefig(picture)
print(f"The picture is in {picture}")
