"""The fast peer: each step covers the whole graph, and its backward pass is written by hand."""

import numpy as np
import torch
from torch import Tensor

from cahne.fast_context import ContextMixer
from cahne.fast_edges import DRAWS, EdgeLoss
from cahne.fast_text import TextEncoder
from cahne.model import RATES, Tables
from cahne.network import POOLS, Network
from cahne.runtime import Replay, compiled

MEAN_DECAY = 0.9
SQUARE_DECAY = 0.999
EPSILON = 1e-8


class FastPeer:
    def __init__(self, network: Network, tables: Tables) -> None:
        device = tables.words.device
        self.tables = tables
        self.edges_per_step: int = network.graph.nnz
        self.uniforms = torch.zeros(2, POOLS, DRAWS, dtype=torch.float64, device=device)
        self.text = TextEncoder(network.corpus, device)
        self._mixer = ContextMixer(network.context, device)
        self._structure_loss = EdgeLoss(network, network.importance, device)
        self._context_loss = EdgeLoss(network, np.ones_like(network.importance), device)
        self._means = [torch.zeros_like(table) for table in tables]
        self._squares = [torch.zeros_like(table) for table in tables]
        self._steps = torch.zeros((), device=device)
        self.update = Replay(self._descend, device)

    def step(self) -> None:
        self.uniforms.uniform_()
        self.update()

    def context_vectors(self) -> Tensor:
        return self._mixer.forward(self.text.forward(self.tables))

    def gradients(self) -> Tables:
        """Training needs no loss value, so none is computed."""
        structure = self._structure_loss.gradient(self.tables.structure, self.uniforms[0])
        context = self._context_loss.gradient(self.context_vectors(), self.uniforms[1])
        return Tables(structure, *self.text.backward(self._mixer.backward(context)))

    def _descend(self) -> None:
        gradients = list(self.gradients())
        _adam(list(self.tables), gradients, self._means, self._squares, *_count_step(self._steps))


@compiled
def _count_step(steps: Tensor) -> tuple[Tensor, Tensor]:
    steps.add_(1)
    return 1 / (1 - MEAN_DECAY**steps), torch.rsqrt(1 - SQUARE_DECAY**steps)


@compiled
def _adam(
    tables: list[Tensor],
    gradients: list[Tensor],
    means: list[Tensor],
    squares: list[Tensor],
    mean_correction: Tensor,
    square_correction: Tensor,
) -> None:
    for table, gradient, mean, square, rate in zip(
        tables, gradients, means, squares, RATES, strict=True
    ):
        mean.mul_(MEAN_DECAY).add_((1 - MEAN_DECAY) * gradient)
        square.mul_(SQUARE_DECAY).add_((1 - SQUARE_DECAY) * gradient * gradient)
        table.sub_(rate * mean_correction * mean / (square.sqrt() * square_correction + EPSILON))
