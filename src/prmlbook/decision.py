"""From class probabilities to decisions: Section 1.5 to Section 1.5.4.

Classes are numbered from 0. A ``posterior`` has an entry for each class, or a row of
them for each case. ``loss[k, j]`` is the cost of choosing j when the truth is k.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax, xlogy

from prmlbook import _checks as checks
from prmlbook import probability
from prmlbook._checks import Array

__all__ = [
    "REJECT",
    "combine",
    "confusion",
    "correct_prior",
    "decide",
    "decide_or_reject",
    "expected_loss",
    "mistake_probability",
    "most_probable",
    "risks",
    "threshold",
]

#: The decision not to decide.
REJECT = -1
Labels = NDArray[np.int64]


def most_probable(posterior: ArrayLike) -> Labels:
    r"""Return :math:`\arg\max_k p(\mathcal{C}_k \mid x)`, which maximises (1.79).

    Examples
    --------
    >>> from prmlbook import decision
    >>> decision.most_probable([[0.9, 0.1], [0.2, 0.8]])
    array([0, 1])
    """
    posterior = checks.distribution("posterior", posterior, axis=-1)
    return np.asarray(posterior.argmax(axis=-1))


def _check_loss(loss: ArrayLike, classes: int) -> Array:
    loss = checks.matrix("loss", loss)
    checks.equal("numbers of classes", loss=len(loss), **{"the probabilities": classes})
    return loss


def expected_loss(joint: ArrayLike, decisions: ArrayLike, loss: ArrayLike) -> float:
    r"""Return (1.80), :math:`\sum_x \sum_k L_{k, j(x)} \, p(x, \mathcal{C}_k)`.

    ``joint`` has a row for each value or narrow bin of x, and a column for each class.
    ``decisions`` gives the class chosen in each row.

    Examples
    --------
    >>> from prmlbook import decision
    >>> decision.expected_loss([[0.5, 0.25], [0, 0.25]], [0, 1], [[0, 1], [10, 0]])
    2.5
    """
    joint = checks.joint("joint", joint)
    loss = _check_loss(loss, joint.shape[1])
    decisions = checks.integers("decisions", decisions, 0, loss.shape[1] - 1)
    checks.equal("lengths", joint=len(joint), decisions=len(decisions))
    return float(np.sum(joint * loss.T[decisions]))


def mistake_probability(joint: ArrayLike, decisions: ArrayLike) -> float:
    r"""Return (1.78), :math:`\sum_x \sum_{k \ne j(x)} p(x, \mathcal{C}_k)`.

    The arguments are those of :func:`expected_loss`.

    Examples
    --------
    >>> from prmlbook import decision
    >>> decision.mistake_probability([[0.5, 0.25], [0, 0.25]], [0, 1])
    0.25
    """
    joint = checks.joint("joint", joint)
    return expected_loss(joint, decisions, 1 - np.eye(joint.shape[1]))


def risks(posterior: ArrayLike, loss: ArrayLike) -> Array:
    r"""Return (1.81), :math:`\sum_k L_{kj} \, p(\mathcal{C}_k \mid x)`, for each j.

    Examples
    --------
    >>> from prmlbook import decision
    >>> decision.risks([0.25, 0.75], [[0, 1000], [1, 0]]).tolist()
    [0.75, 250.0]
    """
    posterior = checks.distribution("posterior", posterior, axis=-1)
    loss = _check_loss(loss, posterior.shape[-1])
    return posterior @ loss


def decide(posterior: ArrayLike, loss: ArrayLike) -> Labels:
    """Return the decision that minimises (1.81). A tie goes to the lowest number.

    Examples
    --------
    >>> from prmlbook import decision
    >>> int(decision.decide([0.01, 0.99], [[0, 1000], [1, 0]]))
    0
    """
    return np.asarray(risks(posterior, loss).argmin(axis=-1))


def threshold(*, miss: float, false_alarm: float) -> float:
    r"""Return the probability above which (1.81) says to raise the alarm.

    .. math:: L_\text{false alarm} / (L_\text{false alarm} + L_\text{miss})

    Examples
    --------
    >>> from prmlbook import decision
    >>> decision.threshold(miss=1000, false_alarm=1) == 1 / 1001
    True
    """
    miss = checks.positive("miss", miss)
    false_alarm = checks.positive("false_alarm", false_alarm)
    return false_alarm / (false_alarm + miss)


def decide_or_reject(posterior: ArrayLike, theta: float) -> Labels:
    r"""Return the most probable class, or ``REJECT``, as in Figure 1.26.

    A case is rejected if :math:`\max_k p(\mathcal{C}_k \mid x) \le \theta`.

    Examples
    --------
    >>> from prmlbook import decision
    >>> decision.decide_or_reject([[0.95, 0.05], [0.4, 0.6]], theta=0.9)
    array([ 0, -1])
    """
    posterior = checks.distribution("posterior", posterior, axis=-1)
    theta = checks.number("theta", theta, 0, 1)
    return np.where(posterior.max(axis=-1) > theta, most_probable(posterior), REJECT)


def confusion(labels: ArrayLike, decisions: ArrayLike, classes: int) -> Labels:
    """Count the cases of each truth (row) and decision (column), as in Figure 1.25.

    Examples
    --------
    >>> from prmlbook import decision
    >>> decision.confusion([0, 0, 1], [0, 1, 1], classes=2).tolist()
    [[1, 1], [0, 1]]
    """
    classes = checks.integer("classes", classes, 1, 10**4)
    labels = checks.integers("labels", labels, 0, classes - 1)
    decisions = checks.integers("decisions", decisions, 0, classes - 1)
    checks.equal("lengths", labels=len(labels), decisions=len(decisions))
    counts = np.bincount(labels * classes + decisions, minlength=classes**2)
    return counts.reshape(classes, classes)


def _check_prior(name: str, prior: ArrayLike, posterior: Array) -> Array:
    prior = checks.distribution(name, checks.vector(name, prior))
    checks.require(name, prior, prior > 0, "positive")
    checks.equal(
        "numbers of classes", posterior=posterior.shape[-1], **{name: len(prior)}
    )
    return prior


def correct_prior(posterior: ArrayLike, old: ArrayLike, new: ArrayLike) -> Array:
    r"""Replace the class priors behind a posterior, by (1.82).

    .. math:: p_\mathrm{new}(\mathcal{C}_k \mid x) \propto p(\mathcal{C}_k \mid x) \,
        p_\mathrm{new}(\mathcal{C}_k) / p_\mathrm{old}(\mathcal{C}_k)

    Examples
    --------
    >>> from prmlbook import decision
    >>> decision.correct_prior([0.9, 0.1], old=[0.5, 0.5], new=[0.1, 0.9]).round(9)
    array([0.5, 0.5])
    """
    posterior = checks.distribution("posterior", posterior, axis=-1)
    old = _check_prior("old", old, posterior)
    new = _check_prior("new", new, posterior)
    return probability.bayes(new, posterior / old)


def _check_sources(posteriors: Sequence[ArrayLike] | Array) -> Array:
    named = {f"posteriors[{s}]": p for s, p in enumerate(posteriors)}
    found = {name: checks.distribution(name, p, axis=-1) for name, p in named.items()}
    checks.positive("the number of posteriors", len(found))
    checks.equal("shapes", **{name: p.shape for name, p in found.items()})
    stack = np.array(list(found.values()))
    if not np.all(stack.all(axis=0).any(axis=-1)):
        raise ValueError(
            "the posteriors contradict each other: every class is ruled out"
        )
    return stack


def combine(posteriors: Sequence[ArrayLike] | Array, prior: ArrayLike) -> Array:
    r"""Return (1.85), for sources that are independent given the class.

    .. math:: p(\mathcal{C}_k \mid x_1, \dots, x_S) \propto
        \prod_s p(\mathcal{C}_k \mid x_s) \,/\, p(\mathcal{C}_k)^{S - 1}

    Examples
    --------
    >>> from prmlbook import decision
    >>> decision.combine([[0.75, 0.25], [0.75, 0.25]], prior=[0.5, 0.5]).round(9)
    array([0.9, 0.1])
    """
    posteriors = _check_sources(posteriors)
    prior = _check_prior("prior", prior, posteriors)
    S = len(posteriors)
    log_product = xlogy(1, posteriors).sum(axis=0) - (S - 1) * np.log(prior)
    return np.asarray(softmax(log_product, axis=-1))  # exponentiate, then normalise
