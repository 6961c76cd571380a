"""A dataset folder: edges.tsv (source TAB target) and docs.tsv (id TAB text), plain or gzipped."""

import gzip
from pathlib import Path


def locate(folder: Path, name: str) -> Path:
    for path in (folder / name, folder / f"{name}.gz"):
        if path.is_file():
            return path
    raise SystemExit(f"{folder}: has neither {name} nor {name}.gz")


def read_columns(path: Path) -> tuple[list[str], list[str]]:
    opener = gzip.open if path.suffix == ".gz" else open
    left, right = [], []
    with opener(path, "rt", encoding="utf-8-sig") as lines:
        for number, line in enumerate(lines, 1):
            fields = line.rstrip("\n").split("\t")
            if len(fields) == 2:
                left.append(fields[0])
                right.append(fields[1])
            elif line.strip():
                raise SystemExit(f"{path}:{number}: expected 2 columns, found {len(fields)}")
    return left, right
