"""Train the network that reads a cell, and write its weights into the package.

    pip install torch -e 'packages/sudoku-core[pictures]'
    python packages/sudoku-core/training/train.py FONT_FOLDER

It needs Debian's `apt-get` and `dpkg`, with which it unpacks the fonts into the folder. Every cell
that it learns from is drawn here, from the seed.
"""

from __future__ import annotations

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from cells import Painter
from glyphs import load_fonts
from torch import nn
from torch.nn import functional

from sudoku_core.pictures import network
from sudoku_core.pictures.mesh import SIDE
from sudoku_core.pictures.network import CLASSES, CONVOLUTIONS

HIDDEN = 128  # the first dense layer's width
FLAGS = 2  # scores after the classes: handwritten, and decorated
SEED = 1
CELLS = 480_000
HELD_BACK = 5_000
EPOCHS = 5
BATCH = 128
LEVELS = 80  # a cell is kept in bytes, at this many to the strength of a digit


def drawn_cells(fonts: Path) -> tuple[torch.Tensor, torch.Tensor]:
    painter = Painter(load_fonts(fonts), SEED)
    patches, labels = np.empty((CELLS, 1, SIDE, SIDE), np.int8), np.empty((CELLS, 3), np.int64)
    for number in range(CELLS):
        patch, *labels[number] = painter.sample()
        patches[number] = (patch * LEVELS).round()
    return torch.from_numpy(patches), torch.from_numpy(labels)


def untrained() -> nn.Sequential:
    layers: list[nn.Module] = []
    channels, side = 1, SIDE
    for wider, kernel, stride in CONVOLUTIONS:
        convolution = nn.Conv2d(channels, wider, kernel, stride, kernel // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(wider), nn.ReLU()]
        channels, side = wider, side // stride
    dense = [nn.Linear(channels * side**2, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, CLASSES + FLAGS)]
    return nn.Sequential(*layers, nn.Flatten(), *dense).to(memory_format=torch.channels_last)


def train(model: nn.Sequential, patches: torch.Tensor, labels: torch.Tensor) -> None:
    batches = (CELLS - HELD_BACK) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=EPOCHS * batches)
    for epoch in range(1, EPOCHS + 1):
        model.train()
        for chosen in torch.randperm(batches * BATCH).view(batches, BATCH) + HELD_BACK:
            with torch.autocast("cpu", torch.bfloat16):
                scores = model(patches[chosen] / LEVELS).float()
            kinds, flags = labels[chosen, 0], labels[chosen, 1:].float()
            loss = functional.cross_entropy(scores[:, :CLASSES], kinds)
            loss += 0.5 * functional.binary_cross_entropy_with_logits(scores[:, CLASSES:], flags)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            scores = model.eval()(patches[:HELD_BACK] / LEVELS)
        right = (scores[:, :CLASSES].argmax(1) == labels[:HELD_BACK, 0]).float().mean()
        print(f"epoch {epoch}: {right:.2%} of the cells held back are read rightly", flush=True)


def export(model: nn.Sequential, path: Path) -> None:
    """Write matrices for NumPy, which keeps the channels last. Each norm joins its layer."""
    layers = []
    for at in range(len(CONVOLUTIONS)):
        joined = nn.utils.fuse_conv_bn_eval(model[3 * at], model[3 * at + 1])
        layers.append((joined.weight.permute(2, 3, 1, 0).flatten(0, 2), joined.bias))
    hidden, last = model[-3], model[-1]
    by_channel = hidden.weight.view(HIDDEN, CONVOLUTIONS[-1][0], -1)
    layers += [(by_channel.permute(2, 1, 0).flatten(0, 1), hidden.bias), (last.weight.T, last.bias)]
    arrays = {
        f"{name}{number}": values.detach().contiguous().numpy().astype(np.float16)
        for number, layer in enumerate(layers)
        for name, values in zip(("weights", "bias"), layer, strict=True)
    }
    np.savez_compressed(path, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the network that reads a cell.")
    parser.add_argument("fonts", type=Path, help="a folder to unpack the fonts into")
    patches, labels = drawn_cells(parser.parse_args().fonts.resolve())
    model = untrained()
    train(model, patches, labels)
    export(model, Path(network.__file__).with_name("digits.npz"))


if __name__ == "__main__":
    torch.manual_seed(SEED)
    torch.set_num_threads(1)  # sums in another order would give other weights
    cv2.setNumThreads(1)
    main()
