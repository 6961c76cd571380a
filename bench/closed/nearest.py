"""Nearest neighbours by dot product: exact for few rows, else within cells around sampled ones."""

from collections.abc import Iterator
from math import ceil

import numpy as np
from scipy.sparse import csr_array

from closed.arrays import Arrays, Dense

MOST_EXACT = 16_384
ROWS_PER_CELL = 1024
LARGEST_CELL = 4 * ROWS_PER_CELL
PASSES = 2
SCORES_AT_ONCE = 1 << 24


def nearest_graph(ops: Arrays, vectors: Dense, k: int, random: np.random.Generator) -> csr_array:
    """A symmetric matrix of the positive dot products between rows and their k nearest others."""
    count = len(vectors)
    rows = np.flatnonzero(ops.download(ops.row_dots(vectors, vectors)))
    exact = len(rows) <= MOST_EXACT
    scores = np.zeros((count, 1 if exact else PASSES, k + 1), np.float32)
    others = np.zeros(scores.shape, np.int32)
    for turn in range(scores.shape[1]):
        for cell in [rows] if exact else _cells(ops, vectors, rows, random):
            members, most = vectors[ops.upload(cell)], min(k + 1, len(cell))
            scores[cell, turn, :most], found = _top(ops, members, members, most)
            others[cell, turn, :most] = cell[found]

    scores, others = scores.reshape(count, -1), others.reshape(count, -1)
    selves = np.arange(count, dtype=np.int32)[:, None]
    scores[others == selves] = 0
    for place in range(k + 1, others.shape[1]):
        scores[(others[:, : k + 1] == others[:, place, None]).any(1), place] = 0
    best = np.argsort(-scores)[:, :k]
    scores, others = np.take_along_axis(scores, best, 1), np.take_along_axis(others, best, 1)
    kept = scores > 0
    ends = np.broadcast_to(selves, kept.shape)[kept], others[kept]
    graph = csr_array((scores[kept], ends), (count, count))
    return graph.maximum(graph.T)


def _cells(
    ops: Arrays, vectors: Dense, rows: np.ndarray, random: np.random.Generator
) -> Iterator[np.ndarray]:
    centres = vectors[ops.upload(random.choice(rows, len(rows) // ROWS_PER_CELL))]
    cell_of = _top(ops, vectors, centres, 1)[1][rows, 0]
    for cell in np.split(rows[np.argsort(cell_of, kind="stable")], np.bincount(cell_of).cumsum()):
        parts = ceil(len(cell) / LARGEST_CELL)
        yield from (cell[part::parts].copy() for part in range(parts))


def _top(ops: Arrays, queries: Dense, keys: Dense, k: int) -> tuple[np.ndarray, np.ndarray]:
    block = SCORES_AT_ONCE // len(keys)
    found = [ops.top(queries[at : at + block] @ keys.T, k) for at in range(0, len(queries), block)]
    return np.vstack([scores for scores, _ in found]), np.vstack([rows for _, rows in found])
