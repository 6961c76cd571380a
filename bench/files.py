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
    numbers = defaultdict(count(len(texts)).__next__, zip(texts, count()))
    edges = locate(folder, "edges.tsv")
    sources, targets = (
        np.fromiter(map(numbers.__getitem__, ids), np.int32) for ids in read_columns(edges)
    )
    apart = sources != targets
    if not apart.any():
        raise SystemExit(f"{edges}: no edge joins two different nodes")
    graph = undirected(sources[apart], targets[apart], len(numbers))
    return list(numbers), [texts.get(node, "") for node in numbers], graph


def undirected(sources: np.ndarray, targets: np.ndarray, nodes: int) -> csr_array:
    listed = csr_array((np.ones(len(sources), bool), (sources, targets)), (nodes, nodes))
    return (listed + listed.T).astype(np.float32)


def write_model(folder: Path, lists: dict[str, list[str]], tables: dict[str, np.ndarray]) -> None:
    folder.mkdir(parents=True)
    for name, lines in lists.items():
        (folder / f"{name}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    for name, table in tables.items():
        np.save(folder / f"{name}.npy", table)
