"""CANE's weights, loss and export, with Weft's departures."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy.sparse import csr_array, triu
from sklearn.preprocessing import normalize as unit_rows
from torch import Tensor
from torch.nn.functional import normalize, pad, softplus

from cahne.corpus import Corpus
from cahne.model import POOLED_LENGTH, diffusion, node_vectors, spectral_words
from cahne.network import NOISE_POWER
from cane.attention import MutualAttention

HALF = 100
TEXT_LENGTH = 300
CROSS_WEIGHT = 0.3
START_SELF_SCORE = 8
START_NOISE = 0.3
PAPER_DEVIATION = 0.3
# Shares of the learning rate for the free vectors, the words, the kernel, the bias and W.
RATES = (1, 1, 1, 1, 0.1)
FITTED_RATES = (0.1, 1, 1 / (4 * HALF), 1 / (4 * HALF), 0.01)
EXPORTED_AT_ONCE = 8192


@dataclass(frozen=True)
class Schedule:
    fitted: bool
    rate: float
    batch: int
    """Edges in a step."""


class Cane:
    def __init__(
        self, corpus: Corpus, graph: csr_array, schedule: Schedule, seed: int, device: torch.device
    ) -> None:
        self._random = np.random.default_rng(seed)
        self._device = device
        self._texts = csr_array(
            (np.ones(len(corpus.tokens), bool), corpus.tokens, corpus.starts),
            (graph.shape[0], corpus.words),
        )
        self._padding = corpus.words
        upper = triu(graph)
        self._edges = np.stack([upper.row, upper.col], axis=1).astype(np.int64)
        self._batch = min(schedule.batch, len(self._edges))
        self._waiting = self._edges[:0]
        self._degrees = np.diff(graph.indptr)
        self._noise = np.cumsum(self._degrees**NOISE_POWER)
        arrays = self._fitted(corpus, graph) if schedule.fitted else self._unfitted(corpus)
        self._tables = [
            torch.tensor(a, dtype=torch.float32, device=device).contiguous().requires_grad_()
            for a in arrays
        ]
        rates = [schedule.rate * share for share in (FITTED_RATES if schedule.fitted else RATES)]
        groups = [{"params": [t], "lr": r} for t, r in zip(self._tables, rates, strict=True)]
        self._adam = torch.optim.Adam(groups, fused=True)

    def step(self) -> None:
        if len(self._waiting) < self._batch:
            self._waiting = self._random.permuted(self._random.permutation(self._edges), axis=1)
        (u, v), self._waiting = self._waiting[: self._batch].T, self._waiting[self._batch :]
        z = np.searchsorted(self._noise, self._random.random(len(u)) * self._noise[-1], "right")
        first, second = self._read(np.tile(u, 2), np.concatenate([v, z]))
        (t_uv, t_uz), (t_vu, t_zu) = first.chunk(2), second.chunk(2)
        nodes = torch.tensor(np.concatenate([u, v, z]), device=self._device)
        s_u, s_v, s_z = self._tables[0].index_select(0, nodes).chunk(3)
        loss = _contrast(s_u, s_v, s_u, s_z) + _contrast(t_uv, t_vu, t_uz, t_zu)
        loss += CROSS_WEIGHT * (_contrast(s_u, t_vu, s_u, t_zu) + _contrast(s_v, t_uv, s_v, t_zu))
        self._adam.zero_grad()
        loss.backward()
        self._adam.step()
        with torch.no_grad():
            normalize(self._tables[0], out=self._tables[0])

    def vectors(self) -> np.ndarray:
        alone = np.flatnonzero(self._degrees == 0)
        pairs = np.concatenate([self._edges, np.stack([alone, alone], axis=1)])
        with torch.no_grad():
            text = torch.zeros_like(self._tables[0])
            for part in np.array_split(pairs, -(-len(pairs) // EXPORTED_AT_ONCE)):
                for nodes, read in zip(part.T, self._read(*part.T), strict=True):
                    text.index_add_(0, torch.tensor(nodes, device=self._device), read)
            linked = torch.tensor(self._degrees > 0, device=self._device)
            return node_vectors(self._tables[0] * linked[:, None], text)

    def _read(self, left: np.ndarray, right: np.ndarray) -> tuple[Tensor, Tensor]:
        """Convolves each distinct text once, through a table of products for each word."""
        _, words, kernel, bias, matrix = self._tables
        nodes, places = np.unique(np.concatenate([left, right]), return_inverse=True)
        texts = self._texts[nodes]
        following = np.append(texts.indices, self._padding)[1:]
        following[texts.indptr[1:][np.diff(texts.indptr) > 0] - 1] = self._padding
        own, after = (
            pad(words @ block, (0, 0, 0, 1)).index_select(0, torch.tensor(t, device=self._device))
            for block, t in zip(kernel, (texts.indices, following), strict=True)
        )
        hidden = pad((own + after + bias).tanh_(), (0, 0, 0, 1))
        attention = MutualAttention(texts.indptr.astype(np.int64), self._device)
        return attention(hidden, (matrix + matrix.T) / 2, *np.split(places, 2))

    def _fitted(self, corpus: Corpus, graph: csr_array) -> list[np.ndarray]:
        counts = corpus.counts()
        words = spectral_words(graph, counts, self._random, HALF)
        pooling = unit_rows(counts[np.diff(counts.indptr) > 0], "l1")
        words -= (pooling @ words).mean(axis=0)
        words *= POOLED_LENGTH / np.sqrt(np.square(pooling @ words).sum(axis=1).mean())
        noise = unit_rows(self._random.standard_normal((graph.shape[0], HALF), np.float32))
        structure = diffusion(graph, rounds=12, reach=0.95)(
            unit_rows(counts @ words) + START_NOISE * noise
        )
        # Averaging two words about halves a word's square.
        square = np.average(np.square(words).sum(axis=1), weights=counts.sum(axis=0)) / 2
        same = np.eye(HALF)
        kernel = np.stack([same / 2] * 2)
        return [
            unit_rows(structure),
            words,
            kernel,
            np.zeros(HALF),
            same * START_SELF_SCORE / square,
        ]

    def _unfitted(self, corpus: Corpus) -> list[np.ndarray]:
        shapes = [(len(self._degrees), HALF), (corpus.words, HALF), (2, HALF, HALF), (HALF, HALF)]
        structure, words, kernel, matrix = (
            self._random.normal(0, PAPER_DEVIATION, s) for s in shapes
        )
        return [unit_rows(structure), words, kernel / HALF**0.5, np.zeros(HALF), matrix / HALF**0.5]


def shortened(corpus: Corpus) -> Corpus:
    lengths = np.diff(corpus.starts)
    places = np.arange(len(corpus.tokens)) - np.repeat(corpus.starts[:-1], lengths)
    starts = np.concatenate([[0], np.minimum(lengths, TEXT_LENGTH).cumsum()])
    return Corpus(corpus.tokens[places < TEXT_LENGTH], starts, corpus.words)


def _contrast(x: Tensor, partner: Tensor, y: Tensor, stranger: Tensor) -> Tensor:
    return softplus(-(x * partner).sum(1)).sum() + softplus((y * stranger).sum(1)).sum()
