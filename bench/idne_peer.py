"""Trains IDNE in PyTorch until it reaches a link AUC, and prints its time as one line of JSON.

It takes Weft's shortcuts: the simplified model, tf-idf rows, weight decay, centring, and steps over
the whole graph. Nothing is compiled, which would take longer than the training.
"""

import argparse

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor
from torch.nn.functional import softplus

from cahne.corpus import tokenise
from cahne.products import SparseMatrix
from cahne.runtime import Replay, open_device
from closed.content import tf_idf
from files import read_network
from link_split import TestPairs
from options import positive
from pursuit import parse_arguments, pursue

DIM = 256
START_LENGTH = 0.3
WEIGHT_DECAY = 0.3


class Partners:
    """Draws for each node i a node j in proportion to (A + A²)_ij, or i if it has no links."""

    def __init__(self, graph: csr_array, device: torch.device) -> None:
        degrees = np.diff(graph.indptr)
        reach = np.concatenate([[0], np.cumsum(1 + degrees[graph.indices])])
        self._reach = torch.tensor(reach, device=device)
        self._offsets = torch.tensor(graph.indptr, dtype=torch.int64, device=device)
        self._targets = torch.tensor(graph.indices, dtype=torch.int64, device=device)
        self._nodes = torch.arange(len(degrees), device=device)
        self._first = self._reach[self._offsets[:-1]]
        self._paths = self._reach[self._offsets[1:]] - self._first

    def draw(self) -> Tensor:
        # Through each neighbour lead one path that ends there, and one for each of its links.
        path = (
            self._first + (torch.rand_like(self._paths, dtype=torch.float64) * self._paths).long()
        )
        last = len(self._targets) - 1
        edge = (torch.searchsorted(self._reach, path, right=True) - 1).clamp(max=last)
        near, onward = self._targets[edge], path - self._reach[edge]
        far = self._targets[(self._offsets[near] + onward - 1).clamp(0, last)]
        return torch.where(self._paths == 0, self._nodes, torch.where(onward == 0, near, far))


class Idne:
    def __init__(
        self, bags: csr_array, graph: csr_array, rate: float, pool: int, device: torch.device
    ) -> None:
        entries = bags.tocoo()
        rows, columns, values = (
            torch.tensor(part, device=device) for part in (entries.row, entries.col, entries.data)
        )
        self._bags = SparseMatrix(bags.shape[0], rows, columns, values)
        self._holders = SparseMatrix(bags.shape[1], columns, rows, values)
        self._pool = pool
        self._partners = Partners(graph, device)
        self._words = torch.randn(bags.shape[1], DIM, device=device) * START_LENGTH / DIM**0.5
        self._words.grad = torch.zeros_like(self._words)
        self._adam = torch.optim.Adam(
            [self._words],
            lr=rate,
            weight_decay=WEIGHT_DECAY,
            fused=True,
            capturable=device.type == "cuda",
        )
        self.step = Replay(self._descend, device)

    def score(self, test: TestPairs) -> np.ndarray:
        texts = self._bags.times(self._words).cpu().numpy()
        filled = texts.any(axis=1)
        texts[filled] -= texts[filled].mean(axis=0)
        return test.cosines(texts)

    def _descend(self) -> None:
        texts = self._bags.times(self._words).requires_grad_()
        partners = texts.index_select(0, self._partners.draw())
        noise = texts.index_select(0, torch.randint(len(texts), (self._pool,), device=texts.device))
        loss = (softplus(-(texts * partners).sum(1)) + softplus(texts @ noise.T).mean(1)).sum()
        (gradient,) = torch.autograd.grad(loss, texts)
        # embedding_bag's own backward pass sorts the words anew each time.
        self._words.grad = self._holders.times(gradient)
        self._adam.step()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learning-rate", type=float, default=0.01)
    parser.add_argument("--pool", type=positive, default=256, help="negatives that nodes share")
    arguments = parse_arguments(parser)
    ids, texts, graph = read_network(arguments.dataset)
    bags, _ = tf_idf(tokenise(texts, arguments.vocabulary, arguments.threads).counts())
    model = Idne(bags, graph, arguments.learning_rate, arguments.pool, open_device(arguments))
    pursue(arguments, ids, model.step, model.score)


if __name__ == "__main__":
    main()
