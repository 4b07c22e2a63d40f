"""Train the network that reads a cell, and write it into the package.

    pip install torch onnx -e 'packages/sudoku-core[pictures]'
    python packages/sudoku-core/training/train_cells.py FONT_FOLDER

It needs Debian's `apt-get` and `dpkg`, with which it unpacks the fonts into the folder. Every cell
that it learns from is drawn here, from the seed.
"""

from __future__ import annotations

import argparse
from math import prod
from pathlib import Path

import cv2
import numpy as np
import torch
from cells import Painter
from glyphs import load_fonts
from networks import convolutions, export
from torch import nn
from torch.nn import functional

from sudoku_core.pictures.mesh import SIDE
from sudoku_core.pictures.network import CLASSES

LAYERS = ((16, 5, 2), (32, 3, 1), (48, 3, 2), (64, 3, 1), (80, 3, 2))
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
    inputs = LAYERS[-1][0] * (SIDE // prod(stride for *_, stride in LAYERS)) ** 2
    dense = [nn.Linear(inputs, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, CLASSES + FLAGS)]
    model = nn.Sequential(*convolutions(LAYERS), nn.Flatten(), *dense)
    return model.to(memory_format=torch.channels_last)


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


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the network that reads a cell.")
    parser.add_argument("fonts", type=Path, help="a folder to unpack the fonts into")
    patches, labels = drawn_cells(parser.parse_args().fonts.resolve())
    model = untrained()
    train(model, patches, labels)
    export(model, "cells", [0])


if __name__ == "__main__":
    torch.manual_seed(SEED)
    torch.set_num_threads(1)  # sums in another order would give other weights
    cv2.setNumThreads(1)
    main()
