"""Sparse and dense products, each by the fastest kernel that PyTorch has for the device."""

from collections.abc import Callable

import torch
from torch import Tensor

from cahne.runtime import Fastest


class SparseProduct:
    """Sparse times dense, for a CSR matrix whose row lengths are fixed."""

    def __init__(self, row_lengths: Tensor) -> None:
        if row_lengths.sum().item() >= 2**31:
            raise SystemExit("the network is too large for the peer's 32-bit sparse indices")
        self._starts = torch.nn.functional.pad(row_lengths.cumsum(0), (1, 0)).int()
        # On the CPU embedding_bag beats CSR three to five times. On CUDA it walks each row
        # serially, so cuSPARSE may win where some rows are long.
        self._kernel = Fastest(_bag, _csr) if row_lengths.is_cuda else Fastest(_bag)

    def __call__(self, columns: Tensor, values: Tensor, dense: Tensor) -> Tensor:
        return self._kernel(self._starts, columns.flatten(), values.flatten(), dense)


class SparseMatrix:
    """A matrix whose entry i lies at (rows[i], columns[i]) and carries payload[i].

    The payload is the entry's value, or says where to find a value that changes each step.
    """

    def __init__(self, height: int, rows: Tensor, columns: Tensor, payload: Tensor) -> None:
        order = torch.argsort(rows, stable=True)
        self.payload = payload[order]
        self._columns = columns[order].int()
        self._product = SparseProduct(torch.bincount(rows, minlength=height))

    def times(self, dense: Tensor, values: Tensor | None = None) -> Tensor:
        return self._product(self._columns, self.payload if values is None else values, dense)


def dense_product(device: torch.device) -> Fastest:
    return _dense(device, torch.mm, _one_dnn)


def batched_product(device: torch.device) -> Fastest:
    return _dense(device, torch.bmm, _one_dnn_batched)


def added_batched_product(device: torch.device) -> Fastest:
    """Adds the product of its second and third operands to its first."""
    return _dense(device, Tensor.baddbmm_, _one_dnn_added)


def _dense(
    device: torch.device, usual: Callable[..., Tensor], one_dnn: Callable[..., Tensor]
) -> Fastest:
    """The usual kernels call MKL, which on AMD processors runs at about half of oneDNN's speed."""
    if device.type == "cpu" and torch.backends.mkldnn.is_available():
        return Fastest(usual, one_dnn)
    return Fastest(usual)


def _one_dnn(left: Tensor, right: Tensor) -> Tensor:
    return torch.ops.mkldnn._linear_pointwise(left, right.T, None, "none", [], "")


def _one_dnn_batched(lefts: Tensor, rights: Tensor) -> Tensor:
    return torch.stack(list(map(_one_dnn, lefts, rights)))


def _one_dnn_added(totals: Tensor, lefts: Tensor, rights: Tensor) -> Tensor:
    for total, left, right in zip(totals, lefts, rights, strict=True):
        total.add_(_one_dnn(left, right))
    return totals


def _bag(starts: Tensor, columns: Tensor, values: Tensor, dense: Tensor) -> Tensor:
    return torch.nn.functional.embedding_bag(
        columns, dense, starts, mode="sum", per_sample_weights=values, include_last_offset=True
    )


def _csr(starts: Tensor, columns: Tensor, values: Tensor, dense: Tensor) -> Tensor:
    shape = (len(starts) - 1, len(dense))
    return torch.sparse_csr_tensor(starts, columns, values, shape, check_invariants=False) @ dense
