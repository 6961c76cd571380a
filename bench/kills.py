"""Kills trainings with SIGKILL, and checks that nothing that had been saved is lost.

Runs of two seeds take turns at one model folder. After each kill the folder must equal, byte for
byte, the last saved model or an unbroken run's, and the checkpoint must be no further back than
the last one seen. A run that refuses its checkpoint, or leaves hidden files, fails the check too.
"""

import argparse
import io
import random
import struct
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

from options import add_launcher_option, positive

AIMS = ("any moment", "any moment", "writing a checkpoint", "saving the model")
STAGING = {"writing a checkpoint": ".model.checkpoint.weft-", "saving the model": ".model.weft-"}
TRAINING = "--method cahne-a --dim 64 --steps 30 --device cpu"
NETWORK = "--nodes 5000 --edges 25000"

type Files = dict[str, bytes]
type Progress = tuple[int, float]


def expect(condition: bool, fault: str) -> None:
    if not condition:
        raise SystemExit(f"FAILED: {fault}")


def read_files(folder: Path) -> Files:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def read_text(index: io.BytesIO) -> str:
    return index.read(int.from_bytes(index.read(2))).decode()


def read_progress(checkpoint: Path) -> Progress:
    """The finished stages and the running loop's rounds, by the layout of CheckpointFile."""
    try:
        data = checkpoint.read_bytes()
    except FileNotFoundError:
        return -1, 0
    index = io.BytesIO(data[-16 - int.from_bytes(data[-16:-8]) : -16])
    for _ in range(2 * int.from_bytes(index.read(4))):
        read_text(index)
    stages, rounds, at = 0, 0.0, data.index(b"\n") + 1
    while name := read_text(index):
        rows, columns = struct.unpack(">ii", index.read(8))
        stages += name.startswith("finished:")
        if name.endswith(":rounds"):
            rounds = struct.unpack_from("d", data, at)[0]
        at += 4 * rows * columns
    return stages, rounds


def staged(folder: Path, prefix: str) -> set[Path]:
    """Hidden work that has some content; a run's first probe of the folder has none."""
    found = set()
    for path in folder.glob(prefix + "?" * 8):
        try:
            if any(path.iterdir()) if path.is_dir() else path.stat().st_size:
                found.add(path)
        except FileNotFoundError:
            pass
    return found


def kill(command: list[str], folder: Path, aim: str, seconds: float) -> tuple[bool, Progress]:
    """Returns whether the run was killed before its end, and the last checkpoint seen."""
    prefix = STAGING.get(aim)
    earlier = staged(folder, prefix) if prefix else set()
    deadline = time.monotonic() + (random.uniform(0, seconds) if aim != AIMS[-1] else 0)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
        while run.poll() is None:
            if time.monotonic() > deadline and (not prefix or staged(folder, prefix) - earlier):
                break
            time.sleep(0.001)
        if aim == AIMS[-1]:
            time.sleep(random.choice([0.02, 0.3]) * random.random())
        seen = read_progress(folder / "model.checkpoint") if aim == AIMS[0] else (-1, 0)
        run.kill()
        messages = run.communicate()[1].decode()
    expect(run.returncode in (0, -9), f"a run ended with {run.returncode}: {messages}")
    return run.returncode != 0, seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=positive, default=50, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1)
    add_launcher_option(parser)
    arguments = parser.parse_args()
    random.seed(arguments.seed)
    with tempfile.TemporaryDirectory() as scratch:
        data, folder = Path(scratch, "data"), Path(scratch, "runs")
        model, checkpoint = folder / "model", folder / "model.checkpoint"
        weft = str(arguments.weft)
        generate = [weft, "generate", *NETWORK.split(), "--out", str(data)]
        subprocess.run(generate, check=True, capture_output=True)
        files = ["--edges", str(data / "edges.tsv"), "--docs", str(data / "docs.tsv")]
        train = [weft, "train", *files, *TRAINING.split(), "--out", str(model), "--seed"]
        unbroken = []
        for seed in (0, 1):
            start = time.monotonic()
            subprocess.run([*train, str(seed)], check=True, capture_output=True)
            seconds = time.monotonic() - start
            unbroken.append(read_files(model))

        kills: Counter[str] = Counter()
        found: Counter[str] = Counter()
        seed, progress = 0, read_progress(checkpoint)
        while kills.total() < arguments.kills:
            aim = random.choice(AIMS)
            command = [*train, str(seed), "--checkpoint-every", "0.05"]
            killed, seen = kill(command, folder, aim, seconds)
            kills[aim] += killed
            expect(model.is_dir() and read_files(model) in unbroken, "the model is not whole")
            is_new = read_files(model) == unbroken[seed]
            expect(is_new or killed, "a run ended without saving its model")
            found["a half-written checkpoint"] += bool(staged(folder, STAGING[AIMS[2]]))
            found["a hidden model"] += bool(staged(folder, STAGING[AIMS[3]]))
            found["the new model in place"] += killed and is_new
            before, progress = max(progress, seen), read_progress(checkpoint)
            if is_new and not checkpoint.exists():
                found["a finished model, equal to an unbroken run's"] += 1
                seed = 1 - seed
            else:
                expect(progress >= before, f"the checkpoint went back from {before} to {progress}")
                found["a checkpoint to resume from"] += checkpoint.exists()

        subprocess.run([*train, str(seed)], check=True, capture_output=True)
        expect(read_files(model) == unbroken[seed], "the last model differs from an unbroken one")
        expect(list(folder.iterdir()) == [model], f"files are left: {list(folder.iterdir())}")
    print(f"{kills.total()} kills lost nothing")
    for aim, count in kills.items():
        print(f"{count}\taimed at {aim}")
    for state, count in found.items():
        print(f"{count}\tleft {state}")


if __name__ == "__main__":
    main()
