"""What the peers read and write."""

from collections import defaultdict
from itertools import count
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from dataset import locate, read_columns


def read_network(folder: Path) -> tuple[list[str], list[str], csr_array]:
    """Returns the nodes' ids, their texts, and their graph: symmetric and without loops."""
    texts = dict(zip(*read_columns(locate(folder, "docs.tsv")), strict=True))
    ids, graph = read_graph(folder, list(texts))
    return ids, [texts.get(node, "") for node in ids], graph


def read_graph(folder: Path, known: list[str]) -> tuple[list[str], csr_array]:
    """Returns the ids, those already known first, and the graph."""
    numbers = defaultdict(count(len(known)).__next__, zip(known, count()))
    edges = locate(folder, "edges.tsv")
    sources, targets = (
        np.fromiter(map(numbers.__getitem__, ids), np.int32) for ids in read_columns(edges)
    )
    apart = sources != targets
    if not apart.any():
        raise SystemExit(f"{edges}: no edge joins two different nodes")
    return list(numbers), undirected(sources[apart], targets[apart], len(numbers))


def undirected(sources: np.ndarray, targets: np.ndarray, nodes: int) -> csr_array:
    listed = csr_array((np.ones(len(sources), bool), (sources, targets)), (nodes, nodes))
    return (listed + listed.T).astype(np.float32)


def write_model(folder: Path, lists: dict[str, list[str]], tables: dict[str, np.ndarray]) -> None:
    folder.mkdir(parents=True)
    for name, lines in lists.items():
        (folder / f"{name}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    for name, table in tables.items():
        np.save(folder / f"{name}.npy", table)
