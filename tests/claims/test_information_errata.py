"""The errata of Section 1.6.1 on convexity, and of Exercises 1.34 and 1.40."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from prmlbook import gaussian, information


def test_a_convex_function_need_not_have_a_positive_second_derivative():
    def line(x):
        return 2 * x + 1

    for weight in np.arange(9) / 8:  # (1.114) holds, with equality
        assert information.jensen_gap(line, [-1, 3], [weight, 1 - weight]) == 0
    assert not np.diff(line(np.arange(5)), 2).any()


def test_1_108_is_the_stationary_point_of_the_expression_before_it():
    x, variance = np.linspace(-12, 12, 4801), 2.0
    l1, l3 = 1 - np.log(2 * np.pi * variance) / 2, -1 / (2 * variance)

    def functional(p):
        total, spread = np.trapezoid(p, x), np.trapezoid(x**2 * p, x)
        entropy = information.differential_entropy(x, p)
        return entropy + l1 * (total - 1) + l3 * (spread - variance)

    def slope(p):
        step = 1e-4 * p * (np.cos(x) - np.trapezoid(p * np.cos(x), x))
        return (functional(p + step) - functional(p - step)) / 2e-4

    solution = np.exp(-1 + l1 + l3 * x**2)  # (1.108) is a density, not a number
    assert solution == approx(gaussian.density(x, 0, variance))
    assert slope(solution) == approx(0, abs=1e-6)
    assert abs(slope(gaussian.density(x, 0, 1))) > 0.01


def test_exercise_1_40_needs_numbers_that_are_not_negative():
    def minus_log(x):
        with np.errstate(invalid="ignore"):
            return -np.log(x)

    gap = information.jensen_gap(minus_log, [1, 4], [0.5, 0.5])
    assert gap == approx(np.log(np.mean([1, 4]) / stats.gmean([1, 4])))
    assert gap > 0
    assert np.mean([-1, -4]) < np.sqrt(np.prod([-1, -4]))
    with pytest.raises(ValueError, match=r"f\(x\)"):
        information.jensen_gap(minus_log, [-1, -4], [0.5, 0.5])
