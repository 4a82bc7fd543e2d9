"""Section 1.1: least squares has one minimiser only with enough distinct inputs."""

import numpy as np
import pytest
from pytest import approx

from prmlbook import curves

STEP = np.array([0, 2, -3, 1])  # x (x - 1) (x - 2)


def error(x, t, w):
    return curves.sum_of_squares(curves.polynomial(x, w), t)


def test_a_cubic_at_three_distinct_inputs_has_many_minimisers():
    x, t = [0, 1, 2, 0, 1, 2], [1, 2, 2, 0, 3, 1]  # more points than weights
    best = np.append(curves.fit_polynomial(x, t, 2).weights, 0)
    residuals = curves.polynomial(x, best) - t
    assert curves.design_matrix(x, 3).T @ residuals == approx(np.zeros(4), abs=1e-9)
    for k in (-5, 1, 40):
        assert error(x, t, best + k * STEP) == approx(error(x, t, best))
    with pytest.raises(ValueError, match="4 distinct values"):
        curves.fit_polynomial(x, t, 3)


def test_a_fourth_distinct_input_leaves_one():
    x, t = [0, 1, 2, 3], [1, 2, 2, 0]
    best = curves.fit_polynomial(x, t, 3).weights
    for k in (-5, 1, 40):
        assert error(x, t, best + k * STEP) > error(x, t, best) + 1
