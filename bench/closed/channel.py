"""The steps that weave's tuning and its final fit share."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from closed.algebra import Operator, Product, centred, diffusion, normalise, with_loops
from closed.arrays import Arrays, Dense
from closed.content import unit_rows
from closed.nearest import nearest_graph

REACH_BY_ROUNDS = {1: 0.6, 2: 0.6, 3: 0.75, 6: 0.85, 12: 0.95, 20: 0.98}
ALIKE_NEIGHBOURS = 5
ALIKE_WEIGHT = 0.3
CROWDING_POWER = -0.3
LEAST_CROWDING = 0.25
LEAST_DEVIATION = 0.25


class Choice(NamedTuple):
    rounds: int
    unit_words: bool
    links_alike: bool
    link_share: float
    popularity: tuple[float, int]
    """Its weight and its offset."""


def diffusion_over(ops: Arrays, graph: csr_array, rounds: int) -> Product:
    return diffusion(ops, graph, rounds, REACH_BY_ROUNDS[rounds])


def link_rows(ops: Arrays, graph: csr_array) -> Operator:
    """A node's words are its neighbours and itself, the rare ones weighing more."""
    degrees = np.diff(graph.indptr)
    rarity = (np.log((len(degrees) + 1) / (degrees + 1)) * (degrees > 0)).astype(np.float32)
    looped = with_loops(graph)
    rows = unit_rows(looped, rarity[looped.indices])
    rows.eliminate_zeros()
    return centred(ops, rows)[0]


def with_alike(ops: Arrays, graph: csr_array, own: Dense, random: np.random.Generator) -> csr_array:
    return graph + ALIKE_WEIGHT * nearest_graph(ops, own, ALIKE_NEIGHBOURS, random)


def spread(ops: Arrays, graph: csr_array, rounds: int, own: Dense) -> tuple[Dense, Dense]:
    """Returns the diffused rows at unit length, and the form that tells how crowded each is."""
    rows = normalise(ops, diffusion_over(ops, graph, rounds)(own))
    gram = rows.T @ rows
    return rows, gram * (gram.trace() / (gram * gram).sum().clip(min=1e-30))


def shortened(ops: Arrays, rows: Dense, crowding: Dense, length: float = 1) -> Dense:
    crowds = ops.row_dots(rows @ crowding, rows).clip(min=LEAST_CROWDING)
    return rows * (length * crowds**CROWDING_POWER)[:, None]


def popularity(graph: csr_array, weight: float, offset: int) -> np.ndarray:
    values = np.log(offset + np.diff(graph.indptr))
    return values * weight**0.5 / max(values.std(), LEAST_DEVIATION)
