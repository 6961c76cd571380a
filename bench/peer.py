"""Trains cahne-a in PyTorch on a dataset folder, and prints its speed as one line of JSON."""

import argparse
import json
import time
from statistics import median

import numpy as np

from cahne.direct import DirectPeer
from cahne.fast import FastPeer
from cahne.model import node_vectors, start_tables
from cahne.network import prepare
from cahne.runtime import open_device, seconds
from files import write_model
from options import add_run_options, parse_peer_arguments

FEWEST_STEPS = 3


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("way", choices=["fast", "direct"])
    add_run_options(parser)
    parser.add_argument("--seconds", type=float, default=np.inf, help="stop training after this")
    parser.add_argument(
        "--start", choices=["svd", "random"], default="svd", help="svd fits the graph"
    )
    return parse_peer_arguments(parser)


def main() -> None:
    arguments = parse_arguments()
    began = time.perf_counter()
    # This forks workers, so it comes before PyTorch starts threads or touches the GPU.
    network = prepare(arguments.dataset, arguments.vocabulary, arguments.threads)
    device = open_device(arguments)
    tables = start_tables(network, arguments.start, arguments.seed, device)
    peer = FastPeer(network, tables) if arguments.way == "fast" else DirectPeer(network, tables)
    preparation = time.perf_counter() - began

    times: list[float] = []
    while len(times) < arguments.steps:
        times.append(seconds(peer.step, device))
        if len(times) >= FEWEST_STEPS and sum(times) > arguments.seconds:
            break
    if not all(table.isfinite().all() for table in peer.tables):
        raise SystemExit("training diverged, so its speed means nothing")

    if arguments.out:
        vectors = node_vectors(peer.tables.structure, peer.context_vectors())
        write_model(arguments.out, {"ids": network.ids}, {"vectors": vectors[: len(network.ids)]})
    report = {
        "edgesPerSecond": peer.edges_per_step / median(times),
        "edgesPerStep": peer.edges_per_step,
        "steps": len(times),
        "words": network.corpus.words,
        "tokens": len(network.corpus.tokens),
        "preparationSeconds": preparation,
        "firstStepSeconds": times[0],
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
