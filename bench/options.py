"""The options that the harness and the peers share."""

import argparse
import os
from pathlib import Path


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def launcher(text: str) -> Path:
    if not os.access(text, os.X_OK):
        raise argparse.ArgumentTypeError(f"{text} is not an executable file")
    return Path(text).resolve()


def add_launcher_option(parser: argparse.ArgumentParser) -> None:
    default = Path(__file__).resolve().parents[1] / "scripts/weft"
    parser.add_argument("--weft", type=launcher, default=str(default), help="launcher")


def add_device_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--threads", type=positive, default=len(os.sched_getaffinity(0)))


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add_device_options(parser)
    parser.add_argument("--steps", type=positive, default=40, help="default: %(default)s")


def parse_peer_arguments(parser: argparse.ArgumentParser) -> argparse.Namespace:
    parser.add_argument("dataset", type=Path, help="folder with edges.tsv[.gz] and docs.tsv[.gz]")
    parser.add_argument("--vocabulary", type=positive, help="keep this many most frequent words")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="new folder for vectors.npy and ids.txt")
    arguments = parser.parse_args()
    if arguments.out and arguments.out.exists():
        parser.error(f"{arguments.out} already exists")
    return arguments
