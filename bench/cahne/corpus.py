"""Texts as word numbers."""

import re
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import batched, chain, count

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

WORD = re.compile(r"\w+")
MIN_DOCUMENTS = 2
TEXTS_PER_TASK = 20_000


@dataclass(frozen=True)
class Corpus:
    """Text i is tokens[starts[i]:starts[i + 1]], and every token is below `words`."""

    tokens: np.ndarray
    starts: np.ndarray
    words: int

    def matrix(self, token_weights: np.ndarray) -> csr_array:
        """Documents by words, holding the summed weights of each word's occurrences."""
        shape = (len(self.starts) - 1, self.words)
        matrix = csr_array((token_weights, self.tokens, self.starts), shape, np.float32, copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        return matrix

    def counts(self) -> csr_array:
        return self.matrix(np.ones(len(self.tokens), np.float32))


def tokenise(texts: list[str], most_words: int | None, workers: int) -> Corpus:
    """Keeps the lower-cased words that are in two documents or more, less the stop words."""
    tasks = list(batched(texts, TEXTS_PER_TASK))
    with ProcessPoolExecutor(min(workers, len(tasks))) as pool:
        parts = list(pool.map(_number_words, tasks))
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    renumbered = [np.fromiter(map(numbers.__getitem__, words), np.int32) for words, _, _ in parts]
    documents = np.zeros(len(numbers), np.int64)
    for new, (_, _, frequencies) in zip(renumbered, parts, strict=True):
        documents[new] += frequencies
    documents[[numbers[word] for word in ENGLISH_STOP_WORDS if word in numbers]] = 0

    kept = np.argsort(-documents, kind="stable")[: np.sum(documents >= MIN_DOCUMENTS)][:most_words]
    if len(kept) == 0:
        raise SystemExit(f"no word occurs in {MIN_DOCUMENTS} documents")
    # PyTorch gives each thread an equal run of rows, so frequent words must not sit together.
    final = np.full(len(numbers), -1, np.int32)
    final[kept] = np.random.default_rng(0).permutation(len(kept))

    tokens, lengths = [], [np.zeros(1, np.int64)]
    for new, (_, part, _) in zip(renumbered, parts, strict=True):
        words = final[new][part.tokens]
        tokens.append(words[words >= 0])
        lengths.append(np.diff(np.searchsorted(np.flatnonzero(words >= 0), part.starts)))
    return Corpus(np.concatenate(tokens), np.concatenate(lengths).cumsum(), len(kept))


def _number_words(texts: tuple[str, ...]) -> tuple[list[str], Corpus, np.ndarray]:
    """Returns these texts' own vocabulary, their tokens, and how many of them hold each word."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    rows = [list(map(numbers.__getitem__, WORD.findall(text.lower()))) for text in texts]
    tokens = np.fromiter(chain.from_iterable(rows), np.int32)
    corpus = Corpus(tokens, np.cumsum([0, *map(len, rows)]), len(numbers))
    return list(numbers), corpus, np.bincount(corpus.counts().indices, minlength=len(numbers))
