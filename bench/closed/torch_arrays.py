"""The array layer in PyTorch. On CUDA, its sparse products are cuSPARSE's."""

import warnings

import numpy as np
import torch
from scipy.sparse import csr_array

from closed.arrays import Dense, Sparse


class TorchArrays:
    def __init__(self, seed: int, device: str) -> None:
        if device == "cuda" and not torch.cuda.is_available():
            raise SystemExit("--device cuda: PyTorch finds no GPU")
        warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")
        torch.backends.cuda.matmul.allow_tf32 = True
        torch.manual_seed(seed)
        # Makes the device's context now, as part of start-up.
        self._device = torch.zeros(1, device=device).device

    def upload(self, values: np.ndarray) -> Dense:
        return torch.from_numpy(values).to(self._device)

    def download(self, values: Dense) -> np.ndarray:
        return values.cpu().numpy()

    def sparse(self, entries: csr_array) -> Sparse:
        entries.sort_indices()
        parts = map(self.upload, (entries.indptr, entries.indices, entries.data))
        return torch.sparse_csr_tensor(
            *parts, entries.shape, device=self._device, check_invariants=False
        )

    def transpose(self, matrix: Sparse) -> Sparse:
        return matrix.t().to_sparse_csr()

    def uniform(self, rows: int, columns: int) -> Dense:
        return torch.empty(rows, columns, device=self._device).uniform_(-0.5, 0.5)

    def row_dots(self, left: Dense, right: Dense) -> Dense:
        return torch.linalg.vecdot(left, right)

    def plus_product(self, base: Dense, matrix: Sparse, x: Dense) -> Dense:
        return torch.addmm(base, matrix, x)

    def subtract_outer(self, x: Dense, down: Dense, across: Dense) -> Dense:
        return x.addr_(down, across, alpha=-1)

    def top(self, scores: Dense, k: int) -> tuple[np.ndarray, np.ndarray]:
        values, columns = scores.topk(k)
        return self.download(values), self.download(columns)
