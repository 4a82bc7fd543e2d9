"""Store many linear functions of the targets in few numbers."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from prmlbook._checks import Array


class Tables:
    """Arrays for the browser, each stored once however often it is added."""

    def __init__(self) -> None:
        self._indices: dict[str, int] = {}

    def add(self, array: Array) -> int:
        text = json.dumps((array + 0.0).tolist())  # adding 0 turns -0 into 0
        return self._indices.setdefault(text, len(self._indices))

    def tolist(self) -> list[Any]:
        return [json.loads(text) for text in self._indices]


def pack(
    maps: Sequence[Array], tables: Tables, reach: float, tolerance: float
) -> list[list[int]]:
    """Store each ``y = map @ [*t, 1]`` as ``y = basis @ (weights @ t + offset)``.

    Return the indices of those three tables for each map. Fits of every degree are
    much the same few curves in different amounts, so maps of one length share a basis.
    No ``y`` is out by more than ``tolerance`` while no target is beyond ``reach``.
    """
    packed = {}
    for length in dict.fromkeys(map(len, maps)):
        alike = [i for i, matrix in enumerate(maps) if len(matrix) == length]
        basis, parts = _factorise(np.array([maps[i] for i in alike]), reach, tolerance)
        shared = tables.add(basis)
        for i, part in zip(alike, parts, strict=True):
            packed[i] = [shared, tables.add(part[:, :-1]), tables.add(part[:, -1])]
    return [packed[i] for i in range(len(maps))]


def _factorise(maps: Array, reach: float, tolerance: float) -> tuple[Array, Array]:
    """Return ``basis @ parts = maps``, with as few columns and decimals as will do."""
    largest = np.append(np.full(maps.shape[2] - 1, reach), 1)

    def error(basis: Array, parts: Array) -> float:
        return float(np.max(np.abs(basis @ parts - maps) @ largest))

    U, s, _ = np.linalg.svd(np.hstack(list(maps)), full_matrices=False)
    for rank in range(1, len(s) + 1):
        # Sharing the singular values makes each decimal worth the same in both.
        root = np.sqrt(s[:rank])
        basis, parts = U[:, :rank] * root, (U[:, :rank] / root).T @ maps
        if error(basis, parts) < tolerance / 2:
            break
    for decimals in range(16):
        if error(basis.round(decimals), parts.round(decimals)) < tolerance:
            return basis.round(decimals), parts.round(decimals)
    raise ValueError("the curves are too sensitive to the targets to follow them")
