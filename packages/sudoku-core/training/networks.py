"""What the two networks share: their layers, and the file that OpenCV runs."""

from __future__ import annotations

from pathlib import Path

import torch
from torch import nn

from sudoku_core import pictures


def convolutions(sizes: tuple[tuple[int, int, int], ...]) -> list[nn.Module]:
    """Return the layers for a grey picture. A size is the channels, kernel side and stride."""
    layers: list[nn.Module] = []
    channels = 1
    for wider, kernel, stride in sizes:
        convolution = nn.Conv2d(channels, wider, kernel, stride, kernel // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(wider), nn.ReLU(inplace=True)]
        channels = wider
    return layers


def export(model: nn.Module, name: str, free_axes: list[int]) -> None:
    """Write a network into the package. Its input may have any length along the free axes."""
    path, example = Path(pictures.__file__).with_name(f"{name}.onnx"), torch.zeros(1, 1, 32, 32)
    ends = {"input_names": ["in"], "output_names": ["out"]}
    axes = {end: {axis: f"{end}{axis}" for axis in free_axes} for end in ("in", "out")}
    torch.onnx.export(
        model.eval(), (example,), path, dynamic_axes=axes, opset_version=13, dynamo=False, **ends
    )
