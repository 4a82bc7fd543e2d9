"""Each common slip: the right statement holds, and the wrong one does not."""

import numpy as np
from pytest import approx
from scipy import stats

from prmlbook import (
    classifier,
    curves,
    datasets,
    decision,
    densities,
    gaussian,
    information,
    losses,
    probability,
    selection,
)

x, t = datasets.bishop_points()
y = curves.fit_polynomial(x, t, 3).predict(x)


def test_the_polynomial_has_powers_not_subscripts():
    assert curves.polynomial(3, [1, 1, 1]) == 1 + 3 + 9


def test_half_the_sum_of_squares_is_neither_the_mse_nor_the_likelihood():
    E = curves.sum_of_squares(y, t)
    assert np.mean((y - t) ** 2) == approx(2 * E / 10) != E
    constant = -curves.log_likelihood(t, t, 11.1)
    assert -stats.norm(y, 11.1**-0.5).logpdf(t).sum() == approx(11.1 * E + constant)


def test_a_penalty_gives_the_map_point_but_not_the_bayesian_variance():
    belief = curves.fit_bayesian(x, t, 9, alpha=5e-3, beta=11.1).predict(x)
    assert curves.fit_polynomial(x, t, 9, lam=5e-3 / 11.1).predict(x) == approx(
        belief.mean
    )
    assert np.all(belief.variance > 1.2 / 11.1)


def test_the_modes_location_does_not_map_across():
    v = np.linspace(0.01, 3, 3000)
    p = densities.change_of_variable(gaussian.density(np.log(v), 0, 1), 1 / v)
    assert p == approx(stats.lognorm(1).pdf(v))
    assert v[p.argmax()] == approx(np.exp(-1), abs=1e-3) != np.exp(0)


def test_the_gaussian_integrates_to_one_and_does_not_sum_to_one():
    grid = np.linspace(-8, 8, 161)
    assert np.trapezoid(gaussian.density(grid, 0, 1), grid) == approx(1)
    assert gaussian.density(grid, 0, 1).sum() == approx(10)


def test_the_estimates_maximise_the_log_likelihood():
    mean, variance = gaussian.ml_mean(t), gaussian.ml_variance(t)
    for step, factor in [(0.1, 1), (-0.1, 1), (0, 1.1), (0, 0.9)]:
        nearby = gaussian.log_likelihood(t, mean + step, variance * factor)
        assert nearby < gaussian.log_likelihood(t, mean, variance)


def test_beta_is_the_reciprocal_of_the_mean_squared_residual():
    assert curves.ml_precision(y, t) == approx(1 / np.var(y - t)) != np.var(y - t)


def test_the_posterior_is_the_joint_divided_by_the_evidence():
    prior, likelihood = np.array([0.4, 0.6]), [3 / 4, 1 / 4]
    joint, p_x = prior * likelihood, probability.evidence(prior, likelihood)
    assert probability.bayes(prior, likelihood) == approx(joint / p_x)
    assert probability.bayes(prior, likelihood) != approx(joint * p_x, rel=0.5)


def test_absolute_loss_wants_the_median_and_squared_loss_the_mean():
    values, p = [1, 2, 3, 4, 100], [0.2] * 5
    assert losses.best_prediction(values, p, 1) == np.median(values)
    assert losses.best_prediction(values, p, 2) == approx(np.mean(values))


def test_the_residual_term_is_the_conditional_variance():
    joint, values = [[0.25, 0.25, 0, 0], [0, 0, 0.25, 0.25]], [0, 2, 10, 12]
    _, p_t = probability.marginals(joint)
    assert losses.decompose(joint, values, [1, 11]) == (0, 1)
    assert probability.variance(p_t, values) == 26  # the spread of the means is in it


def test_the_gaussian_has_most_entropy_only_at_a_fixed_variance():
    assert stats.laplace(scale=0.5**0.5).entropy() < information.gaussian_entropy(1)
    assert stats.laplace(scale=2).entropy() > information.gaussian_entropy(1)
    assert information.gaussian_entropy(0.01) < 0


def test_entropy_bounds_the_average_length_and_has_a_unit():
    p = [1 / 2, 1 / 4, 1 / 8, 1 / 16] + [1 / 64] * 4
    lengths = [len(word) for word in information.prefix_code(p)]
    assert min(lengths) < information.entropy(p, base=2) == approx(np.dot(p, lengths))
    assert information.entropy(p) == approx(2 * np.log(2))


def test_the_two_sides_of_the_bar_differ():
    joint = probability.product_rule([0.4, 0.6], [[1 / 4, 3 / 4], [3 / 4, 1 / 4]])
    assert probability.conditional(joint)[0, 1] == approx(3 / 4)  # p(orange | red)
    assert probability.conditional(joint.T)[1, 0] == approx(2 / 3)  # p(red | orange)


def test_a_likelihood_sums_to_one_over_data_and_not_over_the_parameter():
    mu = np.linspace(0, 1, 2001)
    of = [np.exp(probability.coin_log_likelihood(mu, h, 3 - h)) for h in range(4)]
    assert np.dot([1, 3, 3, 1], of) == approx(1)  # the eight sequences of three tosses
    assert np.trapezoid(of[3], mu) == approx(1 / 4)


def test_the_winners_validation_error_flatters_it():
    rng, reported, honest = np.random.default_rng(0), [], []
    for _ in range(60):
        data = datasets.noisy_sine(25, rng, spacing="random")
        held_out = [range(20, 25)]
        errors = [selection.cross_validate(*data, M, held_out) for M in range(8)]
        winner = curves.fit_polynomial(data[0][:20], data[1][:20], np.argmin(errors))
        x_test, t_test = datasets.noisy_sine(200, rng, spacing="random")
        reported.append(min(errors))
        honest.append(curves.rms_error(winner.predict(x_test), t_test))
    assert np.mean(np.less(reported, honest)) > 0.6


def test_a_transposed_loss_matrix_moves_the_threshold_to_the_other_end():
    loss = np.array([[0, 1000], [1, 0]])
    cancer = np.array([0.0009, 0.0011, 0.9989, 0.9991])
    posterior = np.column_stack([cancer, 1 - cancer])
    assert decision.decide(posterior, loss).tolist() == [1, 0, 0, 0]
    assert decision.decide(posterior, loss.T).tolist() == [1, 1, 1, 0]


def test_rejection_misses_a_strange_input_and_the_evidence_does_not():
    model = classifier.fit_gaussians([0, 2, 4, 6], [0, 0, 1, 1])
    usual, strange = 3, 100
    choices = decision.decide_or_reject(model.posterior([usual, strange]), 0.99)
    assert choices.tolist() == [decision.REJECT, 1]
    assert np.diff(model.log_evidence([usual, strange])) < -1000
