"""Grows a dataset by a tenth of its nodes, and compares a warm start with a cold one."""

import argparse
import resource
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from dataset import locate, read_columns
from link_split import read_lines, read_test, write_split
from options import add_launcher_option, positive

NEW_SHARE = 0.1
TRAIN_SHARE = 0.9
MOST_LABELLED = 5000


def write_day(whole: Path, absent: set[str], folder: Path) -> Path:
    folder.mkdir()
    for name in ("docs.tsv", "edges.tsv"):
        rows = zip(*read_columns(locate(whole, name)), strict=True)
        kept = (f"{a}\t{b}\n" for a, b in rows if a not in absent and b not in absent)
        (folder / name).write_text("".join(kept), encoding="utf-8")
    return folder


def train(command: list[str], day: Path, out: Path, old: Path | None = None) -> float:
    """Returns the CPU seconds."""
    files = ["--edges", day / "edges.tsv", "--docs", day / "docs.tsv", "--out", out]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    warm = ["--warm-start", old] if old else []
    subprocess.run([*command, *map(str, files + warm)], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def unit_rows(model: Path, ids: list[str]) -> np.ndarray:
    rows = {node: row for row, node in enumerate(read_lines(model / "ids.txt"))}
    vectors = np.load(model / "vectors.npy")[[rows[node] for node in ids]]
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)


def compare(models: dict[str, Path], whole: Path, labels: dict[str, str]) -> dict[str, str]:
    """The classifier learns from the old vectors of half the shared nodes, and labels the rest."""
    shared = read_lines(models["old"] / "ids.txt")
    labelled = [
        str(node) for node in np.random.default_rng(1).permutation(shared) if node in labels
    ]
    taught, asked = labelled[::2][:MOST_LABELLED], labelled[1::2]
    classifier = LogisticRegression(C=10, max_iter=300)
    classifier.fit(unit_rows(models["old"], taught), [labels[node] for node in taught])
    old = unit_rows(models["old"], shared)
    lines = {}
    for name, model in models.items():
        cosine = (unit_rows(model, shared) * old).sum(axis=1)[old.any(axis=1)].mean()
        accuracy = classifier.score(unit_rows(model, asked), [labels[node] for node in asked])
        lines[name] = f"{cosine:.3f}\t{100 * accuracy:.1f}\t"
        if name != "old":
            test = read_test(whole, read_lines(model / "ids.txt"))
            vectors = np.load(model / "vectors.npy")
            lines[name] += f"{test.auc((vectors[test.left] * vectors[test.right]).sum(1)):.1f}"
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path, help="folder with edges, docs and labels")
    parser.add_argument("methods", nargs="+")
    parser.add_argument("--days", type=positive, default=1, help="warm starts to grow over")
    add_launcher_option(parser)
    arguments = parser.parse_args()
    labels = dict(zip(*read_columns(locate(arguments.dataset, "labels.tsv")), strict=True))
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        whole = work / "whole"
        write_split(arguments.dataset, TRAIN_SHARE, 1, whole)
        ids = np.random.default_rng(1).permutation(read_columns(locate(whole, "docs.tsv"))[0])
        absent = np.linspace(NEW_SHARE * len(ids), 0, arguments.days + 1).astype(int)
        days = [write_day(whole, set(ids[:n]), work / f"day{i}") for i, n in enumerate(absent)]
        print("method\tstart\tcosine\told classifier\tlink AUC\tCPU seconds")
        for method in arguments.methods:
            command = [str(arguments.weft), "train", "--method", method]
            models = {name: work / name for name in ("old", "cold", "warm")}
            seconds = {
                "old": train(command, days[0], models["old"]),
                "cold": train(command, days[-1], models["cold"]),
            }
            for number, day in enumerate(days[1:]):
                previous = models["warm" if number else "old"]
                seconds["warm"] = train(command, day, models["warm"], previous)
            for name, line in compare(models, whole, labels).items():
                print(f"{method}\t{name}\t{line}\t{seconds[name]:.1f}", flush=True)


if __name__ == "__main__":
    main()
