"""The negative-sampling loss over all directed edges, with its gradient gathered row by row."""

from typing import NamedTuple

import torch
from torch import Tensor

from cahne.model import NEGATIVES
from cahne.network import Network
from cahne.products import SparseProduct
from cahne.runtime import Fastest, compiled


class Sample(NamedTuple):
    """Edge e's k-th negative is in slot e + offsets[k] of the pool, which wraps round."""

    partners: Tensor
    """For each edge, its target and then its negatives."""
    places: Tensor
    """The same as rows of the table followed by the pool."""
    readers: Tensor
    """For each slot of the pool, taken in node order, the edges that read it."""
    reader_sources: Tensor


class EdgeLoss:
    def __init__(self, network: Network, device: torch.device) -> None:
        arrays = (network.sources(), network.graph.indices, network.pool)
        self.sources, self.targets, self._pool = (
            torch.from_numpy(a).to(device).int() for a in arrays
        )
        nodes = len(network.ids)
        self._nodes = nodes
        self._slots_by_node = torch.argsort(self._pool, stable=True).int()
        self._outgoing = SparseProduct((1 + NEGATIVES) * self.sources.bincount(minlength=nodes))
        self._incoming = SparseProduct(NEGATIVES * self._pool.bincount(minlength=nodes))
        if device.type == "cpu":
            self._staged = torch.cat([torch.arange(nodes, dtype=torch.int32), self._pool])
            self._singly = torch.arange(len(self._staged), dtype=torch.int32)
            self._scores = Fastest(self._scores_in_place, self._scores_staged)
        else:
            self._scores = Fastest(self._scores_in_place)

    def sample(self, offsets: Tensor) -> Sample:
        edges = (self.sources, self.targets)
        return Sample(*_sample(*edges, self._pool, self._slots_by_node, offsets, self._nodes))

    def gradient(self, table: Tensor, sample: Sample, weights: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the gradient of the mean loss, and the scores. Edges weigh as their sources."""
        scores = self._scores(table, sample.partners, sample.places)
        slopes, read_slopes = _slopes(scores, weights, self.sources, self.targets, sample.readers)
        gradient = self._outgoing(sample.partners, slopes, table)
        return gradient.add_(self._incoming(sample.reader_sources, read_slopes, table)), scores

    def _scores_in_place(self, table: Tensor, partners: Tensor, _places: Tensor) -> Tensor:
        return _dots(table, self.sources, table, partners)

    def _scores_staged(self, table: Tensor, _partners: Tensor, places: Tensor) -> Tensor:
        """Copies the pool's rows once, to read them in order: it wins when tables outgrow cache."""
        staged = torch.nn.functional.embedding_bag(self._staged, table, self._singly, mode="sum")
        return _dots(table, self.sources, staged, places)


@compiled
def _sample(
    sources: Tensor, targets: Tensor, pool: Tensor, by_node: Tensor, offsets: Tensor, nodes: int
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    edges = len(pool)
    slots = torch.arange(edges, dtype=torch.int32, device=pool.device)[:, None] + offsets
    slots = torch.where(slots >= edges, slots - edges, slots)
    readers = by_node[:, None] - offsets
    readers = torch.where(readers < 0, readers + edges, readers)
    partners = torch.cat([targets[:, None], pool[slots]], dim=1)
    places = torch.cat([targets[:, None], nodes + slots], dim=1)
    return partners, places, readers, sources[readers]


@compiled
def _dots(left: Tensor, rows: Tensor, right: Tensor, columns: Tensor) -> Tensor:
    # Compiled, the gathered rows are never stored: at 20 million edges they would take 61 GB.
    return (left[rows][:, None] * right[columns]).sum(-1)


@compiled
def _slopes(
    scores: Tensor, weights: Tensor, sources: Tensor, targets: Tensor, readers: Tensor
) -> tuple[Tensor, Tensor]:
    chance = torch.sigmoid(scores) / len(scores)
    weight = weights[sources][:, None]
    # The reversed edge has the same score, so its share of the source's gradient is added here.
    linked = (weight + weights[targets][:, None]) * (chance[:, :1] - 1 / len(scores))
    slopes = torch.cat([linked, weight * chance[:, 1:]], dim=1)
    return slopes, slopes[readers, torch.arange(1, 1 + NEGATIVES, device=scores.device)]
