"""Each check accepts an independent answer, and rejects a plausible slip."""

from math import e, factorial, gamma, log, pi, sqrt

import numpy as np
import pytest
from scipy import integrate, stats

from prmlbook import exercises
from prmlbook.exercises.embed import QUESTIONS

H = stats.entropy


def kl(mu, sigma, m, s):
    p, q = stats.norm(mu, sigma), stats.norm(m, s)
    return p.expect(lambda x: p.logpdf(x) - q.logpdf(x))


def area(D):
    return 2 * pi ** (D / 2) / gamma(D / 2)


def up_to(D, M):
    return factorial(D + M) // (factorial(D) * factorial(M))


def bound(d):
    root = lambda x: sqrt(stats.norm.pdf(x) * stats.norm.pdf(x - d))  # noqa: E731
    return integrate.quad(root, -20, 20)[0] / 2


def gap(P, base=e):
    return H(P.sum(0), base=base) + H(P.sum(1), base=base) - H(P.ravel(), base=base)


#: The right answer, a wrong one, and a word of the advice that the wrong one earns.
ANSWERS = {
    "1.1a": (lambda x, i, j: x**i @ x**j, lambda x, i, j: sum(x ** (i * j)), "adds"),
    "1.1b": (lambda x, t, i: x**i @ t, lambda x, t, i: x**i @ t**i, "Only x"),
    "1.2": (lambda A, c: A + np.diag([c] * len(A)), lambda A, c: A + c, "diagonal"),
    "1.3a": (0.34, 7 / 22, "pool"),
    "1.3b": (0.5, 0.18, "joint"),
    "1.4": (lambda m, v: e**m / e**v, lambda m, v: e**m, "Jacobian"),
    "1.5": (lambda m, s: s - m * m, lambda m, s: s - m, "Square"),
    "1.6": (0, 1, "wrong"),
    "1.7": (
        lambda v: 1 / stats.norm(0, sqrt(v)).pdf(0),
        lambda v: 2 * pi * v,
        "square",
    ),
    "1.8": (lambda m, v: stats.norm(m, sqrt(v)).moment(2), lambda m, v: v, "mu"),
    "1.9": (lambda m, S: m, lambda m, S: S @ m, "wrong"),
    "1.10": (lambda a, b: sqrt(a * a + b * b), lambda a, b: a + b, "Variances"),
    "1.11a": (np.mean, np.median, "wrong"),
    "1.11b": (np.var, lambda x: np.var(x, ddof=1), "N - 1"),
    "1.12": (lambda v, N: v - v / N, lambda v, N: v * N / (N - 1), "swapped"),
    "1.13": (lambda v, N: v, lambda v, N: v - v / N, "No mean"),
    "1.14": (lambda D: sum(range(D + 1)), lambda D: sum(range(D)), "diagonal"),
    "1.15": (lambda D, M: up_to(D, M) - up_to(D, M - 1), up_to, "exactly"),
    "1.16a": (up_to, lambda D, M: D**M, "wrong"),
    "1.16b": (286, 220, "exactly"),
    "1.16c": (176_851, 176_850, "wrong"),
    "1.17": (lambda x: x * x + x, lambda x: (x + 2) * (x + 1), "not x!"),
    "1.18a": (area, lambda D: area(D) / D, "volume"),
    "1.18b": (lambda D: area(D) / D, area, "area"),
    "1.19a": (lambda D: area(D) / D / 2**D, lambda D: area(D) / D, "twice"),
    "1.19b": (lambda D: D**0.5, lambda D: D, "squared"),
    "1.20a": (lambda D, s: sqrt(s * s * (D - 1)), lambda D, s: s * sqrt(D), "limit"),
    "1.20b": (1, 1.5, "misprinted"),
    "1.21": (bound, lambda d: 2 * bound(d), "priors"),
    "1.22": (lambda p: p @ (1 - np.eye(len(p))), lambda p: p, "right"),
    "1.23": (
        lambda L, f, p: np.argmin(f * p @ L),
        lambda L, f, p: np.argmin(L @ (f * p)),
        "rows",
    ),
    "1.24": (lambda lam: 1 - lam, lambda lam: lam, "Dearer"),
    "1.25": (lambda t, p: np.average(t, 0, p), lambda t, p: t.mean(0), "Weight"),
    "1.26": (
        lambda y, m, C: sum((y - m) ** 2 + C.diagonal()),
        lambda y, m, C: sum((y - m) ** 2),
        "noise",
    ),
    "1.27": (lambda r: stats.expon(scale=1 / r).median(), lambda r: 1 / r, "mean"),
    "1.28": (lambda p: log(1 / p, 2), lambda p: -log(p), "nats"),
    "1.29": (lambda M: H([1] * M), np.log2, "bits"),
    "1.30": (kl, lambda mu, sigma, m, s: kl(m, s, mu, sigma), "KL(q || p)"),
    "1.31": (gap, lambda P: gap(P, 2), "bits"),
    "1.32": (
        lambda A: log(abs(np.linalg.det(A))),
        lambda A: log(np.linalg.det(A)),
        "at A=[[1, 2]",
    ),
    "1.34": (
        lambda m, v: [1 + stats.norm(0, sqrt(v)).logpdf(0), 0, -0.5 / v],
        lambda m, v: [1, 0],
        "shape",
    ),
    "1.35": (
        lambda v: stats.norm(0, sqrt(v)).entropy(),
        lambda v: log(2 * pi * e * v, 4),
        "bits",
    ),
    "1.37": (lambda a, b: a + b, lambda a, b: a * b, "sum"),
    "1.39a": (0.6365, 0.918, "bits"),
    "1.39b": (0.637, -0.6365, "sign"),
    "1.39c": (0.4621, 0.693, "Weight"),
    "1.39d": (0.462, 2 / 3, "bits"),
    "1.39e": (1.10, 1.273, "wrong"),
    "1.39f": (0.174, 0.2516, "bits"),
    "1.41": (lambda a, b, c: a + b - c, lambda a, b, c: c - a - b, "sign"),
}


@pytest.mark.parametrize("key", QUESTIONS)
def test_a_check_tells_right_from_wrong(key):
    right, wrong, advice = ANSWERS[key]
    assert exercises.check(key, right), exercises.check(key, right)
    verdict = exercises.check(key, wrong)
    assert not verdict
    assert advice in verdict.message


@pytest.mark.parametrize("key", QUESTIONS)
def test_every_listed_slip_is_rejected_with_its_own_advice(key):
    question = QUESTIONS[key]
    for advice, slip in question.slips.items():
        verdict = exercises.check(key, slip if question.parameters else slip())
        assert advice in verdict.message


def test_misuse_is_explained():
    with pytest.raises(TypeError, match="string"):
        exercises.check(1.30, 1)
    with pytest.raises(ValueError, match="has parts"):
        exercises.check("1.3", 0.34)
    with pytest.raises(ValueError, match="no check"):
        exercises.check("1.38", 1)
    with pytest.raises(TypeError, match="lambda D"):
        exercises.check("1.14", 3)
    assert not exercises.check("1.14", lambda D: float("nan"))


@pytest.mark.parametrize("key", QUESTIONS)
def test_a_template_runs_as_it_stands_and_says_what_is_unanswered(key, capsys):
    exec(exercises.template(key), {})
    assert capsys.readouterr().out.startswith("Not answered: replace ... by ")
