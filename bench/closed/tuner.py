"""Makes weave's choices on held-out links, one part at a time."""

from collections.abc import Callable
from functools import cache
from math import log2
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from closed import channel
from closed.algebra import centred, normalise, right_subspace
from closed.arrays import Arrays, Dense
from closed.channel import Choice
from closed.content import tf_idf
from closed.held_out import Split, hold_out, sample
from closed.nearest import MOST_EXACT

WIDTH = 128
FITTING_ROUNDS = 3
POWER_ITERATIONS = 1
FEWEST_HELD_OUT = 20
SWEEPS = 2
NOISE = 0.05
DEPTH_BONUS = 0.005
SPARSE_EDGES_PER_NODE = 3
HELD_OUT_TO_MEASURE_WELL = 2000
OPTIONS: dict[str, list[Any]] = {
    "unit_words": [False, True],
    "link_share": [0, 0.2, 0.4, 0.6, 0.8],
    "links_alike": [False, True],
    "popularity": [
        (0, 1),
        *((weight, 3) for weight in (0.005, 0.01, 0.02, 0.04)),
        *((weight, 8) for weight in (0.01, 0.02)),
        *((weight, 1) for weight in (0.04, 0.08, 0.16)),
    ],
    "rounds": [1, 2, 3, 12],
}


def choose(ops: Arrays, graph: csr_array, counts: csr_array, random: np.random.Generator) -> Choice:
    usual = Choice(6, False, graph.shape[0] <= MOST_EXACT, 0, (0, 1))
    graph, counts = sample(graph, counts, random)
    split = hold_out(graph, random)
    if min(split.links, len(split.left) - split.links) < FEWEST_HELD_OUT:
        return usual
    auc = _rehearsal(ops, split, counts, random)
    sparse = split.train.nnz // 2 < SPARSE_EDGES_PER_NODE * graph.shape[0]
    bonus = DEPTH_BONUS if sparse and split.links >= HELD_OUT_TO_MEASURE_WELL else 0

    @cache
    def worth(choice: Choice) -> float:
        changes = sum(part != other for part, other in zip(choice, usual, strict=True))
        doublings = max(0, log2(choice.rounds / usual.rounds))
        return float(auc(choice) - NOISE / split.links**0.5 * changes + bonus * doublings)

    best = usual
    for _ in range(SWEEPS):
        for name, values in OPTIONS.items():
            best = max([best, *(best._replace(**{name: value}) for value in values)], key=worth)
        if best.rounds == 12:
            best = max([best, best._replace(rounds=20)], key=worth)
    return best


def _rehearsal(
    ops: Arrays, split: Split, counts: csr_array, random: np.random.Generator
) -> Callable[[Choice], float]:
    """Fits narrow word vectors once, and works a channel out only when a choice needs it."""
    graph, left, right = split.train, ops.upload(split.left), ops.upload(split.right)
    near = channel.diffusion_over(ops, graph, FITTING_ROUNDS)
    links, content = channel.link_rows(ops, graph), centred(ops, tf_idf(counts)[0])[0]
    link_words = right_subspace(ops, links.followed_by(near), WIDTH, POWER_ITERATIONS)
    own_links = normalise(ops, links.forward(link_words))
    words = right_subspace(ops, content.followed_by(near), WIDTH, POWER_ITERATIONS)
    own_content = {False: normalise(ops, content.forward(words))}
    own_content[True] = normalise(ops, content.forward(normalise(ops, words)))

    def score(own: Dense, rounds: int, over: csr_array) -> np.ndarray:
        rows = channel.shortened(ops, *channel.spread(ops, over, rounds, own))
        return ops.download(ops.row_dots(rows[left], rows[right]))

    @cache
    def alike(unit_words: bool) -> csr_array:
        return channel.with_alike(ops, graph, own_content[unit_words], random)

    @cache
    def content_scores(rounds: int, unit_words: bool, links_alike: bool) -> np.ndarray:
        return score(own_content[unit_words], rounds, alike(unit_words) if links_alike else graph)

    @cache
    def link_scores(rounds: int) -> np.ndarray:
        return score(own_links, rounds, graph)

    @cache
    def popularity_scores(offset: int) -> np.ndarray:
        values = channel.popularity(graph, 1, offset)
        return values[split.left] * values[split.right]

    def auc(choice: Choice) -> float:
        rounds, unit_words, links_alike, share, (weight, offset) = choice
        scores = weight * popularity_scores(offset)
        scores += (1 - share) * content_scores(rounds, unit_words, links_alike)
        return split.auc(scores + share * link_scores(rounds) if share else scores)

    return auc
