"""Checks that the fast peer computes what the direct one does: vectors, mean gradients, Adam."""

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
from cahne.model import NEGATIVES, Tables, start_tables
from cahne.network import Network, prepare
from cahne.runtime import configure

NODES = 300
TOLERANCE = 1e-3
ROUNDS = 500


def small_network(words: int) -> Network:
    """Has hubs, isolated nodes, repeated words, and texts of no word or one."""
    random = np.random.default_rng(words)
    ends = (NODES * random.random((400, 2)) ** [4, 1]).astype(int)
    texts = [random.integers(words, size=random.integers(16)) for _ in range(NODES)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "edges.tsv").write_text("".join(f"{u}\t{v}\n" for u, v in ends))
        rows = (f"{i}\t{' '.join(f'w{w}' for w in text)}\n" for i, text in enumerate(texts))
        Path(folder, "docs.tsv").write_text("".join(rows))
        return prepare(Path(folder), None, 1)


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


def mean_direct_loss(direct: DirectPeer, noise: np.ndarray, nodes: Tensor) -> Tensor:
    """Over all edges, with every node in turn as their negatives."""
    halves = (direct.tables.structure, direct.mix(nodes))
    scores = [half[direct.sources] @ half.T for half in halves]
    losses = []
    for node, chance in enumerate(noise.tolist()):
        partners = torch.nn.functional.pad(direct.targets[:, None], (0, NEGATIVES), value=node)
        picked = (half.gather(1, partners) for half in scores)
        losses.append(chance * direct.loss_of_scores(direct.sources, *picked))
    return torch.stack(losses).sum()


def mean_fast_gradients(fast: FastPeer) -> Tables:
    """Each pool's draws cover [0, 1) evenly, in its own order, which leaves little noise."""
    *pools, draws = fast.uniforms.shape
    places = torch.rand(*pools, ROUNDS * draws).argsort()
    means = Tables(*(torch.zeros_like(table) for table in fast.tables))
    for part in places.split(draws, dim=-1):
        fast.uniforms.copy_((part + 0.5) / (ROUNDS * draws))
        for mean, gradient in zip(means, fast.gradients(), strict=True):
            mean += gradient / ROUNDS
    return means


def check_peers(network: Network, device: torch.device) -> None:
    torch.manual_seed(1)
    start = start_tables(network, "random", 1, device)
    # The usual start has equal shifts and no bias, which would hide mistakes in both.
    start = Tables(*(table + 0.05 * torch.randn_like(table) for table in start))
    fast = FastPeer(network, Tables(*(table.clone() for table in start)))
    direct = DirectPeer(network, Tables(*(table.clone() for table in start)))
    nodes = torch.arange(len(network.noise), device=device)

    for _ in range(3):
        fast.uniforms.uniform_()
        for table, gradient in zip(direct.tables, fast.gradients(), strict=True):
            table.grad = gradient.contiguous()
        direct.optimiser.step()
        fast.update()
    for name, first, ours, theirs in zip(
        Tables._fields, start, fast.tables, direct.tables, strict=True
    ):
        expect_close(f"Adam's change to {name}", ours - first, theirs - first)

    expect_close("text vectors", fast.text.forward(fast.tables), direct.encode(nodes))
    expect_close("context vectors", fast.context_vectors(), direct.context_vectors())
    direct.optimiser.zero_grad()
    mean_direct_loss(direct, network.noise, nodes).backward()
    gradients = mean_fast_gradients(fast)
    for name, gradient, table in zip(Tables._fields, gradients, direct.tables, strict=True):
        expect_close(f"mean gradient of {name}", gradient, table.grad)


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
