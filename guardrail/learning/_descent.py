"""Gradient descent in numpy, so that fitting an expert or a router needs no torch."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Parameters = Sequence[NDArray[Any]]


def adam(start: Parameters, gradients: Callable[[Parameters], Parameters], *, steps: int, rate: float) -> Parameters:
    """The rate falls to zero in a straight line."""
    values = [np.array(value) for value in start]
    means, squares = ([np.zeros_like(value) for value in values] for _ in range(2))
    for step in range(1, steps + 1):
        size = rate * (1 - (step - 1) / steps) * (1 - 0.99**step) ** 0.5 / (1 - 0.8**step)
        for value, mean, square, gradient in zip(values, means, squares, gradients(values), strict=True):
            mean += 0.2 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            value -= size * mean / (np.sqrt(square) + 1e-8)
    return values
