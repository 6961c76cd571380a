"""Loads Weft's exports with the programs that they are for, and has Weft read theirs.

Usage: python bench/exports.py [WEFT...]. Needs gensim, NumPy, pandas, PyArrow and DuckDB.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from gensim.models import KeyedVectors
from numpy.typing import NDArray

type Table = NDArray[np.float32]

ROWS, DIM = 20_000, 24
IDS = ["007", "7", "C#", "a paper", "论文", *(f"n{row}" for row in range(5, ROWS))]
JOINED = [name.replace(" ", "_") for name in IDS]
RANDOM = np.random.default_rng(1)
VALUES = (RANDOM.normal(size=(ROWS, DIM)) * 10.0 ** RANDOM.integers(-9, 9, (ROWS, DIM))).astype(
    np.float32
)


def export(source: Path, out: Path, *options: str) -> Path:
    weft = sys.argv[1:] or [str(Path(__file__).parents[1] / "scripts" / "weft")]
    command = [*weft, "export", str(source), "--out", str(out), *options]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    if ran.returncode:
        sys.exit(ran.stderr)
    return out


def lines(file: Path) -> list[str]:
    return file.read_text(encoding="utf-8").splitlines()


def loaded_by_others(folder: Path) -> Iterator[tuple[str, list[str], Table, list[str]]]:
    """Yields a name, the ids and values that were loaded, and the ids that are right."""
    source = folder / "source.npy"
    np.save(source, VALUES)
    (folder / "source.ids.txt").write_text("\n".join(IDS), encoding="utf-8")
    for name, binary in (("v.txt", False), ("v.bin", True)):
        keyed = KeyedVectors.load_word2vec_format(export(source, folder / name), binary=binary)
        yield f"gensim loads {name}", keyed.index_to_key, keyed.vectors, JOINED
    array = np.load(export(source, folder / "v.npy"))
    yield "NumPy loads v.npy", lines(folder / "v.ids.txt"), array, IDS
    parquet = export(source, folder / "v.parquet")
    frame = pd.read_parquet(parquet)
    yield "pandas loads v.parquet", list(frame.id), np.stack(frame.embedding), IDS
    relation = duckdb.read_parquet(str(parquet))
    if [str(kind) for kind in relation.types] != ["VARCHAR", "FLOAT[]"]:
        sys.exit(f"DuckDB sees {relation.types}")
    ids, vectors = zip(*relation.select(f"id, embedding::FLOAT[{DIM}]").fetchall(), strict=True)
    yield "DuckDB loads v.parquet", list(ids), np.array(vectors, np.float32), IDS
    table = np.loadtxt(export(source, folder / "v.tsv", "--format", "projector"), np.float32)
    yield "NumPy loads the projector's v.tsv", lines(folder / "v.metadata.tsv"), table, IDS


def written_by_others(folder: Path) -> Iterator[tuple[Path, list[str]]]:
    keyed = KeyedVectors(DIM)
    keyed.add_vectors(JOINED, VALUES)
    for name, binary in (("gensim.txt", False), ("gensim.bin", True)):
        keyed.save_word2vec_format(str(folder / name), binary=binary)
        yield folder / name, JOINED
    pd.DataFrame(VALUES, index=IDS).to_csv(folder / "pandas.csv")
    yield folder / "pandas.csv", IDS
    frame = pd.DataFrame({"year": 2020, "id": IDS, "embedding": list(VALUES)})
    for codec in ("snappy", "gzip", "zstd"):
        frame.to_parquet(folder / f"{codec}.parquet", compression=codec, row_group_size=7000)
        yield folder / f"{codec}.parquet", IDS
    parts = folder / "duckdb-parts"
    parts.mkdir()
    numbered = duckdb.from_df(frame.assign(id=range(ROWS)))
    for part, rows in enumerate(("id < 500", "id >= 500")):
        doubles = numbered.filter(rows).select("id as node, embedding::DOUBLE[] as v")
        doubles.write_parquet(str(parts / f"part-{part}.parquet"))
    yield parts, [str(row) for row in range(ROWS)]


def check(name: str, ids: list[str], values: Table, expected: list[str]) -> None:
    if ids != expected or values.dtype != np.float32 or not np.array_equal(values, VALUES):
        sys.exit(f"FAILED: {name}")
    print(f"ok: {name}")


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, ids, values, expected in loaded_by_others(folder):
            check(name, ids, values, expected)
        for file, expected in written_by_others(folder):
            values = np.load(export(file, folder / "back.npy"))
            check(f"Weft reads {file.name}", lines(folder / "back.ids.txt"), values, expected)


if __name__ == "__main__":
    main()
