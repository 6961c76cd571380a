"""A peer's side of a race: it trains until it reaches a link AUC, off the clock while it checks."""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch

from cahne.runtime import seconds
from link_split import TestPairs, read_test
from options import add_device_options, parse_peer_arguments

# A check follows each twentieth more steps, so the peer overshoots by no more than that.
STEPS_BETWEEN_CHECKS = 0.05


def parse_arguments(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Adds what race.py passes to every peer. The dataset is a folder that link_split wrote."""
    add_device_options(parser)
    parser.add_argument("--target", type=float, default=100, help="the AUC to reach, in percent")
    parser.add_argument("--seconds", type=float, default=60, help="of training, at most")
    return parse_peer_arguments(parser)


def pursue(
    arguments: argparse.Namespace,
    ids: list[str],
    step: Callable[[], object],
    score: Callable[[TestPairs], np.ndarray],
) -> None:
    """Prints one line of JSON about the best check. `score` gives each test pair a number."""
    began = time.perf_counter()
    device = torch.device(arguments.device)
    test = read_test(Path(arguments.dataset), ids)
    steps, training = 0, 0.0
    best = {"auc": -1.0, "steps": 0.0, "trainingSeconds": 0.0}

    def advance() -> None:
        nonlocal steps
        for _ in range(max(1, int(steps * STEPS_BETWEEN_CHECKS))):
            step()
            steps += 1

    while True:
        scores = score(test)
        if not np.isfinite(scores).all():
            raise SystemExit(f"training diverged by step {steps}")
        if (auc := test.auc(scores)) > best["auc"]:
            best = {"auc": auc, "steps": steps, "trainingSeconds": training}
        if auc >= arguments.target or training >= arguments.seconds:
            break
        training += seconds(advance, device)
    off_the_clock = time.perf_counter() - began - best["trainingSeconds"]
    print(json.dumps(best | {"offTheClockSeconds": off_the_clock}))
