"""weave's final fit, on all the edges."""

import numpy as np
from scipy.sparse import csr_array

from closed import channel
from closed.algebra import centred, normalise, ridge, right_subspace
from closed.arrays import Arrays
from closed.channel import Choice
from closed.content import tf_idf

DIM = 256
POWER_ITERATIONS = 2
NEAREST_ROUNDS = 2
RIDGE_PENALTY = 0.6
RIDGE_STEPS = 3


def fit_weave(
    ops: Arrays, graph: csr_array, counts: csr_array, choice: Choice, random: np.random.Generator
) -> dict[str, np.ndarray]:
    weighted, idf = tf_idf(counts)
    content, means = centred(ops, weighted)
    squares = np.bincount(weighted.indices, weighted.data**2, len(idf))
    column_squares = ops.upload(squares.astype(np.float32))
    vectors = np.zeros((graph.shape[0], DIM), np.float32)
    tables = {"vectors": vectors, "idf": idf, "means": ops.download(means)}
    fitting_rounds = choice.rounds if choice.unit_words else NEAREST_ROUNDS
    fitting = channel.diffusion_over(ops, graph, fitting_rounds)

    def fill(name: str, first: int, width: int, share: float) -> None:
        is_content = name == "content"
        rows = content if is_content else channel.link_rows(ops, graph)
        words = right_subspace(ops, rows.followed_by(fitting), width, POWER_ITERATIONS)
        if is_content and choice.unit_words:
            normalise(ops, words)
        own = normalise(ops, rows.forward(words))
        alike = is_content and choice.links_alike
        over = channel.with_alike(ops, graph, own, random) if alike else graph
        unit, crowding = channel.spread(ops, over, choice.rounds, own)
        del own
        vectors[:, first : first + unit.shape[1]] = ops.download(
            channel.shortened(ops, unit, crowding, share**0.5)
        )
        encoder = ridge(ops, content, column_squares, unit, RIDGE_PENALTY, RIDGE_STEPS)
        tables[f"{name}-crowding"] = ops.download(crowding)
        tables[f"{name}-encoder"] = ops.download(encoder)

    columns = DIM
    if choice.popularity[0] > 0:
        columns -= 1
        vectors[:, -1] = channel.popularity(graph, *choice.popularity)
    link_columns = columns // 2 if choice.link_share else 0
    fill("content", 0, columns - link_columns, 1 - choice.link_share)
    if link_columns:
        fill("link", columns - link_columns, link_columns, choice.link_share)
    return tables
