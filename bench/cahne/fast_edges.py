"""The negative-sampling loss over all directed edges, with its gradient gathered row by row."""

from typing import NamedTuple

import torch
from torch import Tensor

from cahne.model import NEGATIVES
from cahne.network import Network
from cahne.products import SparseProduct
from cahne.runtime import compiled

PAIRS_PER_EDGE = 1 + NEGATIVES


class Sample(NamedTuple):
    """Edge e's k-th negative is in slot e + offsets[k] of the pool, which wraps round."""

    partners: Tensor
    """For each edge, its target and then its negatives."""
    readers: Tensor
    """For each slot of the pool, taken in node order, the places in `partners` that it fills."""
    reader_sources: Tensor


class EdgeLoss:
    def __init__(self, network: Network, device: torch.device) -> None:
        self._sources = torch.from_numpy(network.sources()).to(device)
        self._targets = torch.from_numpy(network.graph.indices).to(device).int()
        self._pool = torch.from_numpy(network.pool).to(device)
        nodes = len(network.ids)
        self._slots_by_node = torch.argsort(self._pool, stable=True).int()
        self._outgoing = SparseProduct(PAIRS_PER_EDGE * self._sources.bincount(minlength=nodes))
        self._incoming = SparseProduct(NEGATIVES * self._pool.bincount(minlength=nodes))

    def pair_weights(self, node_weights: Tensor) -> Tensor:
        """Each edge weighs as its source does. A link is marked by a minus sign.

        The reversed edge has the same score, so a link also carries that edge's weight.
        """
        weights = node_weights[self._sources]
        links = -(weights + node_weights[self._targets])
        return torch.column_stack([links, *[weights] * NEGATIVES]).flatten() / len(weights)

    def sample(self, offsets: Tensor) -> Sample:
        return Sample(
            *_sample(self._sources, self._targets, self._pool, self._slots_by_node, offsets)
        )

    def gradient(self, table: Tensor, sample: Sample, weights: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the gradient of the mean loss, and the scores."""
        scores = _dots(table, self._sources, sample.partners)
        slopes, read_slopes = _slopes(scores.flatten(), weights, sample.readers.flatten())
        gradient = self._outgoing(sample.partners, slopes, table)
        return gradient.add_(self._incoming(sample.reader_sources, read_slopes, table)), scores


@compiled
def _sample(
    sources: Tensor, targets: Tensor, pool: Tensor, slots_by_node: Tensor, offsets: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    edges = len(pool)
    slots = torch.arange(edges, dtype=torch.int32, device=pool.device)[:, None] + offsets
    negatives = pool[torch.where(slots >= edges, slots - edges, slots)]
    readers = slots_by_node[:, None] - offsets
    readers = torch.where(readers < 0, readers + edges, readers)
    column = torch.arange(1, PAIRS_PER_EDGE, dtype=torch.int32, device=pool.device)
    partners = torch.cat([targets[:, None], negatives], dim=1)
    return partners, readers * PAIRS_PER_EDGE + column, sources[readers]


@compiled
def _dots(table: Tensor, sources: Tensor, partners: Tensor) -> Tensor:
    # Compiled, the gathered rows are never stored: at 20 million edges they would take 61 GB.
    return (table[sources][:, None] * table[partners]).sum(-1)


@compiled
def _slopes(scores: Tensor, weights: Tensor, readers: Tensor) -> tuple[Tensor, Tensor]:
    slopes = weights * torch.sigmoid(torch.where(weights < 0, -scores, scores))
    return slopes, slopes[readers]
