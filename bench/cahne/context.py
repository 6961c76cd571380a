"""Node importance and context node sequences, both over two hops."""

import numpy as np
from scipy.sparse import csr_array, eye_array

SLOTS = 16
DECAY = 0.8
SLOT_WEIGHTS = ((1 - DECAY) * DECAY ** np.arange(SLOTS)).astype(np.float32)
EMPTY = -1

MOST_EXACT_WALKS = 50_000_000
NODES_PER_BLOCK = 4096


def node_importance(graph: csr_array) -> np.ndarray:
    """NF times ICF. Reach is symmetric, so a node is in as many sequences as its own is long."""
    nodes = graph.shape[0]
    step = graph + eye_array(nodes, dtype=np.float32, format="csr")
    walks = step @ (step @ np.ones(nodes))
    if walks.sum() <= MOST_EXACT_WALKS:
        reach = (step @ step).astype(bool)
        sizes = np.diff(reach.indptr)
        frequency = reach @ (1 / sizes) / sizes
    else:
        # An estimate: a node that is reached by several routes counts once for each.
        sizes = np.minimum(1 + graph @ np.diff(graph.indptr).astype(np.float64), nodes)
        frequency = step @ (step @ (1 / sizes)) / walks
    importance = frequency * np.log((nodes + 1) / sizes)
    return (importance / importance.mean()).astype(np.float32)


def context_nodes(graph: csr_array, importance: np.ndarray) -> np.ndarray:
    """Nodes by SLOTS: nearer nodes first, then more important ones, then EMPTY.

    A node with d < SLOTS neighbours needs SLOTS - d more, and at most d entries of a neighbour's
    list are taken already. So the best SLOTS of each list suffice, even beside a hub.
    """
    nodes = graph.shape[0]
    by_rank = np.argsort(-importance, kind="stable")
    best = _best_neighbours(graph[by_rank][:, by_rank])
    hops = np.repeat(np.int32([0, 1, 2]), [1, SLOTS, SLOTS * SLOTS])
    node_of_rank = np.append(by_rank, EMPTY)
    context = np.empty((nodes, SLOTS), np.int32)
    for first in range(0, nodes, NODES_PER_BLOCK):
        block = np.arange(first, min(first + NODES_PER_BLOCK, nodes), dtype=np.int32)
        seen = np.hstack([block[:, None], best[block], best[best[block]].reshape(len(block), -1)])
        keys = np.sort(seen * 4 + hops)
        rank, hop = keys >> 2, keys & 3
        dropped = rank == nodes
        dropped[:, 1:] |= rank[:, 1:] == rank[:, :-1]
        keys = np.sort(np.where(dropped, 3 * (nodes + 1) + nodes, hop * (nodes + 1) + rank))
        context[by_rank[block]] = node_of_rank[keys[:, 1 : SLOTS + 1] % (nodes + 1)]
    return context


def slot_weights(context: np.ndarray) -> np.ndarray:
    """Times a node's number of contexts, so that the attention's terms average 1."""
    filled = context != EMPTY
    return SLOT_WEIGHTS * filled * filled.sum(axis=1, keepdims=True, dtype=np.float32)


def _best_neighbours(ranked: csr_array) -> np.ndarray:
    """The first SLOTS columns of each row, padded with an extra node that has no neighbours."""
    ranked.sort_indices()
    nodes = ranked.shape[0]
    best = np.full((nodes + 1, SLOTS), nodes, np.int32)
    rows, slots = np.nonzero(np.arange(SLOTS) < np.diff(ranked.indptr)[:, None])
    best[rows, slots] = ranked.indices[ranked.indptr[rows] + slots]
    return best
