"""Sets the results of the plans in bench/plans beside the published figures.

Prints the tables of docs/papers.md, and draws its plots.
"""

import argparse
import csv
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.image import imread


class Column(NamedTuple):
    """One score of one task, which every method may have."""

    title: str
    dataset: str
    task: str
    options: str
    measure: str


Key = tuple[str, str, str, str, str]
Scores = dict[Key, float]

STRUCTURE = ["deepwalk", "line", "node2vec", "grarep", "cahne-structure"]
CAHNE = [*STRUCTURE[:-1], "naive", "tadw", "tene", "asne", STRUCTURE[-1], "cahne", "cahne-a"]
RLE = ["deepwalk", "lsa", "tadw", "gvnr-t", "rle", "geld"]
EDGE_SHARES = [percent / 100 for percent in range(15, 96, 10)]


def key(method: str, column: Column) -> Key:
    return (method, column.dataset, column.task, column.options, column.measure)


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def measured(folder: Path) -> Scores:
    """Means over the seeds. Each setting of a sweep counts as a method."""
    seeds: dict[Key, list[float]] = defaultdict(list)
    for row in read(folder / "results.tsv"):
        method = row["settings"] if row["method"].endswith("sweep") else row["method"]
        for measure in list(row)[list(row).index("message") + 1 :]:
            if row[measure]:
                place = (method, row["dataset"], row["task"], row["options"], measure)
                seeds[place].append(float(row[measure]))
    return {place: mean(values) for place, values in seeds.items()}


def published(source: str) -> Scores:
    rows = read(Path(__file__).parent / "plans" / "published.tsv")
    return {
        (row["method"], row["dataset"], row["task"], row["options"], row["measure"]): float(
            row["value"]
        )
        for row in rows
        if row["source"] == source
    }


def by_share(datasets: list[str], task: str, shares: list[float], measure: str) -> list[Column]:
    return [
        Column(f"{name} {share:.0%}", name, task, f"train-share={share}", measure)
        for name in datasets
        for share in shares
    ]


def table(methods: list[str], columns: list[Column], ours: Scores, theirs: Scores) -> None:
    def cell(place: Key) -> str:
        beside = f" ({theirs[place]:.1f})" if place in theirs else ""
        return f"{ours[place]:.1f}{beside}" if place in ours else ""

    print("\n| Method | " + " | ".join(column.title for column in columns) + " |")
    print("|---|" + "--:|" * len(columns))
    for method in [*methods, "weave"]:
        print(f"| `{method}` | " + " | ".join(cell(key(method, c)) for c in columns) + " |")


def plot(
    path: Path, panels: list[list[Column]], shares: list[float], ours: Scores, theirs: Scores
) -> None:
    figure = Figure(figsize=(11, 3.8), layout="constrained")
    lines = {}
    for axes, columns in zip(figure.subplots(1, len(panels)), panels, strict=True):
        for number, method in enumerate([*CAHNE, "weave"]):
            colour = {"weave": "black", "cahne-a": "deeppink"}.get(method, f"C{number}")
            for scores, style in ((theirs, ":"), (ours, "-")):
                values = [scores.get(key(method, column)) for column in columns]
                if None not in values:
                    (lines[method],) = axes.plot(shares, values, style, color=colour)
        axes.set(title=columns[0].dataset, xlabel="share trained on", ylabel=columns[0].measure)
    order = [method for method in [*CAHNE, "weave"] if method in lines]
    figure.legend([lines[method] for method in order], order, loc="outside right center")
    figure.savefig(path, dpi=80)


