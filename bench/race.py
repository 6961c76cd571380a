"""Times Weft and a PyTorch peer to the same link AUC, one process after another."""

import argparse
import os
import shlex
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

import numpy as np

from compare import measure, print_table, run_peer
from dataset import locate
from link_split import read_lines, read_test, write_split
from options import add_device_options, add_launcher_option, positive

PEERS = {"cane": "cane_peer.py", "idne": "idne_peer.py"}


@dataclass(frozen=True)
class Heat:
    """Both programs on one split."""

    weft_auc: float
    weft_seconds: float
    peer_auc: float
    peer_seconds: float
    peer_training_seconds: float
    reached: bool


def run_heat(dataset: Path, seed: int, arguments: argparse.Namespace) -> Heat:
    shared = [f"--seed={seed}", f"--device={arguments.device}", f"--threads={arguments.threads}"]
    with tempfile.TemporaryDirectory() as scratch:
        split, model = Path(scratch, "split"), Path(scratch, "model")
        write_split(dataset, arguments.train_share, seed, split)
        command = [str(arguments.weft), "train", f"--method={arguments.method}", f"--out={model}"]
        command += [f"--{role}={locate(split, f'{role}.tsv')}" for role in ("edges", "docs")]
        command += [*shared, *arguments.weft_options]
        output, seconds, _ = measure(command, dict(os.environ))
        test = read_test(split, read_lines(model / "ids.txt"))
        auc = test.auc(test.cosines(np.load(model / "vectors.npy")))

        target = auc - arguments.margin
        words = dict(line.split("\t") for line in output.splitlines())["words"]
        options = [str(split), f"--vocabulary={words}", f"--target={target}"]
        options += [f"--seconds={arguments.seconds}", *shared, *arguments.peer_options]
        peer = run_peer("PyTorch", PEERS[arguments.method], options, arguments.threads)
    report = {name: float(value) for name, value in peer.report.items()}
    return Heat(
        weft_auc=auc,
        weft_seconds=seconds,
        peer_auc=report["auc"],
        peer_seconds=peer.seconds - report["offTheClockSeconds"],
        peer_training_seconds=report["trainingSeconds"],
        reached=report["auc"] >= target,
    )


def table_row(dataset: Path, heats: list[Heat]) -> dict[str, str]:
    reached = sum(heat.reached for heat in heats)
    ratio = median(heat.peer_seconds / heat.weft_seconds for heat in heats)
    return {
        "Dataset": dataset.resolve().name,
        "PyTorch caught up": f"{reached} of {len(heats)}",
        "Weft's AUC": f"{mean(heat.weft_auc for heat in heats):.2f}",
        "PyTorch's AUC": f"{mean(heat.peer_auc for heat in heats):.2f}",
        "Weft, s": f"{median(heat.weft_seconds for heat in heats):.2f}",
        "PyTorch, s": f"{median(heat.peer_seconds for heat in heats):.2f}",
        "of which steps, s": f"{median(heat.peer_training_seconds for heat in heats):.2f}",
        "Weft's speed-up": f"{'' if reached == len(heats) else 'at least '}{ratio:,.2f}x",
    }


def legend(arguments: argparse.Namespace) -> str:
    return (
        f"{arguments.method}, {arguments.device}, {arguments.threads} threads, "
        f"{arguments.train_share:.0%} of the links known, seeds 1 to {arguments.runs}: mean AUC "
        "and median seconds of the whole process. Weft stops by itself. PyTorch is told when it "
        f"is within {arguments.margin} of Weft's AUC on the test links, and those checks are off "
        f"its clock. Where it did not get there in {arguments.seconds:g} s of steps, its time is "
        "that to its best AUC, which Weft's run passed."
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument(
        "datasets", nargs="+", type=Path, help="folders with edges.tsv[.gz] and docs.tsv[.gz]"
    )
    parser.add_argument("--method", choices=list(PEERS), required=True)
    parser.add_argument("--train-share", type=float, default=0.55, help="of the links")
    parser.add_argument("--margin", type=float, default=0.2, help="AUC that the peer may lack")
    parser.add_argument("--seconds", type=float, default=60, help="of the peer's steps, at most")
    parser.add_argument("--runs", type=positive, default=1, help="each on a split of its own")
    for side in ("weft", "peer"):
        parser.add_argument(
            f"--{side}-options", type=shlex.split, default=[], help="more, as one argument"
        )
    add_device_options(parser)
    add_launcher_option(parser)
    arguments = parser.parse_args()
    if not 0 < arguments.train_share < 1:
        parser.error("--train-share must lie between 0 and 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    rows = []
    try:
        for dataset in arguments.datasets:
            heats = [run_heat(dataset, seed + 1, arguments) for seed in range(arguments.runs)]
            rows.append(table_row(dataset, heats))
    finally:
        if rows:
            print_table(rows)
    print(f"\n{legend(arguments)}")


if __name__ == "__main__":
    main()
