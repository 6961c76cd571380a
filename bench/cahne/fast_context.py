"""Attention over each node's context sequence, forward and backward."""

import numpy as np
import torch
from torch import Tensor

from cahne.context import EMPTY, SLOTS, slot_weights
from cahne.products import SparseMatrix
from cahne.runtime import compiled


class ContextMixer:
    """c = (I + A) t, where row i of A holds slot weight times attention for i's context nodes.

    The sparse products skip empty slots. The dots point them at the node itself, which is in cache.
    """

    def __init__(self, context: np.ndarray, device: torch.device) -> None:
        listed = torch.from_numpy(context).to(device)
        nodes = len(listed)
        own = torch.arange(nodes, dtype=torch.int32, device=device)
        self._filled = listed != EMPTY
        self._context = torch.where(self._filled, listed, own[:, None])
        self._slot_weights = torch.from_numpy(slot_weights(context)).to(device)

        slots = self._filled.flatten().nonzero().flatten().int()
        owners, members = slots // SLOTS, listed.flatten()[slots]
        rows, columns = torch.cat([own, owners]), torch.cat([own, members])
        slots_or_self = torch.cat([torch.full_like(own, EMPTY), slots])
        self._mix = SparseMatrix(nodes, rows, columns, slots_or_self)
        self._mix_back = SparseMatrix(nodes, columns, rows, slots_or_self)
        self._both_ways = SparseMatrix(
            nodes, torch.cat([owners, members]), torch.cat([members, owners]), slots.repeat(2)
        )

    def forward(self, texts: Tensor) -> Tensor:
        self._texts = texts
        self._attention, self._weights = _attend(
            texts, self._context, self._filled, self._slot_weights
        )
        return self._mix.times(texts, _entries(self._weights, self._mix.payload))

    def backward(self, gradient: Tensor) -> Tensor:
        """Turns the gradient of c into that of the texts before their tanh."""
        texts = self._texts
        pulls = _pulls(gradient, texts, self._context, self._attention, self._weights)
        mixed = self._mix_back.times(gradient, _entries(self._weights, self._mix_back.payload))
        pulled = self._both_ways.times(texts, _entries(pulls, self._both_ways.payload))
        # A node's own pulls sum to zero, as softmax gradients do; those it receives do not.
        received = pulls.new_zeros(len(texts))
        received.index_add_(0, self._context.flatten(), pulls.flatten())
        return _through_tanh(mixed, pulled, received, texts)


@compiled
def _attend(
    texts: Tensor, context: Tensor, filled: Tensor, weights: Tensor
) -> tuple[Tensor, Tensor]:
    distances = (texts[:, None] - texts[context]).square().sum(-1)
    attention = torch.softmax(torch.where(filled, -distances, -1e30), dim=1)
    return attention, attention * weights


@compiled
def _entries(by_slot: Tensor, slots: Tensor) -> Tensor:
    return torch.where(slots == EMPTY, 1.0, by_slot.flatten()[slots.clamp(min=0)])


@compiled
def _pulls(
    gradient: Tensor, texts: Tensor, context: Tensor, attention: Tensor, weights: Tensor
) -> Tensor:
    """Twice the gradient of each logit, which is the factor on t_i - t_j in that of t_j."""
    gains = weights * (gradient[:, None] * texts[context]).sum(-1)
    return 2 * (gains - attention * gains.sum(1, keepdim=True))


@compiled
def _through_tanh(mixed: Tensor, pulled: Tensor, received: Tensor, texts: Tensor) -> Tensor:
    return (mixed + pulled - received[:, None] * texts) * (1 - texts * texts)