def cahne(ours: Scores, images: Path) -> None:
    cuts = ["precision@1000", "precision@10000", "precision@edges"]
    rebuilt = [
        Column(f"{name} {cut.removeprefix('precision')}", name, "reconstruction", "", cut)
        for name in ("blogcatalog", "enron")
        for cut in cuts
    ]
    table(STRUCTURE, rebuilt, ours, {})
    linked, labelled = ["hepth", "cora", "zhihu"], ["blogcatalog", "cora", "wiki"]
    cane = published("CANE")
    table(CAHNE, by_share(linked, "links", [0.15, 0.55, 0.95], "seen AUC"), ours, cane)
    panels = [by_share([name], "links", EDGE_SHARES, "seen AUC") for name in linked]
    plot(images / "papers-links.png", panels, EDGE_SHARES, ours, cane)
    nmi = Column("newsgroups NMI", "newsgroups", "clusters", "", "NMI")
    table(
        CAHNE,
        [*by_share(labelled, "labels", [0.5, 0.9], "Micro-F1"), nmi],
        ours,
        published("GraRep"),
    )
    shares = [0.5, 0.6, 0.7, 0.8, 0.9]
    panels = [by_share([name], "labels", shares, "Micro-F1") for name in labelled]
    plot(images / "papers-labels.png", panels, shares, ours, {})


def maps(folder: Path, images: Path) -> None:
    drawn = {
        row["method"]: row["message"]
        for row in read(folder / "results.tsv")
        if row["task"] == "map"
    }
    figure = Figure(figsize=(12, 6.6), layout="constrained")
    for axes, method in zip(figure.subplots(3, 4).flat, [*CAHNE, "weave"], strict=True):
        axes.imshow(imread(folder / "maps" / Path(drawn[method]).name))
        axes.set_title(method)
        axes.set_axis_off()
    figure.savefig(images / "papers-maps.png", dpi=80)


def documents(ours: Scores, images: Path) -> None:
    rle = published("RLE")
    table(RLE, by_share(["cora2", "dblp", "nyt"], "labels", [0.1, 0.3, 0.5], "Micro-F1"), ours, rle)
    table(RLE, by_share(["cora2", "dblp"], "links", [0.5, 0.75], "AUC"), ours, rle)
    citations = by_share(["cora-linqs", "citeseer"], "labels", [0.1, 0.3, 0.5], "Micro-F1")
    table(["lsa", "tadw", "gvnr-t"], citations, ours, published("GVNR-t"))
    unseen = "inductive=true train-share=0.9"
    columns = [
        Column("F1 10%", "cora2", "labels", "train-share=0.1", "Micro-F1"),
        Column("F1 50%", "cora2", "labels", "train-share=0.5", "Micro-F1"),
        Column("AUC 10%", "cora2", "labels", "train-share=0.1", "Micro-AUC"),
        Column("Unseen F1", "cora2", "labels", unseen, "Micro-F1"),
        Column("Link AUC 50%", "cora2", "links", "by=cosine train-share=0.5", "AUC"),
        Column("Unseen link AUC", "cora2", "links", f"by=cosine {unseen}", "AUC"),
    ]
    table(["lsa", "tadw", "matan", "gvnr-t", "idne"], columns, ours, published("IDNE"))
    sweep = sorted({place[0] for place in ours if "link-share=" in place[0]})
    figure = Figure(figsize=(5, 3.2), layout="constrained")
    axes = figure.subplots()
    for column in by_share(["cora2"], "labels", [0.1, 0.3, 0.5], "Micro-F1"):
        shares = [float(setting.rpartition("=")[2]) for setting in sweep]
        scores = [ours[key(setting, column)] for setting in sweep]
        axes.plot(shares, scores, "o-", label=column.title)
    axes.set(xlabel="rle --link-share (the paper's lambda)", ylabel="Micro-F1")
    axes.legend()
    figure.savefig(images / "papers-lambda.png", dpi=80)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cahne", type=Path, help="the results folder of cahne.toml")
    parser.add_argument("documents", type=Path, help="that of documents.toml")
    parser.add_argument("images", type=Path, help="where the plots go")
    arguments = parser.parse_args()
    cahne(measured(arguments.cahne), arguments.images)
    maps(arguments.cahne, arguments.images)
    documents(measured(arguments.documents), arguments.images)


if __name__ == "__main__":
    main()
