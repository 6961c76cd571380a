"""Loads edges as pandas and SciPy do, or tokenises documents as scikit-learn does.

Prints a report as one line of JSON. The times leave out Python's start-up and imports; the peak
memory is the whole process's. `weft inspect` reads the same files.
"""

import argparse
import csv
import json
import resource
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from options import positive

ROWS_PER_WRITE = 1_000_000


def generate(path: Path, nodes: int, edges: int) -> dict[str, int]:
    """Ids like OpenAlex's, degrees that follow a power law, and rows in no order."""
    random = np.random.default_rng(1)
    numbers = 1_000_000_000 + random.choice(3_000_000_000, nodes, replace=False)
    ids = pa.array([f"W{number}" for number in numbers])
    schema = pa.schema({"source": pa.string(), "target": pa.string()})
    options = pyarrow.csv.WriteOptions(include_header=False, delimiter="\t", quoting_style="none")
    with path.open("xb") as file, pyarrow.csv.CSVWriter(file, schema, write_options=options) as out:
        for start in range(0, edges, ROWS_PER_WRITE):
            count = min(ROWS_PER_WRITE, edges - start)
            sources = random.integers(nodes, size=count)
            targets = (nodes * random.random(count) ** 2.5).astype(np.int64)
            out.write(pa.table([ids.take(sources), ids.take(targets)], schema=schema))
    return {"rows": edges}


def read_pairs(path: Path, engine: str) -> pd.DataFrame:
    if engine == "pyarrow":
        return pd.read_csv(path, sep="\t", header=None, engine=engine, dtype_backend="pyarrow")
    return pd.read_csv(
        path, sep="\t", header=None, dtype=object, na_filter=False, quoting=csv.QUOTE_NONE
    )


def load_edges(path: Path, engine: str, *, directed: bool) -> dict[str, int]:
    """Frees each stage's input as soon as it can, and keeps to 32 bits."""
    table = read_pairs(path, engine)
    codes, ids = pd.factorize(pd.concat([table[0], table[1]], ignore_index=True))
    del table
    pa.default_memory_pool().release_unused()
    sources, targets = np.split(codes.astype(np.int32), 2)
    del codes
    weights = (sources != targets).astype(np.float32)
    graph = sparse.csr_array((weights, (sources, targets)), shape=(len(ids), len(ids)))
    del sources, targets, weights
    graph.eliminate_zeros()
    if not directed:
        graph = graph.maximum(graph.T)
    return {"nodes": len(ids), "edges": graph.nnz // (1 if directed else 2)}


def tokenise(path: Path) -> dict[str, int]:
    """With Weft's limits on the vocabulary, but without its stemming, which would cost more."""
    vectoriser = TfidfVectorizer(
        stop_words="english", min_df=2, max_features=200_000, dtype=np.float32
    )
    with path.open(encoding="utf-8") as lines:
        rows = vectoriser.fit_transform(line.partition("\t")[2] for line in lines)
    return {"documents": rows.shape[0], "words": rows.shape[1]}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    jobs = parser.add_subparsers(dest="job", required=True)
    making = jobs.add_parser("generate", help="write a new edge list")
    making.add_argument("--nodes", type=positive, default=5_000_000)
    making.add_argument("--edges", type=positive, default=50_000_000)
    edges = jobs.add_parser("edges", help="read source<TAB>target")
    edges.add_argument("--engine", choices=["pyarrow", "c"], default="pyarrow")
    edges.add_argument("--directed", action="store_true")
    docs = jobs.add_parser("docs", help="read id<TAB>text")
    for job in making, edges, docs:
        job.add_argument("file", type=Path)
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    start, cpu_start = time.perf_counter(), time.process_time()
    if arguments.job == "generate":
        counts = generate(arguments.file, arguments.nodes, arguments.edges)
    elif arguments.job == "edges":
        counts = load_edges(arguments.file, arguments.engine, directed=arguments.directed)
    else:
        counts = tokenise(arguments.file)
    costs = {
        "seconds": round(time.perf_counter() - start, 2),
        "cpuSeconds": round(time.process_time() - cpu_start, 2),
        "peakMegabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 // 10**6,
    }
    print(json.dumps(counts | costs))


if __name__ == "__main__":
    main()
