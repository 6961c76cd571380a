"""Classifies a dataset's nodes with scikit-learn, and prints scores and seconds as JSON.

The seconds cover scaling, fitting and guessing. `--write-ids` saves the first split, so that
`weft evaluate labels --train-ids` can score the same one.
"""

import argparse
import json
import time
from pathlib import Path
from statistics import fmean

import numpy as np
from joblib import parallel_config
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from dataset import locate, read_columns
from options import positive

INVERSE_PENALTY = 10
# liblinear penalises its intercept, and less so the larger the constant feature is.
INTERCEPT_SCALING = 10


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a folder with vectors.npy and ids.txt")
    parser.add_argument("dataset", type=Path, help="a folder with labels.tsv")
    parser.add_argument(
        "--solver", choices=["lbfgs", "liblinear", "newton-cg", "newton-cholesky"], default="lbfgs"
    )
    parser.add_argument("--softmax", action="store_true", help="not one-versus-rest")
    parser.add_argument("--tolerance", type=float, default=1e-5)
    parser.add_argument("--train-share", type=float, default=0.5)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--repeats", type=positive, default=1)
    parser.add_argument("--threads", type=positive, default=2)
    parser.add_argument("--write-ids", type=Path, help="a file for the training nodes")
    parser.add_argument("--auc", action="store_true", help="also give the micro-averaged AUC")
    return parser.parse_args()


def read(model: Path, dataset: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Returns the labelled ids, their vectors, and which classes each has."""
    listed_nodes, listed_classes = read_columns(locate(dataset, "labels.tsv"))
    nodes, rows = np.unique(listed_nodes, return_inverse=True)
    classes, columns = np.unique(listed_classes, return_inverse=True)
    truth = np.zeros((len(nodes), len(classes)), bool)
    truth[rows, columns] = True
    ids = (model / "ids.txt").read_text(encoding="utf-8").split("\n")[:-1]
    row_of = {node: row for row, node in enumerate(ids)}
    vectors = np.load(model / "vectors.npy", mmap_mode="r")
    return nodes, vectors[[row_of[node] for node in nodes.tolist()]], truth


def log_odds(
    known: np.ndarray, truth: np.ndarray, asked: np.ndarray, arguments: argparse.Namespace
) -> np.ndarray:
    regression = LogisticRegression(
        C=INVERSE_PENALTY,
        solver=arguments.solver,
        tol=arguments.tolerance,
        intercept_scaling=INTERCEPT_SCALING,
        max_iter=1000,
    )
    scores = np.full((len(asked), truth.shape[1]), -30, np.float32)
    if arguments.softmax:
        with threadpool_limits(arguments.threads):
            regression.fit(known, truth.argmax(1))
            scores[:, regression.classes_] = regression.decision_function(asked)
        return scores
    present = truth.any(0)
    with threadpool_limits(1), parallel_config("threading"):
        fitted = OneVsRestClassifier(regression, n_jobs=arguments.threads).fit(
            known, truth[:, present]
        )
    # One product, where decision_function would take a pass for each class.
    weights = np.vstack([each.coef_ for each in fitted.estimators_]).astype(np.float32)
    intercepts = np.hstack([each.intercept_ for each in fitted.estimators_])
    with threadpool_limits(arguments.threads):
        scores[:, present] = asked @ weights.T + intercepts
    return scores


def best(scores: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Marks each row's `counts` highest scores."""
    if counts.max() == 1:
        return scores.argmax(1)[:, None] == np.arange(scores.shape[1])
    return (-scores).argsort(1).argsort(1) < counts[:, None]


def f1(prefix: str, guesses: np.ndarray, truth: np.ndarray) -> dict[str, float]:
    """As `f1_score` gives them, which takes far longer on matrices."""
    hits, totals = 2 * (guesses & truth).sum(0), guesses.sum(0) + truth.sum(0)
    return {
        f"{prefix}Micro-F1": hits.sum() / totals.sum(),
        f"{prefix}Macro-F1": (hits / np.maximum(totals, 1)).mean(),
    }


def score(
    vectors: np.ndarray, truth: np.ndarray, split: list[np.ndarray], arguments: argparse.Namespace
) -> dict[str, float]:
    train, test = split
    counts = truth.sum(1)
    known, asked = (normalize(vectors[part], copy=False) for part in split)
    scores = log_odds(known, truth[train], asked, arguments)
    shares = f1("", best(scores, counts[test]), truth[test])
    if counts.max() > 1:
        likely = np.clip((scores > 0).sum(1), 1, counts[train].max())
        shares |= f1("untold ", best(scores, likely), truth[test])
    if arguments.auc:
        shares["Micro-AUC"] = roc_auc_score(truth[test], scores, average="micro")
    return shares


def main() -> None:
    arguments = parse_arguments()
    nodes, vectors, truth = read(arguments.model, arguments.dataset)
    if arguments.softmax and truth.sum() > len(truth):
        raise SystemExit("--softmax needs one label for each node")
    cut = [int(arguments.train_share * len(nodes))]
    seeds = range(arguments.seed, arguments.seed + arguments.repeats)
    splits = [np.split(np.random.default_rng(s).permutation(len(nodes)), cut) for s in seeds]
    if arguments.write_ids:
        arguments.write_ids.write_text("\n".join(nodes[splits[0][0]]) + "\n", encoding="utf-8")

    began = time.perf_counter()
    runs = [score(vectors, truth, split, arguments) for split in splits]
    seconds = time.perf_counter() - began
    report = {name: round(100 * fmean(run[name] for run in runs), 2) for name in runs[0]}
    print(json.dumps(report | {"seconds": round(seconds, 3)}))


if __name__ == "__main__":
    main()
