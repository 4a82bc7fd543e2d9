"""The chapter's fitting formulas as printed, in arithmetic of 600 digits."""

import functools
from fractions import Fraction

import mpmath
import numpy as np

mp = mpmath.mp.clone()
mp.dps = 600

#: Inputs in everyday units, as functions of points spread over [0, 1].
UNITS = {
    "unit interval": lambda u: u,
    "years": lambda u: 1990 + 30 * u,
    "celsius": lambda u: -20 + 55 * u,
    "kelvin": lambda u: 273.15 + 40 * u,
    "pascals": lambda u: 98_000 + 6000 * u,
    "prices": lambda u: 5e4 + 2e6 * u,
    "wavelengths": lambda u: 4e-7 + 3e-7 * u,
    "unix seconds": lambda u: 1.7e9 + 86_400 * u,
    "populations": lambda u: 10 ** (3 + 3 * u),
    "depths": lambda u: -4000 * u,
}


def sample(unit, n, seed=0):
    """Return inputs, noisy targets, and further inputs in the same range."""
    rng = np.random.default_rng(seed)
    u = rng.uniform(size=n)
    t = 2 + np.sin(2 * np.pi * u) + rng.normal(0, 0.3, n)
    return UNITS[unit](u), t, UNITS[unit](np.linspace(u.min(), u.max(), 7))


def powers(x, degree):
    return mp.matrix([[mp.mpf(float(v)) ** j for j in range(degree + 1)] for v in x])


def floats(values):
    return np.array([float(v) for v in values])


def _solve(x, t, degree, lam):
    return _solve_once(tuple(x), tuple(t), degree, lam)


@functools.lru_cache(8)
def _solve_once(x, t, degree, lam):
    Phi, t = powers(x, degree), mp.matrix([float(v) for v in t])
    inverse = mp.inverse(Phi.T * Phi + lam * mp.eye(degree + 1))
    return Phi, t, inverse, inverse * (Phi.T * t)


def weights(x, t, degree, lam=0.0):
    return floats(_solve(x, t, degree, mp.mpf(lam))[3])


def exact_weights(x, t, degree, lam=0.0):
    """Solve the normal equations in fractions, which suits numbers of any size."""
    Phi = np.array([[Fraction(v) ** j for j in range(degree + 1)] for v in x])
    rows = Phi.T @ np.column_stack([Phi, [Fraction(v) for v in t]])
    for j in range(degree + 1):
        rows[j, j] += Fraction(lam)
    for j in range(degree + 1):
        pivot = rows[j] / rows[j, j]
        rows -= np.outer(rows[:, j], pivot)
        rows[j] = pivot
    return floats(rows[:, -1])


def curve(x, t, degree, lam, new):
    return floats(powers(new, degree) * _solve(x, t, degree, mp.mpf(lam))[3])


def bayesian(x, t, degree, alpha, beta, new):
    """Return the predictive mean and variance, and the log evidence."""
    alpha, beta = mp.mpf(alpha), mp.mpf(beta)
    Phi, t, inverse, m = _solve(x, t, degree, alpha / beta)
    phi, S = powers(new, degree), inverse / beta
    variance = [1 / beta + (phi[n, :] * S * phi[n, :].T)[0] for n in range(len(new))]
    misfit = beta * mp.norm(t - Phi * m) ** 2 + alpha * mp.norm(m) ** 2
    constants = len(x) * mp.log(beta / (2 * mp.pi)) + (degree + 1) * mp.log(alpha)
    factor = mp.cholesky((S + S.T) / 2, tol=0)
    volume = 2 * mp.fsum(mp.log(factor[j, j]) for j in range(len(m)))
    return floats(phi * m), floats(variance), float((constants - misfit + volume) / 2)


def leave_one_out(x, t, degree, lam):
    Phi, t, inverse, w = _solve(x, t, degree, mp.mpf(lam))
    residual, half = t - Phi * w, Phi * inverse
    misses = [residual[n] / (1 - (half[n, :] * Phi[n, :].T)[0]) for n in range(len(x))]
    return float(mp.sqrt(mp.fsum(miss**2 for miss in misses) / len(x)))


def digits(value, exact):
    """Correct digits, relative to the largest exact value, up to 16."""
    error = np.max(np.abs(np.subtract(value, exact))) / np.max(np.abs(exact))
    return -np.log10(max(error, 1e-16))
