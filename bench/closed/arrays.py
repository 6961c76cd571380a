"""The few operations that NumPy and PyTorch spell differently. For the rest, operators serve."""

from typing import Any, Protocol

import numpy as np
from scipy.sparse import csr_array

type Dense = Any
type Sparse = Any


class Arrays(Protocol):
    def upload(self, values: np.ndarray) -> Dense: ...
    def download(self, values: Dense) -> np.ndarray: ...
    def sparse(self, entries: csr_array) -> Sparse: ...
    def transpose(self, matrix: Sparse) -> Sparse: ...
    def uniform(self, rows: int, columns: int) -> Dense: ...
    def row_dots(self, left: Dense, right: Dense) -> Dense: ...

    def plus_product(self, base: Dense, matrix: Sparse, x: Dense) -> Dense:
        """base + matrix x."""

    def subtract_outer(self, x: Dense, down: Dense, across: Dense) -> Dense:
        """x - down across', which may overwrite x."""

    def top(self, scores: Dense, k: int) -> tuple[np.ndarray, np.ndarray]:
        """Each row's k highest scores and their columns. It may overwrite the scores."""


class NumpyArrays:
    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)

    def upload(self, values: np.ndarray) -> Dense:
        return values

    def download(self, values: Dense) -> np.ndarray:
        return values

    def sparse(self, entries: csr_array) -> Sparse:
        return entries

    def transpose(self, matrix: Sparse) -> Sparse:
        return matrix.T

    def uniform(self, rows: int, columns: int) -> Dense:
        values = self._random.random((rows, columns), np.float32)
        values -= 0.5
        return values

    def row_dots(self, left: Dense, right: Dense) -> Dense:
        return np.einsum("ij,ij->i", left, right)

    def plus_product(self, base: Dense, matrix: Sparse, x: Dense) -> Dense:
        product = matrix @ x
        product += base
        return product

    def subtract_outer(self, x: Dense, down: Dense, across: Dense) -> Dense:
        # In blocks, so that the outer product never leaves the cache.
        for first in range(0, len(x), 512):
            x[first : first + 512] -= down[first : first + 512, None] * across
        return x

    def top(self, scores: Dense, k: int) -> tuple[np.ndarray, np.ndarray]:
        # For so small a k, repeated argmax beats argpartition.
        rows = np.arange(len(scores))
        values, columns = [], []
        for _ in range(k):
            columns.append(scores.argmax(1))
            values.append(scores[rows, columns[-1]])
            scores[rows, columns[-1]] = -np.inf
        return np.stack(values, 1), np.stack(columns, 1)
