"""Everything that is prepared once, before either peer trains."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from cahne.context import context_nodes, node_importance
from cahne.corpus import Corpus, tokenise
from files import read_network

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
    ids, texts, graph = read_network(folder)
    padding = -len(ids) % POOLS
    graph.resize(len(ids) + padding, len(ids) + padding)
    corpus = tokenise(texts + [""] * padding, most_words, workers)
    importance = node_importance(graph)
    context = context_nodes(graph, importance)
    noise = np.diff(graph.indptr).astype(np.float32) ** NOISE_POWER
    return Network(ids, graph, corpus, importance, context, noise / noise.sum())
