"""Times a method in Weft and in its peer, one process after another, and prints a table."""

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
from statistics import median

from dataset import locate
from options import add_launcher_option, add_run_options, positive

BENCH = Path(__file__).resolve().parent

# Huge pages, as Weft's launcher asks for, and a heap that keeps freed tensors for the next step.
MALLOC_TUNABLES = (
    "glibc.malloc.hugetlb=1:glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=1099511627776"
)
SLOWING_VARIABLES = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")

# What Weft prints of weave's choices, in the order that the peer's --choice takes them.
CHOICES = ("rounds", "unit words", "links alike", "link share", "popularity", "popularity offset")

# gensim's part of rle is its word vectors.
GENSIM_OPTIONS = {"deepwalk": ["deepwalk"], "rle": ["word2vec", "--dim", "160", "--window", "15"]}

GENSIM_LEGEND = "The speed-up sets Weft's whole process against gensim's training alone."
CAHNE_LEGEND = (
    "Edges/s is directed edges per step over the median step time. PyTorch starts from random "
    "vectors, and its direct form stops after a time limit, long before it has trained as much."
)
CLOSED_LEGEND = "Fit alone leaves out start-up, reading, tokenising and saving."
WEAVE_LEGEND = "Each side tunes itself; both then fit with Weft's choices."


@dataclass(frozen=True)
class Run:
    program: str
    report: dict[str, str]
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


def run_weft(inputs: list[str], arguments: argparse.Namespace) -> Run:
    command = [str(arguments.weft), "train", "--method", arguments.method, *inputs]
    output, seconds, peak = measure(command + shared_settings(arguments), dict(os.environ))
    return Run("Weft", dict(line.split("\t") for line in output.splitlines()), seconds, peak)


def shared_settings(arguments: argparse.Namespace) -> list[str]:
    passes = str(arguments.passes)
    particular = {
        "cahne-a": ["--steps", str(arguments.steps)],
        "deepwalk": ["--walks", passes],
        "rle": ["--passes", passes],
    }
    return [
        *particular.get(arguments.method, []),
        "--device",
        arguments.device,
        "--threads",
        str(arguments.threads),
    ]


def run_peer(program: str, script: str, options: list[str], threads: int) -> Run:
    environment = {k: v for k, v in os.environ.items() if k not in SLOWING_VARIABLES}
    environment |= {"GLIBC_TUNABLES": MALLOC_TUNABLES}
    environment |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), str(threads))
    output, seconds, peak = measure([sys.executable, str(BENCH / script), *options], environment)
    report = json.loads(output.splitlines()[-1], parse_int=str, parse_float=str)
    return Run(program, report, seconds, peak)


def run_each(dataset: Path, inputs: list[str], arguments: argparse.Namespace) -> list[Run]:
    method, threads = arguments.method, arguments.threads
    with tempfile.TemporaryDirectory() as scratch:
        weft = run_weft([*inputs, "--out", f"{scratch}/weft"], arguments)
        options = [str(dataset), "--vocabulary", weft.report["words"]]
        out = ["--out", f"{scratch}/peer"]
        if method in GENSIM_OPTIONS:
            options = [*GENSIM_OPTIONS[method], str(dataset), "--threads", str(threads)]
            options += ["--passes", str(arguments.passes)]
            options += ["--vocabulary", weft.report["words"]] if method == "rle" else []
            return [weft, run_peer("gensim", "gensim_peer.py", options, threads)]
        if method != "cahne-a":
            torch = arguments.torch or arguments.device == "cuda"
            options += ["--device", arguments.device, *(["--torch"] if torch else [])]
            if method == "weave":
                options += ["--choice", ",".join(weft.report[name] for name in CHOICES)]
            program = "PyTorch" if torch else "NumPy"
            return [weft, run_peer(program, "closed_peer.py", [method, *options, *out], threads)]
        options += ["--start", "random", *shared_settings(arguments)]
        runs = [weft, run_peer("PyTorch, fast", "peer.py", ["fast", *options, *out], threads)]
    if arguments.direct:
        options += ["--seconds", str(arguments.direct)]
        runs.append(run_peer("PyTorch, direct", "peer.py", ["direct", *options], threads))
    return runs


