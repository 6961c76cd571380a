"""The gradient of the negative-sampling loss over all directed edges, with pooled negatives.

On average, negatives push node i from node j with weight T (a_i b_j + b_i a_j): a is a node's share
of the edges' weight, b its share of the noise, and T the negatives' total weight. The push's slope
is sigmoid(s) = 1/2 + tanh(s/2)/2. The constant part comes exactly from two mean vectors, and the
rest from a pool of drawn nodes that a whole run of nodes shares.
"""

import numpy as np
import torch
from torch import Tensor

from cahne.model import HALF, NEGATIVES
from cahne.network import POOLS, Network
from cahne.products import SparseMatrix, added_batched_product, batched_product
from cahne.runtime import Fastest, compiled

DRAWS = 30


class EdgeLoss:
    """Each edge weighs as its source does."""

    def __init__(self, network: Network, node_weights: np.ndarray, device: torch.device) -> None:
        weights = torch.from_numpy(node_weights).to(device)
        sources = torch.from_numpy(network.sources()).to(device)
        targets = torch.from_numpy(network.graph.indices).to(device).int()
        # An edge and its reverse have one score, and pull both their ends alike.
        once = sources < targets
        self._ends = low, high = sources[once], targets[once]
        self._link_weights = weights[low] + weights[high]
        links = torch.arange(len(low), dtype=torch.int32, device=device).repeat(2)
        self._pull = SparseMatrix(
            len(weights), torch.cat([low, high]), torch.cat([high, low]), links
        )

        outgoing = weights * sources.bincount(minlength=len(weights))
        self._push = NEGATIVES * outgoing.sum()
        noise = torch.from_numpy(network.noise).to(device)
        self._shares = torch.stack([outgoing / outgoing.sum(), noise])
        chances = self._shares.double().sum(0).cumsum(0)
        self._cumulative = chances / chances[-1]
        self._means = Fastest(torch.mm, _weighted_sums)
        self._scores = batched_product(device)
        self._add_pushes = added_batched_product(device)

    def gradient(self, table: Tensor, uniforms: Tensor) -> Tensor:
        """`uniforms` is POOLS by DRAWS, in [0, 1), and picks the drawn nodes."""
        slopes = _link_slopes(table, *self._ends, self._link_weights, self._pull.payload)
        gradient = self._pull.times(table, slopes)
        means = self._means(self._shares, table)
        pools, shares = _pools(table, means, self._shares, self._cumulative, uniforms)
        scores = self._scores(table.view(POOLS, -1, HALF), pools.mT)
        pushes = _pushes(scores, self._shares.view(2, POOLS, -1, 1), shares, self._push)
        self._add_pushes(gradient.view(POOLS, -1, HALF), pushes, pools)
        return gradient


@compiled
def _link_slopes(
    table: Tensor, low: Tensor, high: Tensor, weights: Tensor, link_of_entry: Tensor
) -> Tensor:
    # Compiled, the gathered rows are never stored: at 10 million links they would take 10 GB.
    return (-weights * torch.sigmoid(-(table[low] * table[high]).sum(-1)))[link_of_entry]


@compiled
def _weighted_sums(weights: Tensor, table: Tensor) -> Tensor:
    return (weights[:, :, None] * table).sum(1)


@compiled
def _pools(
    table: Tensor, means: Tensor, shares: Tensor, cumulative: Tensor, uniforms: Tensor
) -> tuple[Tensor, Tensor]:
    """Each pool's rows, and how much of a and of b each row stands for."""
    drawn = torch.bucketize(uniforms, cumulative, right=True)
    stands_for = 2 / DRAWS * shares[:, drawn] / shares[:, drawn].sum(0)
    whole = torch.eye(2, device=table.device)[:, None].expand(2, POOLS, 2)
    rows = torch.cat([table[drawn], means.expand(POOLS, 2, HALF)], dim=1)
    return rows, torch.cat([stands_for, whole], dim=2)[:, :, None]


@compiled
def _pushes(scores: Tensor, own: Tensor, theirs: Tensor, push: Tensor) -> Tensor:
    is_draw = torch.arange(DRAWS + 2, device=scores.device) < DRAWS
    slopes = torch.where(is_draw, torch.sigmoid(scores) - 0.5, 0.5)
    return push * (own[0] * theirs[1] + own[1] * theirs[0]) * slopes
