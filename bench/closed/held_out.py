"""The sample of a large network that weave tunes on, and its held-out links."""

from dataclasses import dataclass
from math import ceil
from random import Random

import numpy as np
from scipy.sparse import csr_array, triu

from files import undirected

MOST_NODES = 150_000
MOST_EDGES = 2_000_000
FEWEST_REGIONS = 4
MOST_MISSES = 32
MOST_HELD_OUT = 5000
STRANGERS = 5


@dataclass(frozen=True)
class Split:
    """Of the pairs (left[i], right[i]), the first `links` are held-out links; the rest are not."""

    train: csr_array
    left: np.ndarray
    right: np.ndarray
    links: int

    def auc(self, scores: np.ndarray) -> float:
        """The mean of the AUC over all pairs and over those whose ends both have edges."""
        degrees = np.diff(self.train.indptr)
        seen = (degrees[self.left] > 0) & (degrees[self.right] > 0)
        linked = np.arange(len(scores)) < self.links
        aucs = []
        for among in (True, seen):
            links, strangers = scores[linked & among], scores[~linked & among]
            if len(links) and len(strangers):
                aucs.append(pair_auc(links, strangers))
        return float(np.mean(aucs))


def pair_auc(links: np.ndarray, strangers: np.ndarray) -> float:
    ranked = np.sort(strangers)
    below = ranked.searchsorted(links) + ranked.searchsorted(links, "right")
    return float(below.mean() / 2 / len(ranked))


def hold_out(graph: csr_array, random: np.random.Generator, links: int | None = None) -> Split:
    nodes, pairs = graph.shape[0], triu(graph)
    links = min(pairs.nnz // 6, MOST_HELD_OUT) if links is None else links
    chosen = random.choice(pairs.nnz, links, replace=False)
    left, right = random.permuted(np.stack([pairs.row[chosen], pairs.col[chosen]]), axis=0)
    train = graph - undirected(left, right, nodes)
    ends, others = left.repeat(STRANGERS), random.integers(nodes, size=links * STRANGERS)
    strange = (ends != others) & (graph[ends, others] == 0) if links else np.zeros(0, bool)
    return Split(train, np.append(left, ends[strange]), np.append(right, others[strange]), links)


def sample(
    graph: csr_array, counts: csr_array, random: np.random.Generator
) -> tuple[csr_array, csr_array]:
    """Grows regions from random nodes, always by a random edge of a random member."""
    nodes = graph.shape[0]
    size = int(nodes * min(MOST_NODES / nodes, MOST_EDGES / (graph.nnz / 2)))
    if size >= nodes:
        return graph, counts
    # One draw at a time, the standard library is much quicker than NumPy.
    draw = Random(int(random.integers(1 << 62))).random
    offsets, targets = memoryview(graph.indptr), memoryview(graph.indices)
    taken: set[int] = set()
    starts = iter(memoryview(random.permutation(nodes)))
    while len(taken) < size:
        region = [next(start for start in starts if start not in taken)]
        end, misses = min(size, len(taken) + ceil(size / FEWEST_REGIONS)), 0
        taken.add(region[0])
        while len(taken) < end and misses < MOST_MISSES:
            node = region[int(draw() * len(region))]
            if degree := offsets[node + 1] - offsets[node]:
                node = targets[offsets[node] + int(draw() * degree)]
            misses = misses + 1 if node in taken else 0
            if misses == 0:
                taken.add(node)
                region.append(node)
    members = np.sort(np.fromiter(taken, np.int32))
    return graph[members][:, members], counts[members]
