"""The trained tables, how they start and how they are exported."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from scipy.linalg import qr, svd
from scipy.sparse import csr_array, diags_array, eye_array
from sklearn.preprocessing import normalize
from torch import Tensor

from cahne.network import Network

HALF = 128
KERNEL_WIDTH = 2
NEGATIVES = 5
LEARNING_RATE = 0.01
# A step of the kernel or the bias moves every text at once, and would soon undo the start.
SHARED_RATE = LEARNING_RATE / (2 * KERNEL_WIDTH * HALF)
RATES = (LEARNING_RATE, LEARNING_RATE, SHARED_RATE, SHARED_RATE)
"""In the order of Tables."""

POOLED_LENGTH = 0.7
POWER_ITERATIONS = 1
OVERSAMPLING = 16


class Tables(NamedTuple):
    """The parameters, or their gradients."""

    structure: Tensor
    words: Tensor
    kernel: Tensor
    """Shift by input by output."""
    bias: Tensor


def start_tables(network: Network, start: str, seed: int, device: torch.device) -> Tables:
    random = np.random.default_rng(seed)
    counts = network.corpus.counts()
    structure = random.standard_normal((counts.shape[0], HALF), np.float32)
    if start == "svd":
        structure = diffusion(network.graph, rounds=12, reach=0.95)(structure)
        words = spectral_words(network.graph, counts, random, HALF)
    else:
        words = random.standard_normal((network.corpus.words, HALF), np.float32)
    texts = np.flatnonzero(np.diff(counts.indptr))
    pooling = normalize(counts[texts[:: max(1, len(texts) // 10_000)]], "l1")
    words -= (pooling @ words).mean(axis=0)
    words *= POOLED_LENGTH / np.sqrt(np.square(pooling @ words).sum(axis=1).mean())
    kernel = np.stack([np.eye(HALF) / KERNEL_WIDTH] * KERNEL_WIDTH)
    arrays = (normalize(structure), words, kernel, np.zeros(HALF))
    return Tables(
        *(torch.tensor(a, dtype=torch.float32, device=device).contiguous() for a in arrays)
    )


def node_vectors(structure: Tensor, context: Tensor) -> np.ndarray:
    unit = torch.nn.functional.normalize
    return torch.cat([0.5 * unit(structure), unit(context)], dim=1).detach().cpu().numpy()


def diffusion(graph: csr_array, rounds: int, reach: float) -> Callable[[np.ndarray], np.ndarray]:
    scale = diags_array((graph.sum(axis=1) + 1) ** -0.5)
    step = scale @ (graph + eye_array(graph.shape[0], dtype=np.float32)) @ scale

    def diffuse(origin: np.ndarray) -> np.ndarray:
        spread = origin
        for _ in range(rounds):
            spread = (1 - reach) * origin + reach * (step @ spread)
        return spread

    return diffuse


def spectral_words(
    graph: csr_array, counts: csr_array, random: np.random.Generator, width: int
) -> np.ndarray:
    """Top right singular vectors of the diffused, centred tf-idf; each row has length idf."""
    nodes, words = counts.shape
    idf = np.log((nodes + 1) / (np.bincount(counts.indices, minlength=words) + 1)) + 1
    tf_idf = counts.copy()
    tf_idf.data = ((1 + np.log(counts.data)) * idf[counts.indices]).astype(np.float32)
    tf_idf = normalize(tf_idf)
    has_text = (np.diff(tf_idf.indptr) > 0).astype(np.float32)
    means = has_text @ tf_idf / has_text.sum()
    diffuse = diffusion(graph, rounds=6, reach=0.85)
    basis = random.standard_normal((words, width + OVERSAMPLING), np.float32)
    for _ in range(POWER_ITERATIONS + 1):
        left, _ = qr(diffuse(tf_idf @ basis - np.outer(has_text, means @ basis)), mode="economic")
        left = diffuse(left)
        basis, _, _ = svd(tf_idf.T @ left - np.outer(means, has_text @ left), full_matrices=False)
    top = basis[:, :width]
    return np.pad(normalize(top) * idf[:, None], [(0, 0), (0, width - top.shape[1])])
