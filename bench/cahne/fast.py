"""The fast peer: each step covers the whole graph, and its backward pass is written by hand."""

import torch
from torch import Tensor

from cahne.fast_context import ContextMixer
from cahne.fast_edges import EdgeLoss
from cahne.fast_text import TextEncoder
from cahne.model import LEARNING_RATE, NEGATIVES, Tables
from cahne.network import Network
from cahne.runtime import Replay, compiled

MEAN_DECAY = 0.9
SQUARE_DECAY = 0.999
EPSILON = 1e-8


class FastPeer:
    def __init__(self, network: Network, tables: Tables) -> None:
        device = tables.words.device
        self.tables = tables
        self.edges_per_step: int = network.graph.nnz
        self.offsets = torch.zeros(NEGATIVES, dtype=torch.int32, device=device)
        self.text = TextEncoder(network.corpus, device)
        self._mixer = ContextMixer(network.context, device)
        self._loss = EdgeLoss(network, device)
        importance = torch.from_numpy(network.importance).to(device)
        self._importance = self._loss.pair_weights(importance)
        self._equal = self._loss.pair_weights(torch.ones_like(importance))
        self._means = [torch.zeros_like(table) for table in tables]
        self._squares = [torch.zeros_like(table) for table in tables]
        self._steps = torch.zeros((), device=device)
        self._update = Replay(self._descend, device)

    def step(self) -> None:
        self.offsets.random_(self.edges_per_step)
        self._update()

    def context_vectors(self) -> Tensor:
        return self._mixer.forward(self.text.forward(self.tables))

    def gradients(self) -> tuple[Tables, Tensor, Tensor]:
        """Also returns both halves' scores. Training needs no loss value, so none is computed."""
        sample = self._loss.sample(self.offsets)
        structure, by_structure = self._loss.gradient(
            self.tables.structure, sample, self._importance
        )
        context, by_context = self._loss.gradient(self.context_vectors(), sample, self._equal)
        text = self.text.backward(self._mixer.backward(context))
        return Tables(structure, *text), by_structure, by_context

    def _descend(self) -> None:
        gradients, _, _ = self.gradients()
        rate, correction = _count_step(self._steps)
        _adam(list(self.tables), list(gradients), self._means, self._squares, rate, correction)


@compiled
def _count_step(steps: Tensor) -> tuple[Tensor, Tensor]:
    steps.add_(1)
    return LEARNING_RATE / (1 - MEAN_DECAY**steps), torch.rsqrt(1 - SQUARE_DECAY**steps)


@compiled
def _adam(
    tables: list[Tensor],
    gradients: list[Tensor],
    means: list[Tensor],
    squares: list[Tensor],
    rate: Tensor,
    correction: Tensor,
) -> None:
    for table, gradient, mean, square in zip(tables, gradients, means, squares, strict=True):
        mean.mul_(MEAN_DECAY).add_((1 - MEAN_DECAY) * gradient)
        square.mul_(SQUARE_DECAY).add_((1 - SQUARE_DECAY) * gradient * gradient)
        table.sub_(rate * mean / (square.sqrt() * correction + EPSILON))
