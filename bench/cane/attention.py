"""Mutual attention for a batch of pairs, in buckets of about equal lengths."""

import numpy as np
import torch
from torch import Tensor

# Lengths round up to multiples of this. A GPU prefers fewer launches to less padding.
GRAIN = {"cpu": 16, "cuda": 64}


class MutualAttention:
    """Text i has the rows starts[i]:starts[i + 1] of the words. A last row of zeros pads all."""

    def __init__(self, starts: np.ndarray, device: torch.device) -> None:
        self._device = device
        self._padding = int(starts[-1])
        self._starts = torch.tensor(starts[:-1], device=device)
        self._lengths = torch.tensor(np.diff(starts), device=device)
        grain = GRAIN[device.type]
        self._padded = np.maximum(1, -(-np.diff(starts) // grain)) * grain

    def __call__(
        self, words: Tensor, matrix: Tensor, left: np.ndarray, right: np.ndarray
    ) -> tuple[Tensor, Tensor]:
        """Returns the left texts as read beside the right ones, and the reverse."""
        shapes = self._padded[left] << 32 | self._padded[right]
        order = np.argsort(shapes, kind="stable")
        _, firsts, counts = np.unique(shapes[order], return_index=True, return_counts=True)
        sides = []
        for texts in (left[order], right[order]):
            buckets = torch.tensor(texts, device=self._device).split(counts.tolist())
            sides.append(list(map(self._rows, buckets, self._padded[texts[firsts]].tolist())))
        own, other = sides
        # One gather for all buckets: the backward pass of each fills a whole table with zeros.
        gathered = _gather(words, own + other)
        queries = _gather(words @ matrix, own)
        results = [
            self._attend(*bucket)
            for bucket in zip(
                queries, gathered[: len(own)], gathered[len(own) :], own, other, strict=True
            )
        ]
        back = torch.tensor(np.argsort(order), device=self._device)
        first, second = (
            torch.cat(side).index_select(0, back) for side in zip(*results, strict=True)
        )
        return first, second

    def _rows(self, texts: Tensor, width: int) -> Tensor:
        places = torch.arange(width, device=self._device)
        held = places < self._lengths[texts, None]
        return torch.where(held, self._starts[texts, None] + places, self._padding)

    def _attend(
        self, queries: Tensor, own: Tensor, other: Tensor, own_rows: Tensor, other_rows: Tensor
    ) -> tuple[Tensor, Tensor]:
        # Padding scores tanh(0), so the sums need no mask.
        scores = torch.bmm(queries, other.mT).tanh_()
        own_held, other_held = own_rows != self._padding, other_rows != self._padding
        return (
            _pool(scores.sum(2), own, own_held, other_held),
            _pool(scores.sum(1), other, other_held, own_held),
        )


def _gather(table: Tensor, buckets: list[Tensor]) -> list[Tensor]:
    rows = table.index_select(0, torch.cat([bucket.flatten() for bucket in buckets]))
    parts = rows.split([bucket.numel() for bucket in buckets])
    return [part.unflatten(0, bucket.shape) for part, bucket in zip(parts, buckets, strict=True)]


def _pool(sums: Tensor, words: Tensor, held: Tensor, facing: Tensor) -> Tensor:
    means = sums / facing.sum(1, keepdim=True).clamp(min=1)
    weights = means.masked_fill(~held, -1e4).softmax(1)
    return torch.bmm(weights[:, None], words)[:, 0]