def table_row(method: str, runs: tuple[Run, ...], wefts: tuple[Run, ...]) -> dict[str, str]:
    """One program's runs, as cells by their headings."""

    def reported(name: str, among: tuple[Run, ...]) -> float:
        return median(float(run.report[name]) for run in among)

    first, is_weft = runs[0], runs is wefts
    seconds = median(run.seconds for run in runs)
    row = {"Program": first.program, "Words": f"{int(first.report['words']):,}"}
    if method == "cahne-a":
        rate = reported("edges/s" if is_weft else "edgesPerSecond", runs)
        row["Edges/s"] = f"{rate:,.0f}"
        ratio = reported("edges/s", wefts) / rate
    else:
        if method == "weave":
            row["Rounds chosen"] = first.report["rounds"]
        row["Fit alone, s"] = "" if is_weft else f"{reported('fitSeconds', runs):.2f}"
        fit_alone = method in GENSIM_OPTIONS and not is_weft
        ratio = reported("fitSeconds", runs) if fit_alone else seconds
        ratio /= median(run.seconds for run in wefts)
    return row | {
        "Weft's speed-up": "" if is_weft else f"{ratio:,.2f}x",
        "Seconds": f"{seconds:.2f}",
        "Memory, MB": f"{max(run.peak_bytes for run in runs) / 1e6:,.0f}",
    }


def print_table(rows: list[dict[str, str]]) -> None:
    rule = ["---", "---", *["--:"] * (len(rows[0]) - 2)]
    for cells in (list(rows[0]), rule, *(row.values() for row in rows)):
        print(f"| {' | '.join(cells)} |")


def legend(arguments: argparse.Namespace) -> str:
    particular = {
        "cahne-a": f"{arguments.steps} steps. {CAHNE_LEGEND}",
        "weave": f"{CLOSED_LEGEND} {WEAVE_LEGEND}",
        "tadw": CLOSED_LEGEND,
        **dict.fromkeys(GENSIM_OPTIONS, f"{arguments.passes} passes. {GENSIM_LEGEND}"),
    }
    return (
        f"{arguments.method}, {arguments.device}, {arguments.threads} threads, median of "
        f"{arguments.runs}. Seconds and memory (peak, on the host) cover the whole process. "
        f"{particular[arguments.method]}"
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "datasets", nargs="+", type=Path, help="folders with edges.tsv[.gz] and docs.tsv[.gz]"
    )
    parser.add_argument(
        "--method", choices=["weave", "tadw", "cahne-a", *GENSIM_OPTIONS], default="weave"
    )
    parser.add_argument(
        "--passes", type=positive, default=10, help="deepwalk's walks, or word2vec's passes in rle"
    )
    parser.add_argument("--runs", type=positive, default=1, help="of each program, in turn")
    add_run_options(parser)
    parser.add_argument(
        "--torch", action="store_true", help="weave's and tadw's peers use PyTorch on the CPU too"
    )
    parser.add_argument(
        "--direct", type=float, metavar="SECONDS", help="also train the direct peer, for this long"
    )
    add_launcher_option(parser)
    arguments = parser.parse_args()
    if arguments.direct and arguments.method != "cahne-a":
        parser.error("--direct needs --method cahne-a")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    roles = ["edges"] if arguments.method == "deepwalk" else ["edges", "docs"]
    inputs = {
        dataset: [f"--{role}={locate(dataset, f'{role}.tsv')}" for role in roles]
        for dataset in arguments.datasets
    }
    rows: list[dict[str, str]] = []
    try:
        for dataset, files in inputs.items():
            turns = [run_each(dataset, files, arguments) for _ in range(arguments.runs)]
            programs = list(zip(*turns, strict=True))
            name = {"Dataset": dataset.resolve().name}
            rows += [name | table_row(arguments.method, runs, programs[0]) for runs in programs]
    finally:
        # A late failure must not cost the rows that were already measured.
        if rows:
            print_table(rows)
    print(f"\n{legend(arguments)}")


if __name__ == "__main__":
    main()
