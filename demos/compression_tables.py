"""Which trainer, and how many hidden neurons, for image compression? After Li, Yu and Hou.

The image, the 16 neurons and the goal of the first table, and the sizes of the second, are our choices.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
import numpy as np
from tabulate import tabulate

from nntoolbox import *
from nntoolbox.imaging import compress, psnr, read_image, snr, to_blocks

image = read_image(Path(__file__).parent / "data" / "camera.png")
P = to_blocks(image, 8) / 255


def trained(hidden, trainFcn, goal, initFcn="initnw"):
    net = newff(minmax(P), [hidden, 64], ["tansig", "logsig"], trainFcn)
    net.layers[1].initFcn = net.layers[2].initFcn = initFcn
    net.trainParam = {"epochs": 1000, "goal": goal, "show": np.nan}
    rng(0)
    return train(init(net), P, P, nargout=2)


trainers = ["traingd", "traingdx", "trainrp", "traincgf", "traincgp", "traincgb", "trainscg", "trainoss"]
rows = []
for trainFcn in [*trainers, "trainbfg", "trainlm"]:
    [net, tr] = trained(16, trainFcn, 0.003)
    rows.append([trainFcn, tr.num_epochs, tr.time[-1], tr.perf[-1], tr.stop])
print("To an MSE of 0.003 with 16 hidden neurons, in at most 1000 epochs")
print(tabulate(rows, ["trainFcn", "epochs", "seconds", "MSE", "stop"], floatfmt=".3g"))

nominal, real = [], []
with TemporaryDirectory() as folder:
    for hidden in [2, 4, 8, 16, 32]:
        # With few hidden neurons, MATLAB's initnw saturates the 64 outputs, so the table also tries small weights.
        [usual, tr] = trained(hidden, "traincgp", 0)
        [net, tr] = trained(hidden, "traincgp", 0, "initsmall")
        Y = sim(net, P)
        nominal.append([hidden, 64 / hidden, mse(P - Y), snr(P, Y), psnr(P, Y), psnr(P, sim(usual, P))])
        paper = compress(image, f"{folder}/paper.mat", net=net)
        ours = compress(image, f"{folder}/ours.mat", hidden)
        real.append([hidden, paper.bytes, paper.psnr, ours.bytes, ours.psnr, ours.jpeg_bytes, ours.jpeg_psnr])
print("\nAfter 1000 epochs of traincgp from initsmall")
print(tabulate(nominal, ["hidden", "nominal ratio", "MSE", "SNR", "PSNR", "PSNR from initnw"], floatfmt=".4g"))
print(f"\nAs files, decoder included (the image has {image.size} bytes)")
headers = ["hidden", "that net:\nbytes", "\nPSNR", "compress's own:\nbytes", "\nPSNR", "JPEG:\nbytes", "\nPSNR"]
print(tabulate(real, headers, floatfmt=".4g"))

real = np.array(real)
plt.plot(real[:, 1], real[:, 2], "o-", real[:, 3], real[:, 4], "s-", real[:, 5], real[:, 6], "^-")
plt.legend(["traincgp from small random weights", "compress, from principal components", "JPEG"])
plt.xlabel("File size (bytes)")
plt.ylabel("PSNR (dB)")
Path("figures").mkdir(exist_ok=True)
plt.savefig("figures/compression_tables.png")
