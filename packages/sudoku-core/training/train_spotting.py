"""Train the network that spots a screen's digits, and write it into the package.

    pip install torch onnx -e 'packages/sudoku-core[pictures]'
    python packages/sudoku-core/training/train_spotting.py FONT_FOLDER

It needs `apt-get`, `dpkg` and `npm`, with which it unpacks the fonts into the folder. Every screen
that it learns from is drawn here, from the seed.
"""

from __future__ import annotations

import argparse
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from networks import convolutions, export
from screens import PART, Digit, Screen, font_families
from torch import nn
from torch.nn import functional
from torch.optim.swa_utils import update_bn
from torch.utils.data import DataLoader

from sudoku_core.pictures.spotting import HEIGHT, NOTHING, STRIDE, contrasts

LAYERS = ((16, 5, 2), (32, 3, 1), (48, 3, 2), (48, 3, 1), (48, 3, 1), (64, 3, 1), (64, 1, 1))
SEED = 1
STEPS = 55_000
BATCH, NEW = 12, 6  # the parts of a step, and how many of them are new
SURE_HEIGHTS, MAYBE_HEIGHTS = (7.5, 21), (3.5, 30)  # pixels
SURE_REACH, MAYBE_REACH = 2.5, 5.5  # pixels from a place to a digit's middle
_PLACES = np.arange(0, PART, STRIDE) + 0.5


def targets(digits: list[Digit]) -> np.ndarray:
    """Return for each place its digit, how sure that is, the way to it, and its height.

    Sureness is 2 if the network must name the digit, 1 if it may also say nothing, and 0 where a
    digit is cut by the edge.
    """
    found = np.zeros((5, len(_PLACES), len(_PLACES)), np.float16)
    found[0], found[1] = NOTHING, 2
    for reach, heights in ((MAYBE_REACH, MAYBE_HEIGHTS), (SURE_REACH, SURE_HEIGHTS)):
        for x, y, height, value in (own for own in digits if heights[0] < own.height < heights[1]):
            cols, rows = (np.flatnonzero(abs(_PLACES - at) < reach) for at in (x, y))
            is_whole = min(x, PART - x) > 0.4 * height and min(y, PART - y) > 0.5 * height
            near = found[:, rows[:, None], cols]
            near[0], near[1] = value, is_whole * (1 + (reach == SURE_REACH))
            near[2], near[3] = (x - _PLACES[cols]) / STRIDE, (y - _PLACES[rows, None]) / STRIDE
            near[4] = np.log2(height / HEIGHT)
            found[:, rows[:, None], cols] = near
    return found


def drawn_parts(families: list[list[Path]], seeds: list[int]) -> list[tuple[np.ndarray, ...]]:
    parts = (Screen(families, seed).captured() for seed in seeds)
    return [(grey, targets(digits)) for grey, digits in parts]


def loss_of(scores: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    kinds, sureness = wanted[:, :1].long(), wanted[:, 1]
    chances = functional.log_softmax(scores[:, : NOTHING + 1], 1)
    named = chances.gather(1, kinds)[:, 0]
    right = torch.where(sureness == 2, named, torch.logaddexp(named, chances[:, NOTHING]))
    errors = functional.smooth_l1_loss(
        scores[:, NOTHING + 1 :], wanted[:, 2:], reduction="none", beta=0.1
    )
    is_digit = kinds[:, 0] != NOTHING
    weight = is_digit * torch.where(sureness == 2, 1.0, 0.15)
    errors = (errors[:, 0] + errors[:, 1]) / 4 + errors[:, 2]
    return ((weight * errors - right) * (sureness > 0)).sum() / len(scores)


def untrained() -> nn.Sequential:
    layers, last = convolutions(LAYERS), nn.Conv2d(LAYERS[-1][0], NOTHING + 4, 1)
    last.bias.data[NOTHING] = 5
    return nn.Sequential(*layers, last).to(memory_format=torch.channels_last)


def train(model: nn.Sequential, fonts: Path) -> None:
    families, parts = font_families(fonts), []
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, STEPS, pct_start=0.05)
    rng, losses = np.random.default_rng(SEED), []
    drawn = DataLoader(
        range(NEW * STEPS), NEW, num_workers=1, collate_fn=partial(drawn_parts, families)
    )
    for step, new in enumerate(drawn, 1):
        parts += new
        batch = new + [parts[at] for at in rng.integers(len(parts) // 2, len(parts), BATCH - NEW)]
        seen = np.array([contrasts(grey) * rng.choice((-1, 1)) for grey, _ in batch], np.float32)
        wanted = torch.from_numpy(np.array([own for _, own in batch], np.float32))
        loss = loss_of(model(torch.from_numpy(seen[:, None])), wanted)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 500 == 0:
            print(f"step {step}: the loss is {np.mean(losses[-500:]):.2f}", flush=True)
    # A batch of twelve is too small to leave the norms their true means.
    greys = np.array([contrasts(grey)[None] for grey, _ in parts[:5000]])
    update_bn(torch.from_numpy(greys).split(50), model)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the network that spots a screen's digits.")
    parser.add_argument("fonts", type=Path, help="a folder to unpack the fonts into")
    model = untrained()
    train(model, parser.parse_args().fonts.resolve())
    export(model, "spotting", [2, 3])


if __name__ == "__main__":
    torch.manual_seed(SEED)
    torch.set_num_threads(1)  # sums in another order would give other weights
    cv2.setNumThreads(1)
    main()
