"""Trains on generated networks of growing size, and prints time and memory for each edge."""

import argparse
import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from compare import measure
from options import add_device_options, add_launcher_option, positive

EDGES_PER_NODE = 3
NETWORK = ["--words", "10", "--vocabulary", "20000"]

# Fixed steps and walks, so that every size does the same work for an edge.
SETTINGS = {
    "weave": ["--dim", "32"],
    "cahne-a": ["--dim", "32", "--steps", "5", "--contexts", "8"],
    "deepwalk": ["--dim", "32", "--walks", "1", "--length", "40"],
}
MOST_GROWTH = 2.0


@dataclass(frozen=True)
class Cost:
    nodes: int
    seconds: float
    peak_bytes: int

    @property
    def per_edge(self) -> tuple[float, float]:
        """Microseconds and bytes."""
        edges = EDGES_PER_NODE * self.nodes
        return 1e6 * self.seconds / edges, self.peak_bytes / edges


def costs_at(nodes: int, scratch: Path, arguments: argparse.Namespace) -> dict[str, Cost]:
    weft, data, model = str(arguments.weft), scratch / "data", scratch / "model"
    size = ["--nodes", str(nodes), "--edges", str(EDGES_PER_NODE * nodes)]
    measure([weft, "generate", *size, *NETWORK, "--out", str(data)], dict(os.environ))
    costs = {}
    for method in arguments.methods:
        command = [weft, "train", "--method", method, *SETTINGS[method], "--out", str(model)]
        command += ["--device", arguments.device, "--threads", str(arguments.threads)]
        command += ["--edges", str(data / "edges.tsv")]
        if method != "deepwalk":
            command += ["--docs", str(data / "docs.tsv")]
        _, seconds, peak_bytes = measure(command, dict(os.environ))
        costs[method] = Cost(nodes, seconds, peak_bytes)
        shutil.rmtree(model)
    shutil.rmtree(data)
    return costs


def report(method: str, costs: list[Cost]) -> float:
    """Prints a method's rows, and returns the most that an edge's cost grew from a smaller size."""
    worst = 1.0
    for place, cost in enumerate(costs):
        time, memory = cost.per_edge
        smaller = [other.per_edge for other in costs[:place]] or [cost.per_edge]
        growth = time / min(t for t, _ in smaller), memory / min(m for _, m in smaller)
        worst = max(worst, *growth)
        print(
            f"| `{method}` | {cost.nodes:,} | {cost.seconds:.1f} s | {cost.peak_bytes / 1e9:.2f} GB"
            f" | {time:.1f} | {memory:.0f} | {growth[0]:.2f} | {growth[1]:.2f} |"
        )
    return worst


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    sizes = [100_000, 1_000_000, 5_000_000]
    parser.add_argument("--nodes", type=positive, nargs="+", default=sizes)
    parser.add_argument("--methods", choices=SETTINGS, nargs="+", default=list(SETTINGS))
    add_launcher_option(parser)
    add_device_options(parser)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        table = [costs_at(nodes, Path(scratch), arguments) for nodes in sorted(arguments.nodes)]
    print("| Method | Nodes | Time | Peak | µs/edge | Bytes/edge | Time grew | Memory grew |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    worst = max(report(method, [row[method] for row in table]) for method in arguments.methods)
    if worst > MOST_GROWTH:
        raise SystemExit(f"the cost of an edge grew {worst:.2f} times")


if __name__ == "__main__":
    main()
