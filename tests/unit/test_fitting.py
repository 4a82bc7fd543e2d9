import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from prmlbook import curves, datasets, regression, selection

x, t = datasets.bishop_points()
YEARS = np.arange(1990, 2021)


def test_reference_errors_on_bishops_points():
    train = [0.6143, 0.4622, 0.4587, 0.1870, 0.1868, 0.1850, 0.1817, 0.1797, 0.1682, 0]
    fits = [curves.fit_polynomial(x, t, M) for M in range(10)]
    assert [curves.rms_error(f.predict(x), t) for f in fits] == approx(train, abs=5e-5)
    left_out = [0.683, 0.603, 0.836, 0.271, 0.323, 0.593, 1.195, 5.471, 52.793]
    errors = selection.leave_one_out(x, t, range(9), [0])
    assert errors[:, 0] == approx(left_out, abs=5e-4)


def test_figure_1_17():
    fit = curves.fit_bayesian(x, t, 9, alpha=5e-3, beta=11.1)
    prediction = fit.predict([0, 0.5, 1])
    assert prediction.mean == approx([0.4325825, 0.1849995, 0.2535361], abs=1e-7)
    assert prediction.variance**0.5 == approx([0.4013819, 0.3443637, 0.4225648])
    assert fit.log_evidence == approx(-16.290268)


def test_offset_and_scale():
    fit = curves.fit_polynomial(YEARS, (YEARS - 2005) ** 2, 2)
    assert fit.predict([1990, 2005, 2020]) == approx([225, 0, 225], abs=1e-11)
    k = np.arange(5)
    slope = curves.fit_polynomial(4_000_000_000 + 200 * k, k, 1).weights[1]
    assert slope == approx(0.005, rel=1e-14)
    assert curves.fit_polynomial([0, 1, 2], [1, 3, 5], 1).weights == approx([1, 2])


def test_integers_do_not_overflow():
    whole, real = (
        curves.fit_polynomial(v, np.sin(YEARS), 6) for v in (YEARS, YEARS / 1)
    )
    assert np.array_equal(whole.weights, real.weights)
    assert curves.design_matrix(YEARS, 6)[-1, -1] == approx(2020**6)
    assert curves.sum_of_squares(np.uint8([0]), np.uint8([200])) == 20_000


def test_one_point_and_two_weights():
    fit = curves.fit_bayesian([0], [1], 1, alpha=1, beta=1)
    assert fit.predict(1).variance == approx(2.5)
    assert fit.log_evidence == approx(stats.norm(scale=2**0.5).logpdf(1))


def test_an_undetermined_fit_is_refused_with_advice():
    with pytest.raises(ValueError, match=r"3 distinct.*at most 1.*lam > 0"):
        curves.fit_polynomial([1, 1, 2, 2], [1, 2, 3, 4], 2)
    with pytest.raises(ValueError, match="degrees up to 8"):
        selection.leave_one_out(x, t, range(10), [0, 1])
    with pytest.raises(ValueError, match="dependent"):
        regression.least_squares([[1, 2], [2, 4], [3, 6]], [1, 2, 3])


@pytest.mark.parametrize("criterion", [selection.aic, selection.bic])
def test_interpolation_is_undefined_and_never_selected(criterion):
    with pytest.raises(ValueError, match="undefined"):
        criterion(x, t, 9)
    with pytest.raises(ValueError, match="undefined"):
        criterion(YEARS, (YEARS - 2005) ** 2, 4)
    assert selection.best_degree(x, t, range(12), criterion) == 3


def test_the_criteria_match_scipys_likelihood():
    residual = t - np.polyval(np.polyfit(x, t, 3), x)
    best = stats.norm(scale=residual.std()).logpdf(residual).sum()
    assert selection.aic(x, t, 3) == approx(best - 5)
    assert selection.bic(x, t, 3) == approx(best - 2.5 * np.log(10))


@pytest.mark.parametrize(("degree", "lam"), [(3, 0.1), (9, 1e-3), (12, 1)])
def test_ridge_and_leave_one_out_match_scikit_learn(degree, lam):
    Phi, peer = np.vander(x, degree + 1, True), Ridge(lam, fit_intercept=False)
    weights = peer.fit(Phi, t).coef_
    assert curves.fit_polynomial(x, t, degree, lam=lam).weights == approx(weights)
    assert regression.ridge(Phi, t, lam) == approx(weights)
    error = np.sqrt(
        np.mean((cross_val_predict(peer, Phi, t, cv=LeaveOneOut()) - t) ** 2)
    )
    assert selection.leave_one_out(x, t, [degree], [lam])[0, 0] == approx(error)
    singles = selection.folds(10, 10, np.random.default_rng(0))
    assert selection.cross_validate(x, t, degree, singles, lam=lam) == approx(error)


def test_the_evidence_is_the_density_of_the_targets():
    Phi = np.vander(x, 5, True)
    peer = stats.multivariate_normal(cov=Phi @ Phi.T / 2 + np.eye(10) / 7).logpdf(t)
    assert regression.posterior(Phi, t, alpha=2, beta=7).log_evidence == approx(peer)


def test_a_degree_that_loses_digits_warns():
    for call in (
        lambda: curves.fit_polynomial(x, t, 21, lam=1),
        lambda: curves.fit_bayesian(x, t, 21, alpha=1, beta=1),
        lambda: selection.leave_one_out(x, t, [21], [1]),
    ):
        with pytest.warns(RuntimeWarning, match="few digits"):
            call()


def test_results_cannot_change():
    inputs = x.copy()
    fit = curves.fit_bayesian(inputs, t, 3, alpha=1, beta=1)
    before = fit.predict(x).mean
    inputs[:] = 0
    assert np.array_equal(fit.predict(x).mean, before)
    for values in (before, fit.weights, curves.fit_polynomial(x, t, 3).weights):
        with pytest.raises(ValueError, match="read-only"):
            values[0] = 1
