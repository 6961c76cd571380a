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


@dataclass(frozen=True)
class Network:
    ids: list[str]
    graph: csr_array
    """Symmetric and without loops. Its entries, in order, are the directed edges."""
    corpus: Corpus
    importance: np.ndarray
    context: np.ndarray
    pool: np.ndarray
    """Negatives: one shuffled slot per directed edge, shared out by degree^0.75."""

    def sources(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.ids), dtype=np.int32), np.diff(self.graph.indptr))


def prepare(folder: Path, most_words: int | None, workers: int, seed: int) -> Network:
    texts = dict(zip(*read_columns(locate(folder, "docs.tsv")), strict=True))
    numbers = defaultdict(count(len(texts)).__next__, zip(texts, count()))
    edges = locate(folder, "edges.tsv")
    ends = [np.fromiter(map(numbers.__getitem__, ids), np.int32) for ids in read_columns(edges)]
    graph = _undirected(ends[0], ends[1], len(numbers))
    if graph.nnz == 0:
        raise SystemExit(f"{edges}: no edge joins two different nodes")
    corpus = tokenise([texts.get(node, "") for node in numbers], most_words, workers)
    importance = node_importance(graph)
    context = context_nodes(graph, importance)
    return Network(list(numbers), graph, corpus, importance, context, _negative_pool(graph, seed))


def _undirected(sources: np.ndarray, targets: np.ndarray, nodes: int) -> csr_array:
    apart = sources != targets
    listed = csr_array((apart[apart], (sources[apart], targets[apart])), (nodes, nodes))
    return (listed + listed.T).astype(np.float32)


def _negative_pool(graph: csr_array, seed: int) -> np.ndarray:
    shares = np.cumsum(np.diff(graph.indptr) ** 0.75)
    pool = np.searchsorted(shares, (np.arange(graph.nnz) + 0.5) * shares[-1] / graph.nnz)
    return np.random.default_rng(seed).permutation(pool.astype(np.int32))
