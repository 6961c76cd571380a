"""Trains gensim's skip-gram on a dataset's walks or texts, and prints a report as one line of JSON.

Only the training is timed, from a ready file (`corpus_file`), which is gensim's fastest way.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer

from dataset import locate, read_columns
from files import read_graph, write_model
from options import parse_peer_arguments, positive

WALK_LENGTH = 80


def write_walks(graph: csr_array, passes: int, seed: int, path: Path) -> None:
    """One line of row numbers per walk. They are padded to one width, so a pass is one array."""
    random = np.random.default_rng(seed)
    degrees = np.diff(graph.indptr)
    width = len(str(len(degrees))) + 1
    names = np.array([b"%-*d" % (width, node) for node in range(len(degrees))])
    with path.open("wb") as file:
        for _ in range(passes):
            at = random.permutation(np.flatnonzero(degrees))
            walks = np.empty((len(at), WALK_LENGTH), names.dtype)
            for step in range(WALK_LENGTH):
                walks[:, step] = names[at]
                at = graph.indices[graph.indptr[at] + random.integers(degrees[at])]
            walks.view(np.uint8)[:, -1] = ord("\n")
            walks.tofile(file)


def write_texts(texts: list[str], path: Path) -> None:
    words_of = CountVectorizer(stop_words="english").build_analyzer()
    path.write_text("".join(" ".join(words_of(text)) + "\n" for text in texts), encoding="utf-8")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("method", choices=["deepwalk", "word2vec"])
    parser.add_argument("--threads", type=positive, required=True)
    parser.add_argument("--passes", type=positive, default=10, help="walks per node, or epochs")
    parser.add_argument("--dim", type=positive, default=128)
    parser.add_argument("--window", type=positive, default=10)
    return parse_peer_arguments(parser)


def main() -> None:
    arguments = parse_arguments()
    walks = arguments.method == "deepwalk"
    model = Word2Vec(
        vector_size=arguments.dim,
        window=arguments.window,
        sg=1,
        negative=5,
        min_count=1,
        max_final_vocab=arguments.vocabulary,
        workers=arguments.threads,
        seed=arguments.seed,
    )
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "corpus.txt")
        if walks:
            ids, graph = read_graph(arguments.dataset, [])
            write_walks(graph, arguments.passes, arguments.seed, corpus)
        else:
            write_texts(read_columns(locate(arguments.dataset, "docs.tsv"))[1], corpus)
        model.build_vocab(corpus_file=str(corpus))
        began = time.perf_counter()
        positions, _ = model.train(
            corpus_file=str(corpus),
            total_words=model.corpus_total_words,
            epochs=1 if walks else arguments.passes,
        )
        seconds = time.perf_counter() - began
    keys = model.wv.index_to_key
    if arguments.out:
        names = [ids[int(key)] for key in keys] if walks else keys
        write_model(arguments.out, {"ids": names}, {"vectors": model.wv.vectors})
    words = 0 if walks else len(keys)
    print(json.dumps({"words": words, "positions": positions, "fitSeconds": seconds}))


if __name__ == "__main__":
    main()
