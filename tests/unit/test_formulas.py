"""The other formulas against SciPy, scikit-learn and mpmath."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.datasets import load_wine
from sklearn.metrics import confusion_matrix, mutual_info_score

from prmlbook import (
    classifier,
    decision,
    densities,
    dimensionality,
    gaussian,
    information,
    losses,
    probability,
)
from tests.oracle import mp


def test_nearly_equal_distributions_keep_their_digits():
    assert information.kl_divergence([0.3, 0.7], [0.3 + 1e-9, 0.7 - 1e-9]) == approx(
        2.38095e-18, rel=1e-5, abs=0
    )
    for gap in 2.0 ** -np.arange(2, 45, 3):
        p, q = [0.25, 0.75], [0.25 + gap, 0.75 - gap]
        exact = sum(a * mp.log(mp.mpf(a) / b) for a, b in zip(p, q, strict=True))
        assert information.kl_divergence(p, q) == approx(float(exact), rel=1e-12, abs=0)
        ratio = 1 / mp.mpf(1 + gap)
        exact = float(ratio - 1 - mp.log(ratio)) / 2
        assert information.gaussian_kl(0, 1, 0, 1 + gap) == approx(exact, 1e-12, 0)


def test_zeros_and_tiny_probabilities():
    assert information.kl_divergence([0, 1], [0.5, 0.5]) == approx(math.log(2))
    assert information.kl_divergence([0.5, 0.5], [0, 1]) == math.inf
    assert information.mutual_information([[1, 0], [0, 1e-200]]) < 1e-190
    assert information.conditional_entropy([[0.5, 0.5], [0, 0]], base=2) == 1
    assert repr(information.entropy([1])) == "0.0"


def test_information_matches_peers():
    counts = np.random.default_rng(0).integers(0, 20, (4, 5))
    joint = probability.joint_from_counts(counts)
    peer = mutual_info_score(None, None, contingency=counts)
    assert information.mutual_information(joint) == approx(peer)
    assert information.entropy(joint, base=2) == approx(
        stats.entropy(joint.ravel(), base=2)
    )
    assert information.gaussian_entropy(4) == approx(stats.norm(scale=2).entropy())
    assert information.log_multiplicity([3, 2, 5]) == approx(math.log(2520))


def test_a_large_offset_does_not_cancel():
    x = 1e9 + np.array([1, 2, 3])
    assert gaussian.ml_variance(x) == approx(2 / 3, rel=1e-15)
    assert probability.variance([1 / 3] * 3, x) == approx(2 / 3, rel=1e-12)
    assert probability.covariance(np.eye(3) / 3, x, x) == approx(2 / 3, rel=1e-12)
    assert probability.covariance_matrix(x)[0, 0] == approx(2 / 3, rel=1e-12)


def test_high_dimensions():
    assert dimensionality.ball_volume(342) == approx(8.2956e-225, rel=1e-4, abs=0)
    assert dimensionality.log_ball_volume(1000) == approx(-2038.9655, abs=1e-4)
    assert dimensionality.ball_volume(435) > 0
    with pytest.warns(RuntimeWarning, match="log_ball_volume"):
        dimensionality.ball_volume(436)
    assert dimensionality.shell_fraction(3, 1e-20) == approx(3e-20, rel=1e-12, abs=0)
    for D in (1, 2, 20, 5000):
        r = stats.chi(D, scale=2).ppf([0.01, 0.5, 0.99])
        ours = dimensionality.radial_density(D, r, sigma=2)
        assert ours == approx(stats.chi(D, scale=2).pdf(r), rel=1e-9)


def test_gaussians_match_scipy():
    X, classes = load_wine(return_X_y=True)
    assert gaussian.density(X[:, 0], 13, 4) == approx(stats.norm(13, 2).pdf(X[:, 0]))
    joint = np.transpose(
        [
            np.mean(classes == k)
            * stats.multivariate_normal(G.mean(0), np.cov(G.T, ddof=0)).pdf(X)
            for k, G in enumerate(X[classes == k] for k in range(3))
        ]
    )
    model = classifier.fit_gaussians(X, classes)
    assert model.posterior(X) == approx(joint / joint.sum(axis=1, keepdims=True))
    assert model.log_evidence(X) == approx(np.log(joint.sum(axis=1)))
    assert model.posterior(100 * X[0]).sum() == approx(1)
    guess = np.roll(classes, 7)
    assert np.array_equal(
        decision.confusion(classes, guess, 3), confusion_matrix(classes, guess)
    )


def test_densities_match_scipy():
    x, peer = np.linspace(0, 1, 4001), stats.beta(3, 5)
    p = peer.pdf(x)
    assert densities.cumulative(x, p) == approx(peer.cdf(x), abs=1e-6)
    between = densities.interval_probability(x, p, 0.1234, 7)
    assert between == approx(peer.sf(0.1234), abs=1e-6)
    assert densities.expectation(x, p, x) == approx(peer.mean(), abs=1e-6)
    assert densities.marginal(x, np.outer([1, 2], p)) == approx([1, 2], abs=1e-6)
    posterior = densities.bayes(x, p, probability.coin_log_likelihood(x, 7000, 3000))
    assert posterior == approx(stats.beta(7003, 3005).pdf(x), abs=1e-6)


@pytest.mark.parametrize("q", [0.3, 1, 1.5, 2, 10])
def test_no_prediction_beats_the_best(q):
    t, p = np.array([0, 1, 2, 5, 9]), np.array([0.1, 0.35, 0.2, 0.15, 0.2])
    search = min(p @ abs(y - t) ** q for y in np.arange(-100, 1000) / 100)
    ours = losses.expected_minkowski(losses.best_prediction(t, p, q), t, p, q)
    assert search * 0.999 < ours <= search * (1 + 1e-12)
