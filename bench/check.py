"""Checks that the fast peer computes what the direct one does: vectors, loss, gradients, Adam."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import torch
from scipy.sparse.csgraph import shortest_path
from torch import Tensor

from cahne.context import EMPTY, SLOTS
from cahne.direct import DirectPeer
from cahne.fast import FastPeer
from cahne.model import Tables, start_tables
from cahne.network import Network, prepare
from cahne.runtime import configure

NODES = 300
TOLERANCE = 1e-3


def small_network(words: int) -> Network:
    """Has hubs, isolated nodes, repeated words, and texts of no word or one."""
    random = np.random.default_rng(words)
    ends = (NODES * random.random((400, 2)) ** [4, 1]).astype(int)
    texts = [random.integers(words, size=random.integers(16)) for _ in range(NODES)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "edges.tsv").write_text("".join(f"{u}\t{v}\n" for u, v in ends))
        rows = (f"{i}\t{' '.join(f'w{w}' for w in text)}\n" for i, text in enumerate(texts))
        Path(folder, "docs.tsv").write_text("".join(rows))
        return prepare(Path(folder), None, 1, 1)


def expect_close(name: str, actual: Tensor, expected: Tensor) -> None:
    error = ((actual - expected).norm() / expected.norm()).item()
    print(f"  {name}: relative error {error:.1e}")
    if not error < TOLERANCE:
        raise SystemExit(f"the peers disagree on {name}")


def check_context(network: Network) -> None:
    for node, hops in enumerate(shortest_path(network.graph, unweighted=True)):
        near = np.flatnonzero((hops == 1) | (hops == 2))
        expected = sorted(near, key=lambda j: (hops[j], -network.importance[j])) + [EMPTY] * SLOTS
        if network.context[node].tolist() != expected[:SLOTS]:
            raise SystemExit(f"node {node} has the wrong context")


def check_peers(network: Network, device: torch.device) -> None:
    torch.manual_seed(1)
    start = start_tables(network, "random", 1, device)
    # The usual start has equal shifts and no bias, which would hide mistakes in both.
    start = Tables(*(0.3 * table + 0.05 * torch.randn_like(table) for table in start))
    fast = FastPeer(network, Tables(*(table.clone() for table in start)))
    direct = DirectPeer(network, Tables(*(table.clone() for table in start)))
    nodes, edges = (torch.arange(n, device=device) for n in (NODES, fast.edges_per_step))

    def direct_loss() -> Tensor:
        negatives = direct.pool[(edges[:, None] + fast.offsets) % len(edges)]
        direct.optimiser.zero_grad()
        loss = direct.loss(direct.sources, direct.targets, negatives)
        loss.backward()
        return loss

    for _ in range(3):
        fast.step()
        direct_loss()
        direct.optimiser.step()
    for name, first, ours, theirs in zip(
        Tables._fields, start, fast.tables, direct.tables, strict=True
    ):
        expect_close(f"Adam's change to {name}", ours - first, theirs - first)

    expect_close("text vectors", fast.text.forward(fast.tables), direct.encode(nodes))
    expect_close("context vectors", fast.context_vectors(), direct.context_vectors())
    gradients, *scores = fast.gradients()
    expect_close("loss", direct.loss_of_scores(direct.sources, *scores), direct_loss())
    for name, gradient, table in zip(Tables._fields, gradients, direct.tables, strict=True):
        expect_close(f"gradient of {name}", gradient, table.grad)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    device = torch.device(parser.parse_args().device)
    # Fewer words than documents, then more: the fast encoder has a path for each.
    networks = [small_network(words) for words in (NODES // 3, NODES * 3)]
    configure(1)
    torch.backends.cudnn.allow_tf32 = False
    for network in networks:
        print(f"{NODES} documents, {network.corpus.words} words")
        check_context(network)
        check_peers(network, device)


if __name__ == "__main__":
    main()
