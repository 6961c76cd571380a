"""TADW in closed form, with Weft's default settings."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from closed.algebra import exact_right_vectors, normalise, plain, right_vectors, times
from closed.arrays import Arrays
from closed.content import tf_idf

HALF = 80
CONTENT_RANK = 200
PENALTY = 0.2
POWER_ITERATIONS = 2


def fit_tadw(ops: Arrays, graph: csr_array, counts: csr_array) -> dict[str, np.ndarray]:
    weighted, idf = tf_idf(counts)
    rows = plain(ops, weighted)
    values, axes = right_vectors(ops, rows, CONTENT_RANK, POWER_ITERATIONS)
    step = ops.sparse(diags_array(1 / graph.sum(1).clip(min=1), format="csr") @ graph)
    once = step @ rows.forward(axes * ops.upload((0.5 / values).astype(np.float32)))
    walked = ops.plus_product(once, step, once)

    strengths, right = exact_right_vectors(ops, walked, HALF)
    shrunk = np.sqrt((strengths - PENALTY / 2).clip(min=0))
    encoder = times(ops, axes, right * shrunk)
    halves = times(ops, walked, right * shrunk / strengths), rows.forward(encoder)
    vectors = np.hstack([ops.download(normalise(ops, half)) for half in halves])
    return {"vectors": vectors, "encoder": ops.download(encoder), "idf": idf}
