"""Times cahne-a in Weft and in PyTorch, one process after another, and prints a Markdown table."""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from dataset import locate
from options import add_run_options

BENCH = Path(__file__).resolve().parent

# Huge pages, as Weft's launcher asks for, and a heap that keeps freed tensors for the next step.
MALLOC_TUNABLES = (
    "glibc.malloc.hugetlb=1:glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=1099511627776"
)
SLOWING_VARIABLES = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")

LEGEND = (
    "Edges/s is directed edges per step over the median step time. Seconds and memory (peak, on "
    "the host) cover the whole process; PyTorch starts from random vectors, and its direct "
    "form stops after a time limit, long before it has trained as much."
)


@dataclass(frozen=True)
class Run:
    program: str
    edges_per_second: float
    words: int
    seconds: float
    peak_bytes: int


def measure(command: list[str], environment: dict[str, str]) -> tuple[str, float, int]:
    """Returns a command's output, its seconds and its peak resident bytes."""
    print(shlex.join(command), file=sys.stderr)
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise SystemExit(f"exit status {process.returncode}: {shlex.join(command)}")
        output.seek(0)
        return output.read(), seconds, usage.ru_maxrss * 1024


def run_weft(launcher: Path, inputs: list[str], settings: list[str], out: Path) -> Run:
    command = [str(launcher), "train", "--method", "cahne-a", *inputs, *settings, "--out", str(out)]
    output, seconds, peak = measure(command, dict(os.environ))
    results = dict(line.split("\t") for line in output.splitlines())
    return Run("Weft", float(results["edges/s"]), int(results["words"]), seconds, peak)


def run_peer(way: str, dataset: Path, settings: list[str], threads: int) -> Run:
    environment = {k: v for k, v in os.environ.items() if k not in SLOWING_VARIABLES}
    environment |= {"GLIBC_TUNABLES": MALLOC_TUNABLES, "OMP_NUM_THREADS": str(threads)}
    command = [sys.executable, str(BENCH / "peer.py"), way, str(dataset), "--start", "random"]
    output, seconds, peak = measure(command + settings, environment)
    report = json.loads(output.splitlines()[-1])
    return Run(f"PyTorch, {way}", report["edgesPerSecond"], report["words"], seconds, peak)


def compare(dataset: Path, inputs: list[str], arguments: argparse.Namespace) -> list[Run]:
    threads = arguments.threads
    settings = ["--steps", str(arguments.steps), "--device", arguments.device]
    settings += ["--threads", str(threads)]
    with tempfile.TemporaryDirectory() as scratch:
        weft = run_weft(arguments.weft.resolve(), inputs, settings, Path(scratch, "weft"))
        settings += ["--vocabulary", str(weft.words)]
        runs = [weft, run_peer("fast", dataset, [*settings, "--out", f"{scratch}/fast"], threads)]
    if arguments.direct:
        limit = ["--seconds", str(arguments.direct)]
        runs.append(run_peer("direct", dataset, settings + limit, threads))
    return runs


def table_row(dataset: Path, run: Run, weft: Run) -> str:
    ratio = "" if run is weft else f"{weft.edges_per_second / run.edges_per_second:,.2f}x"
    return (
        f"| {dataset.resolve().name} | {run.program} | {run.words:,} | {run.edges_per_second:,.0f} "
        f"| {ratio} | {run.seconds:.1f} | {run.peak_bytes / 1e6:,.0f} |"
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "datasets", nargs="+", type=Path, help="folders with edges.tsv[.gz] and docs.tsv[.gz]"
    )
    add_run_options(parser)
    parser.add_argument(
        "--direct", type=float, metavar="SECONDS", help="also train the direct peer, for this long"
    )
    parser.add_argument("--weft", type=Path, default=BENCH.parent / "scripts/weft", help="launcher")
    arguments = parser.parse_args()
    if not os.access(arguments.weft, os.X_OK):
        parser.error(f"{arguments.weft} is not an executable file")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    inputs = {
        dataset: [
            "--edges",
            str(locate(dataset, "edges.tsv")),
            "--docs",
            str(locate(dataset, "docs.tsv")),
        ]
        for dataset in arguments.datasets
    }
    lines = [
        "| Dataset | Program | Words | Edges/s | Weft's speed-up | Seconds | Memory, MB |",
        "|---|---|--:|--:|--:|--:|--:|",
    ]
    try:
        for dataset, files in inputs.items():
            runs = compare(dataset, files, arguments)
            lines += [table_row(dataset, run, runs[0]) for run in runs]
    finally:
        # A late failure must not cost the rows that were already measured.
        print("\n".join(lines))
    print(f"\n{arguments.device}, {arguments.threads} threads, {arguments.steps} steps. {LEGEND}")


if __name__ == "__main__":
    main()
