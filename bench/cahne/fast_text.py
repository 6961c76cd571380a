"""The text encoder without a convolution, forward and backward.

Mean and convolution commute. With P_r the pooling matrix at shift r, the sum of P_r E K_r is
P_0 E (K_0 + K_1) + (P_1 - P_0) E K_1, and a row of P_1 - P_0 holds just a text's two ends.
"""

import numpy as np
import torch
from scipy.sparse import coo_array
from torch import Tensor

from cahne.corpus import Corpus
from cahne.model import HALF, Tables
from cahne.products import SparseMatrix, dense_product
from cahne.runtime import compiled


class TextEncoder:
    """Multiplies by the kernel on the side with fewer rows: the vocabulary or the documents.

    On that side the two terms take alternate rows, so one sparse product serves both.
    """

    def __init__(self, corpus: Corpus, device: torch.device) -> None:
        terms = _pooling_terms(corpus)
        documents, words = terms[0].shape
        self._on_words = words < documents
        rows = [t.row if self._on_words else 2 * t.row + i for i, t in enumerate(terms)]
        columns = [2 * t.col + i if self._on_words else t.col for i, t in enumerate(terms)]
        row, column, value = (
            torch.from_numpy(np.concatenate(parts)).to(device)
            for parts in (rows, columns, [t.data for t in terms])
        )
        height, width = (documents, 2 * words) if self._on_words else (2 * documents, words)
        self._pool = SparseMatrix(height, row, column, value)
        self._spread = SparseMatrix(width, column, row, value)
        self._project, self._project_back, self._gram = (dense_product(device) for _ in range(3))

    def forward(self, tables: Tables) -> Tensor:
        first, second = tables.kernel
        self._kernel = torch.cat([first + second, second], dim=1 if self._on_words else 0)
        if self._on_words:
            self._input = tables.words
            summed = self._pool.times(self._project(self._input, self._kernel).view(-1, HALF))
        else:
            self._input = self._pool.times(tables.words).view(-1, 2 * HALF)
            summed = self._project(self._input, self._kernel)
        return _activate(summed, tables.bias)

    def backward(self, before_tanh: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the gradients of the words, the kernel and the bias."""
        if self._on_words:
            projected = self._spread.times(before_tanh).view(-1, 2 * HALF)
            words = self._project_back(projected, self._kernel.T)
            whole, ends = self._gram(self._input.T, projected).chunk(2, dim=1)
        else:
            pooled = self._project_back(before_tanh, self._kernel.T)
            words = self._spread.times(pooled.view(-1, HALF))
            whole, ends = self._gram(self._input.T, before_tanh).chunk(2, dim=0)
        return words, torch.stack([whole, whole + ends]), before_tanh.sum(0)


@compiled
def _activate(summed: Tensor, bias: Tensor) -> Tensor:
    # This is tanh, three times as fast as the CPU kernel of that name.
    return 2 * torch.sigmoid(2 * (summed + bias)) - 1


def _pooling_terms(corpus: Corpus) -> tuple[coo_array, coo_array]:
    """P_0 and P_1 - P_0. A text of one word has one position, whose second word is zero."""
    lengths = np.diff(corpus.starts)
    share = (1 / np.maximum(lengths - 1, 1)).astype(np.float32)
    some, several = np.flatnonzero(lengths > 0), np.flatnonzero(lengths > 1)
    first, last = corpus.starts[some], corpus.starts[several + 1] - 1
    weights = np.repeat(share, lengths)
    weights[last] = 0
    whole = corpus.matrix(weights).tocoo()
    places = (np.concatenate([some, several]), corpus.tokens[np.concatenate([first, last])])
    return whole, coo_array((np.concatenate([-share[some], share[several]]), places), whole.shape)
