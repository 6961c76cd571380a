"""Fits weave or tadw to a dataset folder without Weft, and prints a report as one line of JSON."""

import argparse
import json
import time

import numpy as np

from closed.arrays import Arrays, NumpyArrays
from closed.channel import Choice
from closed.content import count_words
from closed.tadw import fit_tadw
from closed.tuner import choose
from closed.weave import fit_weave
from files import read_network, write_model
from options import parse_peer_arguments


def parse_choice(text: str) -> Choice:
    rounds, unit_words, links_alike, share, weight, offset = map(float, text.split(","))
    return Choice(int(rounds), bool(unit_words), bool(links_alike), share, (weight, int(offset)))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("method", choices=["weave", "tadw"])
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--torch", action="store_true", help="use PyTorch on the CPU too")
    parser.add_argument(
        "--choice",
        type=parse_choice,
        metavar="ROUNDS,UNIT_WORDS,LINKS_ALIKE,LINK_SHARE,POPULARITY,OFFSET",
        help="tune weave, but then fit with these",
    )
    return parse_peer_arguments(parser)


def array_layer(arguments: argparse.Namespace) -> Arrays:
    if arguments.device == "cpu" and not arguments.torch:
        return NumpyArrays(arguments.seed)
    # Importing PyTorch takes seconds, which the NumPy peer must not pay.
    from closed.torch_arrays import TorchArrays

    return TorchArrays(arguments.seed, arguments.device)


def main() -> None:
    arguments = parse_arguments()
    ops = array_layer(arguments)
    ids, texts, graph = read_network(arguments.dataset)
    counts, words = count_words(texts, arguments.vocabulary)
    del texts
    report: dict[str, float] = {"words": len(words)}

    began = time.perf_counter()
    if arguments.method == "tadw":
        tables = fit_tadw(ops, graph, counts)
    else:
        random = np.random.default_rng(arguments.seed)
        tuned = choose(ops, graph, counts, random)
        report["rounds"] = tuned.rounds
        tables = fit_weave(ops, graph, counts, arguments.choice or tuned, random)
    report["fitSeconds"] = time.perf_counter() - began

    if not np.isfinite(tables["vectors"].sum()):
        raise SystemExit("the vectors are not finite, so their speed means nothing")
    if arguments.out:
        write_model(arguments.out, {"ids": ids, "words": words}, tables)
    print(json.dumps(report))


if __name__ == "__main__":
    main()
