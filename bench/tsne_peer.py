"""Times t-SNE on a model's vectors and scores the map. Prints a report as one line of JSON.

`weft` is timed as a whole `weft report`, start-up and files included; a peer's fit is timed alone.
"""

import argparse
import json
import re
import resource
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn.manifold import TSNE

from files import write_model
from options import add_device_options, add_launcher_option, positive

NEIGHBOURS = 10
SCORED_POINTS = 4000


def quality(vectors: np.ndarray, points: np.ndarray) -> dict[str, float]:
    """Trustworthiness and kept neighbours of the first points, ranked among all of them."""
    count = len(vectors)
    scored = min(count, SCORED_POINTS)
    penalty = kept = 0
    for point in range(scored):
        gaps = np.square(points - points[point]).sum(axis=1)
        cosines = vectors @ vectors[point]
        gaps[point], cosines[point] = np.inf, -np.inf
        near = np.argpartition(gaps, NEIGHBOURS)[:NEIGHBOURS]
        ranks = 1 + (cosines > cosines[near, None]).sum(axis=1)
        penalty += int(np.maximum(0, ranks - NEIGHBOURS).sum())
        kept += int((ranks <= NEIGHBOURS).sum())
    worst = scored * NEIGHBOURS * (2 * count - 3 * NEIGHBOURS - 1) / 2
    return {"trustworthiness": 1 - penalty / worst, "keptNeighbours": kept / scored / NEIGHBOURS}


def by_weft(vectors: np.ndarray, arguments: argparse.Namespace) -> np.ndarray:
    with tempfile.TemporaryDirectory() as scratch:
        folder, page = Path(scratch, "vectors"), Path(scratch, "report.html")
        ids = [str(row) for row in range(len(vectors))]
        write_model(folder, {"ids": ids}, {"vectors": vectors})
        device = ["--device", arguments.device, "--threads", str(arguments.threads)]
        command = [arguments.weft, "report", folder, *device, "--out", page]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        found = re.findall('id="data">(.*?)</script>', page.read_text(encoding="utf-8"))
    return np.array(json.loads(found[0])["map"]["places"], np.float64).reshape(-1, 2)


def by_sklearn(vectors: np.ndarray, arguments: argparse.Namespace) -> np.ndarray:
    peer = TSNE(metric="cosine", init="pca", n_jobs=arguments.threads, random_state=1)
    return peer.fit_transform(vectors)


def by_opentsne(vectors: np.ndarray, arguments: argparse.Namespace) -> np.ndarray:
    import openTSNE  # Only this peer needs it.

    peer = openTSNE.TSNE(metric="cosine", n_jobs=arguments.threads, random_state=1)
    return np.asarray(peer.fit(vectors))


def cpu_seconds() -> float:
    used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return sum(usage.ru_utime + usage.ru_stime for usage in used)


def main() -> None:
    programs = {"weft": by_weft, "sklearn": by_sklearn, "opentsne": by_opentsne}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", choices=programs)
    parser.add_argument("model", type=Path, help="folder with vectors.npy")
    parser.add_argument("--points", type=positive, default=20_000, help="default: %(default)s")
    add_device_options(parser)
    add_launcher_option(parser)
    arguments = parser.parse_args()
    vectors = np.load(arguments.model / "vectors.npy")
    vectors = np.random.default_rng(1).permutation(vectors[vectors.any(axis=1)])[: arguments.points]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    began, cpu_began = time.perf_counter(), cpu_seconds()
    points = programs[arguments.program](vectors, arguments)
    times = {"seconds": time.perf_counter() - began, "cpuSeconds": cpu_seconds() - cpu_began}
    print(json.dumps({"points": len(points), **times, **quality(vectors, points)}))


if __name__ == "__main__":
    main()
