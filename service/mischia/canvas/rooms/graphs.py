"""Graphs held in arrays."""

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


def roots(parents: Indices) -> Indices:
    """The top of each node's tree, where a root is its own parent."""
    while not np.array_equal(parents, grandparents := parents[parents]):
        parents = grandparents
    return parents


def components(count: int, pairs: Indices) -> Indices:
    """For each node, the lowest of those that the pairs join it to."""
    lowest = np.arange(count)
    while len(pairs := pairs[lowest[pairs[:, 0]] != lowest[pairs[:, 1]]]):
        np.minimum.at(lowest, lowest[pairs].max(axis=1), lowest[pairs].min(axis=1))
        lowest = roots(lowest)
    return lowest


def grouped(labels: Indices) -> dict[int, Indices]:
    """The places at which each label occurs."""
    order = np.argsort(labels, kind="stable")
    found, starts = np.unique(labels[order], return_index=True)
    return dict(zip(found.tolist(), np.split(order, starts[1:]), strict=False))
