"""The errata of Section 1.3 and Exercise 1.16, and the claims of Exercise 1.20."""

import math

import numpy as np
from pytest import approx
from scipy import optimize, stats

from prmlbook import curves, datasets, dimensionality, selection


def test_1_73_takes_the_logarithm_of_the_likelihood():
    x, t = datasets.bishop_points()
    y = curves.fit_polynomial(x, t, 3).predict(x)
    likelihood = stats.norm.pdf(t, y, curves.rms_error(y, t)).prod()
    assert selection.aic(x, t, 3) == approx(math.log(likelihood) - 5)
    assert selection.aic(x, t, 3) != approx(likelihood - 5, abs=1)


def test_exercise_1_16_sums_the_counts_of_1_137():
    for D in range(2, 8):
        for M in range(1, 6):
            total = dimensionality.coefficient_count(D, M)
            assert total == sum(math.comb(D + m - 1, m) for m in range(M + 1))
            # The sum in (1.135) runs over dimensions, and counts one order only.
            recursion = sum(math.comb(i + M - 2, M - 1) for i in range(1, D + 1))
            assert recursion == math.comb(D + M - 1, M) != total


def test_the_density_ratio_of_exercise_1_20():
    for D in (2, 10, 100):
        peak = optimize.minimize_scalar(
            lambda r, D=D: -np.log(dimensionality.radial_density(D, r)),
            bounds=(0.5, 15),
        ).x
        ratio = stats.norm.pdf(0) / stats.norm.pdf(peak)
        assert ratio == approx(math.exp((D - 1) / 2), rel=1e-3)
        assert ratio != approx(math.exp(D / 2), rel=0.3)
