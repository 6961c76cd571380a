"""A dataset folder with some of its links moved to test.tsv, and the AUC of scores for those."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import triu

from closed.held_out import hold_out, pair_auc
from dataset import locate
from files import read_network

MOST_TEST_LINKS = 20_000


@dataclass(frozen=True)
class TestPairs:
    """Rows left[i] and right[i] of a model are linked where linked[i]."""

    left: np.ndarray
    right: np.ndarray
    linked: np.ndarray

    def auc(self, scores: np.ndarray) -> float:
        return 100 * pair_auc(scores[self.linked], scores[~self.linked])

    def cosines(self, vectors: np.ndarray) -> np.ndarray:
        units = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)
        return np.einsum("ij,ij->i", units[self.left], units[self.right])


def write_split(dataset: Path, train_share: float, seed: int, folder: Path) -> None:
    """Test pairs are those whose ends both have a training edge, as in published tables."""
    ids, _, graph = read_network(dataset)
    hidden = round((1 - train_share) * graph.nnz / 2)
    split = hold_out(graph, np.random.default_rng(seed), hidden)
    degrees = np.diff(split.train.indptr)
    seen = np.flatnonzero((degrees[split.left] > 0) & (degrees[split.right] > 0))
    tested = seen[:: max(1, hidden // MOST_TEST_LINKS)]
    if len(set(tested < split.links)) < 2:
        raise SystemExit(f"{dataset}: too few links to test on at a share of {train_share}")
    folder.mkdir()
    docs = locate(dataset, "docs.tsv")
    (folder / docs.name).symlink_to(docs.resolve())
    train = triu(split.train)
    files = {
        "edges.tsv": (f"{ids[u]}\t{ids[v]}\n" for u, v in zip(train.row, train.col, strict=True)),
        "test.tsv": (
            f"{ids[split.left[i]]}\t{ids[split.right[i]]}\t{int(i < split.links)}\n" for i in tested
        ),
    }
    for name, lines in files.items():
        (folder / name).write_text("".join(lines), encoding="utf-8")


def read_test(folder: Path, ids: list[str]) -> TestPairs:
    rows = {node: row for row, node in enumerate(ids)}
    pairs = (line.split("\t") for line in read_lines(folder / "test.tsv"))
    table = np.array([(rows[u], rows[v], int(linked)) for u, v, linked in pairs])
    return TestPairs(table[:, 0], table[:, 1], table[:, 2] == 1)


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")[:-1]
