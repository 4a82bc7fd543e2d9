"""Fits against the printed formulas in 600-digit arithmetic."""

import numpy as np
import pytest

from prmlbook import curves, datasets, selection
from tests import oracle


@pytest.mark.parametrize("unit", oracle.UNITS)
@pytest.mark.parametrize(("n", "degree"), [(4, 9), (11, 9), (30, 2), (30, 9)])
def test_digits_in_everyday_units(unit, n, degree):
    x, t, new = oracle.sample(unit, n)
    lams = [0, 1e-8, 1] if n > degree + 1 else [1e-8, 1]
    errors = selection.leave_one_out(x, t, [degree], lams)[0]
    for lam, error in zip(lams, errors, strict=True):
        curve = curves.fit_polynomial(x, t, degree, lam=lam).predict(new)
        assert oracle.digits(curve, oracle.curve(x, t, degree, lam, new)) > 11
        assert oracle.digits(error, oracle.leave_one_out(x, t, degree, lam)) > 10

    fit = curves.fit_bayesian(x, t, degree, alpha=5e-3, beta=11.1)
    mean, variance, log_evidence = oracle.bayesian(x, t, degree, 5e-3, 11.1, new)
    assert oracle.digits(fit.predict(new).mean, mean) > 10
    assert oracle.digits(fit.predict(new).variance / variance, 1) > 10
    assert oracle.digits(fit.log_evidence, log_evidence) > 10


@pytest.mark.parametrize("unit", ["unit interval", "years", "depths", "wavelengths"])
def test_every_raw_weight_is_accurate(unit):
    x, t, _ = oracle.sample(unit, 40)
    weights = curves.fit_polynomial(x, t, 9).weights
    assert oracle.digits(weights / oracle.weights(x, t, 9), 1) > 10


@pytest.mark.parametrize("unit", ["populations", "depths"])
def test_leave_one_out_at_a_high_degree(unit):
    x, t, _ = oracle.sample(unit, 40)
    errors = selection.leave_one_out(x, t, [14], [1, 0])[0]
    for lam, error in zip([1, 0], errors, strict=True):
        assert oracle.digits(error, oracle.leave_one_out(x, t, 14, lam)) > 10


def test_repeated_inputs_and_an_outlier():
    x = np.append(np.repeat([1990.0, 2000, 2010], 4), 9000)
    t = np.random.default_rng(0).normal(size=13)
    for degree, lam in [(2, 0), (3, 1e-3), (7, 1)]:
        error = selection.leave_one_out(x, t, [degree], [lam])
        assert oracle.digits(error, oracle.leave_one_out(x, t, degree, lam)) > 10


def test_a_large_offset_in_the_targets_costs_no_digits():
    x, t, _ = oracle.sample("years", 30)
    t = t + 1e9
    error = selection.leave_one_out(x, t, [3], [0])
    assert oracle.digits(error, oracle.leave_one_out(x, t, 3, 0)) > 10
    weights = curves.fit_polynomial(x, t, 3).weights
    assert oracle.digits(weights / oracle.weights(x, t, 3), 1) > 10


def test_many_blocks_give_the_same_fit_as_numpy():
    x, t = datasets.noisy_sine(50_001, np.random.default_rng(0))
    theirs = np.polynomial.Polynomial.fit(x, t, 9)(x)
    assert oracle.digits(curves.fit_polynomial(x, t, 9).predict(x), theirs) > 11
