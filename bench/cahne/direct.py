"""The direct peer: small batches, a convolution over each text in the batch, and autograd."""

import torch
from torch import Tensor
from torch.nn import functional

from cahne.context import EMPTY, slot_weights
from cahne.model import HALF, NEGATIVES, RATES, Tables
from cahne.network import Network

BATCH = 64
NODES_PER_EXPORT = 512


class DirectPeer:
    edges_per_step = BATCH

    def __init__(self, network: Network, tables: Tables) -> None:
        self.tables = Tables(*(table.requires_grad_() for table in tables))
        groups = [{"params": [t], "lr": rate} for t, rate in zip(self.tables, RATES, strict=True)]
        self.optimiser = torch.optim.Adam(groups, fused=True)
        self._device = device = tables.words.device
        self.sources = torch.from_numpy(network.sources()).to(device).long()
        self.targets = torch.from_numpy(network.graph.indices).to(device).long()
        self._noise = torch.from_numpy(network.noise).to(device)
        self._tokens = torch.from_numpy(network.corpus.tokens).to(device)
        self._starts = torch.from_numpy(network.corpus.starts).to(device)
        self._context = torch.from_numpy(network.context).to(device).long()
        self._importance = torch.from_numpy(network.importance).to(device)
        self._slot_weights = torch.from_numpy(slot_weights(network.context)).to(device)

    def step(self) -> None:
        edges = torch.randint(len(self.sources), (BATCH,), device=self._device)
        negatives = self._noise.multinomial(BATCH * NEGATIVES, replacement=True).view(BATCH, -1)
        self.optimiser.zero_grad()
        self.loss(self.sources[edges], self.targets[edges], negatives).backward()
        self.optimiser.step()

    def loss(self, sources: Tensor, targets: Tensor, negatives: Tensor) -> Tensor:
        nodes = torch.column_stack([sources, targets, negatives])
        structure = functional.embedding(nodes, self.tables.structure)
        context = self.mix(nodes.flatten()).view_as(structure)
        scores = [(half[:, :1] * half[:, 1:]).sum(-1) for half in (structure, context)]
        return self.loss_of_scores(sources, *scores)

    def loss_of_scores(self, sources: Tensor, structure: Tensor, context: Tensor) -> Tensor:
        return (self._importance[sources] * _edge_losses(structure) + _edge_losses(context)).sum()

    def context_vectors(self) -> Tensor:
        nodes = torch.arange(len(self._context), device=self._device)
        with torch.no_grad():
            return torch.cat([self.mix(part) for part in nodes.split(NODES_PER_EXPORT)])

    def encode(self, nodes: Tensor) -> Tensor:
        """Texts are laid end to end, a zero after each, which is cheaper than padding them."""
        lengths = self._starts[nodes + 1] - self._starts[nodes]
        spans = lengths.clamp(min=1) + 1
        text = torch.repeat_interleave(spans)
        place = torch.arange(len(text), device=self._device) - (spans.cumsum(0) - spans)[text]
        is_word = place < lengths[text]
        tokens = self._tokens[torch.where(is_word, self._starts[nodes][text] + place, 0)]
        vectors = functional.embedding(tokens, self.tables.words) * is_word[:, None]
        windows = functional.conv1d(vectors.T[None], self.tables.kernel.permute(2, 1, 0))[0].T
        positions = (lengths - 1).clamp(min=1)[text]
        shares = (place < positions) / positions
        pooled = vectors.new_zeros(len(nodes), HALF)
        pooled = pooled.index_add(0, text[:-1], windows * shares[:-1, None])
        return torch.tanh(pooled + self.tables.bias)

    def mix(self, nodes: Tensor) -> Tensor:
        context = self._context[nodes]
        filled = context != EMPTY
        needed = torch.column_stack([nodes, torch.where(filled, context, nodes[:, None])])
        distinct, where = needed.unique(return_inverse=True)
        texts = functional.embedding(where, self.encode(distinct))
        own, others = texts[:, :1], texts[:, 1:]
        logits = -(own - others).square().sum(-1)
        attention = torch.softmax(logits.masked_fill(~filled, -1e30), dim=1)
        return own[:, 0] + ((attention * self._slot_weights[nodes])[..., None] * others).sum(1)


def _edge_losses(scores: Tensor) -> Tensor:
    return -functional.logsigmoid(scores[:, 0]) - functional.logsigmoid(-scores[:, 1:]).sum(1)
