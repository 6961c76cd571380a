"""Operators, diffusion, randomised SVD and ridge regression, step for step as in Weft."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, eye_array

from closed.arrays import Arrays, Dense

OVERSAMPLING = 16
NOISE = 1e-6
RIDGE_PER_COLUMN = 1e-7

type Product = Callable[[Dense], Dense]


@dataclass(frozen=True)
class Operator:
    shape: tuple[int, int]
    forward: Product
    backward: Product

    def transposed(self) -> "Operator":
        return Operator(self.shape[::-1], self.backward, self.forward)

    def followed_by(self, symmetric: Product) -> "Operator":
        return Operator(
            self.shape, lambda x: symmetric(self.forward(x)), lambda x: self.backward(symmetric(x))
        )


def plain(ops: Arrays, rows: csr_array) -> Operator:
    forward = ops.sparse(rows)
    backward = ops.transpose(forward)
    return Operator(rows.shape, lambda x: forward @ x, lambda x: backward @ x)


def centred(ops: Arrays, rows: csr_array) -> tuple[Operator, Dense]:
    """The rows less their means, and those means. An empty row stays zero."""
    base = plain(ops, rows)
    filled = ops.upload((np.diff(rows.indptr) > 0).astype(np.float32))
    means = base.backward(filled[:, None])[:, 0] / max(1.0, float(filled.sum()))
    operator = Operator(
        rows.shape,
        lambda x: ops.subtract_outer(base.forward(x), filled, means @ x),
        lambda x: ops.subtract_outer(base.backward(x), means, filled @ x),
    )
    return operator, means


def with_loops(graph: csr_array) -> csr_array:
    return graph + eye_array(graph.shape[0], dtype=np.float32, format="csr")


def diffusion(ops: Arrays, graph: csr_array, rounds: int, reach: float) -> Product:
    looped = with_loops(graph)
    scales = looped.sum(1) ** -0.5
    looped.data *= np.repeat(reach * scales, np.diff(looped.indptr)) * scales[looped.indices]
    spread = ops.sparse(looped)

    def diffuse(rows: Dense) -> Dense:
        kept = (1 - reach) * rows
        for _ in range(rounds):
            rows = ops.plus_product(kept, spread, rows)
        return rows

    return diffuse


def normalise(ops: Arrays, rows: Dense) -> Dense:
    """Scales the rows to unit length, in place."""
    rows *= (ops.row_dots(rows, rows).clip(min=1e-30) ** -0.5)[:, None]
    return rows


def times(ops: Arrays, x: Dense, small: np.ndarray) -> Dense:
    return x @ ops.upload(np.ascontiguousarray(small, np.float32))


def gram(ops: Arrays, x: Dense) -> np.ndarray:
    return ops.download(x.T @ x).astype(np.float64)


def right_subspace(ops: Arrays, a: Operator, width: int, power_iterations: int) -> Dense:
    basis = _orthonormal(ops, a.backward(ops.uniform(a.shape[0], min(width, *a.shape))))
    for _ in range(power_iterations):
        basis = _orthonormal(ops, a.backward(a.forward(basis)))
    return _orthonormal(ops, basis)


def right_vectors(
    ops: Arrays, a: Operator, rank: int, power_iterations: int
) -> tuple[np.ndarray, Dense]:
    """The leading singular values and right vectors, found on the operator's shorter side."""
    tall = a if a.shape[1] <= a.shape[0] else a.transposed()
    basis = right_subspace(ops, tall, rank + OVERSAMPLING, power_iterations)
    image = tall.forward(basis)
    values, rotation = exact_right_vectors(ops, image, rank)
    return values, times(ops, basis, rotation) if tall is a else times(
        ops, image, rotation / values
    )


def exact_right_vectors(ops: Arrays, x: Dense, rank: int) -> tuple[np.ndarray, np.ndarray]:
    squares, vectors = np.linalg.eigh(gram(ops, x))
    kept = np.flatnonzero(squares > NOISE * squares[-1])[::-1][:rank]
    return np.sqrt(squares[kept]), vectors[:, kept]


def _orthonormal(ops: Arrays, x: Dense) -> Dense:
    """Cholesky QR, with a ridge that grows until it outweighs the rounding."""
    products = gram(ops, x)
    scales = products.diagonal().clip(min=1e-30) ** -0.5
    products *= np.outer(scales, scales)
    lift = RIDGE_PER_COLUMN * (len(scales) + OVERSAMPLING)
    while True:
        np.fill_diagonal(products, 1 + lift)
        try:
            return times(ops, x, scales[:, None] * np.linalg.inv(np.linalg.cholesky(products)).T)
        except np.linalg.LinAlgError:
            lift *= 4


def ridge(
    ops: Arrays, x: Operator, column_squares: Dense, targets: Dense, penalty: float, steps: int
) -> Dense:
    """Preconditioned conjugate gradients, with all the targets' columns as one vector."""

    def dot(left: Dense, right: Dense) -> float:
        return float(ops.row_dots(left, right).sum())

    inverse_diagonal = 1 / (column_squares[:, None] + penalty)
    residual = x.backward(targets)
    weights, direction, previous = 0 * residual, 0 * residual, np.inf
    for step in range(1, steps + 1):
        preconditioned = inverse_diagonal * residual
        size = dot(residual, preconditioned)
        if size == 0:
            break
        direction *= size / previous
        direction += preconditioned
        image = x.forward(direction)
        length = size / (dot(image, image) + penalty * dot(direction, direction))
        weights += length * direction
        if step < steps:
            residual -= length * (x.backward(image) + penalty * direction)
        previous = size
    return weights
