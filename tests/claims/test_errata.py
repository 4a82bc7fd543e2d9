"""Each erratum: the corrected formula holds, and the printed one does not."""

import numpy as np
from pytest import approx
from scipy import stats

from prmlbook import curves, datasets, densities, dimensionality, information, losses

x, t = datasets.bishop_points()


def test_1_72_sums_over_the_training_inputs_only():
    Phi, phi = np.vander(x, 4, True), 0.3 ** np.arange(4)
    right, printed = (
        1 / 11.1 + phi @ np.linalg.solve(0.1 * np.eye(4) + 11.1 * total, phi)
        for total in (Phi.T @ Phi, np.outer(Phi.sum(axis=0), phi))
    )
    ours = curves.fit_bayesian(x, t, 3, alpha=0.1, beta=11.1).predict(0.3).variance
    assert ours == approx(right)
    assert ours != approx(printed, rel=0.01)


def test_1_90_averages_over_t_as_well():
    joint, values, y = np.array([[0.1, 0.3], [0.4, 0.2]]), np.array([0, 1]), [2, -1]
    avoidable, noise = losses.decompose(joint, values, y)
    assert avoidable + noise == approx(
        np.sum(joint * np.subtract.outer(y, values) ** 2)
    )
    for value in values:  # the printed term is a function of t
        assert noise != approx([0.4, 0.6] @ (np.array([3 / 4, 1 / 3]) - value) ** 2)


def test_the_third_column_of_table_1_1_is_the_cubic():
    printed = approx([0.31, 7.99, -25.43, 17.37], abs=0.005)
    assert curves.fit_polynomial(x, t, 3).weights == printed
    assert curves.fit_polynomial(x, t, 6).weights[:4] != printed


def test_table_1_2_matches_at_other_penalties_than_its_labels():
    small = [0.35, 4.74, -0.77, -31.97, -3.89, 55.28, 41.32, -45.95, -91.53, 72.68]
    large = [0.13, -0.05, -0.06, -0.05, -0.03, -0.02, -0.01, -0.00, 0.00, 0.01]
    for column, label, true in [(small, -18, -16.0813), (large, 0, np.log(10))]:
        printed = approx(column, abs=0.007)
        assert curves.fit_polynomial(x, t, 9, lam=np.exp(true)).weights == printed
        assert curves.fit_polynomial(x, t, 9, lam=np.exp(label)).weights != printed


def test_1_100_is_a_second_derivative():
    p, step = np.array([0.2, 0.3, 0.5]), np.array([1e-4, -1e-4, 0])
    below, at, above = (information.entropy(p + k * step) for k in (-1, 0, 1))
    right_side = -1 / p[0] - 1 / p[1]  # along a step that keeps the sum at 1
    assert (above - 2 * at + below) / 1e-8 == approx(right_side, rel=1e-5)
    assert (above - below) / 2e-4 != approx(right_side, rel=0.5)


def test_1_103_needs_its_minus_sign():
    grid = np.arange(-8, 8, 0.01)
    p = stats.norm.pdf(grid)
    printed = np.sum(p * 0.01 * np.log(p))
    assert information.differential_entropy(grid, p) == approx(-printed) != printed


def test_1_119_is_an_average():
    p, q = np.array([0.2, 0.8]), np.array([0.6, 0.4])
    terms = np.log(p / q)[np.random.default_rng(0).choice(2, 100_000, p=p)]
    assert information.kl_divergence(p, q) == approx(terms.mean(), abs=0.01)
    assert information.kl_divergence(p, q) != approx(terms.sum(), rel=0.5)


def test_the_exponent_of_1_149():
    peak = np.sqrt(9999)
    top, beside = dimensionality.radial_density(10_000, [peak, peak + 1])
    assert np.log(beside / top) == approx(-1, abs=0.01)
    assert np.log(beside / top) != approx(-1.5, abs=0.4)


def test_exercise_1_32_needs_the_absolute_determinant():
    grid = np.linspace(0, 30, 30_001)
    p = stats.gamma(3).pdf(grid)
    before = information.differential_entropy(grid, p)
    after = information.differential_entropy(-2 * grid[::-1], p[::-1] / 2)
    assert after - before == approx(np.log(2))
    assert after - before != approx(np.emath.log(-2))


def test_a_small_q_does_not_give_the_mode():
    # A grid gives each point some probability, so q must stay well above its spacing.
    grid = np.arange(0.002, 20, 0.004)
    p = stats.gamma(2).pdf(grid)
    assert losses.best_prediction(grid, p / p.sum(), 0.02) == approx(1.347, abs=0.02)
    assert grid[p.argmax()] == approx(1, abs=0.005)


def test_1_27_needs_an_invertible_map():
    y = np.linspace(0.1, 5, 50)
    one_branch = densities.change_of_variable(stats.norm.pdf(y**0.5), 0.5 / y**0.5)
    assert 2 * one_branch == approx(stats.chi2(1).pdf(y))


def test_a_strictly_convex_function_can_have_a_zero_second_derivative():
    for ends in ([-1, 1], [-1e-3, 1e-3], [0, 1e-3], [-2, 1]):
        assert information.jensen_gap(lambda v: v**4, ends, [0.3, 0.7]) > 0
    for h in (1e-1, 1e-2, 1e-3):  # twice the gap over h² tends to the second derivative
        gap = information.jensen_gap(lambda v: v**4, [-h, h], [0.5, 0.5])
        assert 2 * gap / h**2 == approx(2 * h**2)


def test_the_proof_of_1_118_integrates_q_only_where_p_is_positive():
    p, q = np.array([0.5, 0.5, 0]), np.array([0.25, 0.25, 0.5])
    # The ratio q / p is constant there, so Jensen's bound is met, and it is not -ln 1.
    assert information.kl_divergence(p, q) == approx(-np.log(q[p > 0].sum()))
    assert information.kl_divergence(p, q) != approx(-np.log(q.sum()), abs=0.1)
