"""Image compression with a network: blocks, quality in decibels, and a file of hidden codes."""

from nntoolbox.imaging.compression import compress, decompress
from nntoolbox.imaging.image_blocks import from_blocks, to_blocks
from nntoolbox.imaging.pictures import read_image
from nntoolbox.imaging.quality import psnr, snr

__all__ = ["compress", "decompress", "from_blocks", "psnr", "read_image", "snr", "to_blocks"]
