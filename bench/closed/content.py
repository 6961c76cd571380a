"""Texts as rows of sublinear tf-idf."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize


def count_words(texts: list[str], most_words: int | None) -> tuple[csr_array, list[str]]:
    vectoriser = CountVectorizer(
        token_pattern=r"\w+",
        stop_words="english",
        min_df=2,
        max_features=most_words,
        dtype=np.float32,
    )
    counts = csr_array(vectoriser.fit_transform(texts))
    counts.sort_indices()
    return counts, list(vectoriser.get_feature_names_out())


def tf_idf(counts: csr_array) -> tuple[csr_array, np.ndarray]:
    """Returns unit rows, and the idf. Unlike scikit-learn's, it counts no empty text."""
    texts = np.count_nonzero(np.diff(counts.indptr))
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = (1 + np.log((1 + texts) / (1 + holders))).astype(np.float32)
    return unit_rows(counts, (1 + np.log(counts.data)) * idf[counts.indices]), idf


def unit_rows(pattern: csr_array, values: np.ndarray) -> csr_array:
    rows = csr_array((values, pattern.indices, pattern.indptr), pattern.shape)
    return normalize(rows, copy=False)
