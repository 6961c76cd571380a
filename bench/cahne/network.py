"""Everything that is prepared once, before either peer trains."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from cahne.context import context_nodes, node_importance
from cahne.corpus import Corpus, tokenise
from dataset import locate, read_columns

POOLS = 16
NOISE_POWER = 0.75


@dataclass(frozen=True)
class Network:
    ids: list[str]
    """Unnamed, empty nodes follow these, so that all divide evenly among the negatives' POOLS."""
    graph: csr_array
    """Symmetric and without loops. Its entries, in order, are the directed edges."""
    corpus: Corpus
    importance: np.ndarray
    context: np.ndarray
    noise: np.ndarray
    """Each node's chance of being an edge's negative."""

    def sources(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.noise), dtype=np.int32), np.diff(self.graph.indptr))


def prepare(folder: Path, most_words: int | None, workers: int) -> Network:
    texts = dict(zip(*read_columns(locate(folder, "docs.tsv")), strict=True))
    numbers = defaultdict(count(len(texts)).__next__, zip(texts, count()))
    edges = locate(folder, "edges.tsv")
    ends = [np.fromiter(map(numbers.__getitem__, ids), np.int32) for ids in read_columns(edges)]
    padding = -len(numbers) % POOLS
    graph = _undirected(ends[0], ends[1], len(numbers) + padding)
    if graph.nnz == 0:
        raise SystemExit(f"{edges}: no edge joins two different nodes")
    corpus = tokenise(
        [texts.get(node, "") for node in numbers] + [""] * padding, most_words, workers
    )
    importance = node_importance(graph)
    context = context_nodes(graph, importance)
    noise = np.diff(graph.indptr).astype(np.float32) ** NOISE_POWER
    return Network(list(numbers), graph, corpus, importance, context, noise / noise.sum())


def _undirected(sources: np.ndarray, targets: np.ndarray, nodes: int) -> csr_array:
    apart = sources != targets
    listed = csr_array((apart[apart], (sources[apart], targets[apart])), (nodes, nodes))
    return (listed + listed.T).astype(np.float32)
