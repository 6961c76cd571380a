"""Trains CANE in PyTorch until it reaches a link AUC, and prints its time as one line of JSON.

By default it takes all of Weft's shortcuts. The paper's schedule is
--start random --batch 64 --learning-rate 0.001.
Nothing is compiled, since the buckets' shapes change at every step.
"""

import argparse
import sys

from cahne.corpus import tokenise
from cahne.runtime import open_device
from cane.model import Cane, Schedule, shortened
from files import read_network
from options import positive
from pursuit import parse_arguments, pursue


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", choices=["fitted", "random"], default="fitted")
    parser.add_argument("--learning-rate", type=float, default=0.02)
    parser.add_argument("--batch", type=positive, default=sys.maxsize, help="default: all edges")
    arguments = parse_arguments(parser)
    ids, texts, graph = read_network(arguments.dataset)
    corpus = shortened(tokenise(texts, arguments.vocabulary, arguments.threads))
    schedule = Schedule(arguments.start == "fitted", arguments.learning_rate, arguments.batch)
    model = Cane(corpus, graph, schedule, arguments.seed, open_device(arguments))
    pursue(arguments, ids, model.step, lambda test: test.cosines(model.vectors()))


if __name__ == "__main__":
    main()
