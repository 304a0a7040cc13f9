"""MATLAB stores a char matrix down its columns, so the two halves of an emoji lie apart."""

import struct

import numpy as np
import pytest

from nntoolbox import load
from nntoolbox.errors import NNToolboxWarning
from nntoolbox.matfile import reading


def element(kind, data):
    return struct.pack("<II", kind, len(data)) + data + bytes(-len(data) % 8)


@pytest.fixture
def path(tmp_path):
    units = np.array([np.frombuffer(row.encode("utf-16-le"), "<u2") for row in ("😀a", "bcd")])
    parts = [(6, struct.pack("<II", 4, 0)), (5, struct.pack("<ii", 2, 3)), (1, b"x"), (17, units.tobytes("F"))]
    matrix = element(14, b"".join(element(*part) for part in parts))
    (tmp_path / "chars.mat").write_bytes(b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM" + matrix)
    return tmp_path / "chars.mat"


def test_an_emoji_is_whole(path):
    pytest.importorskip("matio")
    assert ["".join(row) for row in load(path).x] == ["😀a ", "bcd"]


def test_without_matio_the_loss_is_said(path, monkeypatch):
    monkeypatch.setattr(reading, "has_matio", lambda: False)
    monkeypatch.setattr(reading, "_with_matio", None)
    with pytest.warns(NNToolboxWarning, match="x in chars.mat.*emoji need mat-io"):
        load(path)
