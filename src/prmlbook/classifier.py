"""The generative classifier of Section 1.5, with one Gaussian for each class."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp, softmax

from prmlbook import _checks as checks
from prmlbook import gaussian, probability
from prmlbook._checks import Array

__all__ = ["GaussianClasses", "fit_gaussians"]


@dataclass(frozen=True, eq=False)
class GaussianClasses:
    """The ``priors``, ``means`` and ``covariances`` from :func:`fit_gaussians`."""

    priors: Array
    means: Array
    covariances: Array

    def __post_init__(self) -> None:
        checks.freeze(self, "priors", "means", "covariances")

    def _log_joint(self, X: ArrayLike) -> Array:
        classes = zip(self.means, self.covariances, strict=True)
        logs = [gaussian.multivariate_log_density(X, mu, S) for mu, S in classes]
        return np.asarray(np.stack(logs, axis=-1) + np.log(self.priors))

    def posterior(self, X: ArrayLike) -> Array:
        r"""Return (1.82), :math:`p(\mathcal{C}_k \mid \mathbf{x})`, for each row.

        Examples
        --------
        >>> from prmlbook import classifier
        >>> classifier.fit_gaussians([0, 2, 4, 6], [0, 0, 1, 1]).posterior([3])
        array([[0.5, 0.5]])
        """
        return np.asarray(softmax(self._log_joint(X), axis=-1))  # joint / its sum

    def log_evidence(self, X: ArrayLike) -> Array:
        r"""Return the logarithm of (1.83), :math:`\sum_k p(\mathbf{x}, \mathcal{C}_k)`.

        Examples
        --------
        >>> from prmlbook import classifier
        >>> model = classifier.fit_gaussians([0, 2, 4, 6], [0, 0, 1, 1])
        >>> model.log_evidence([3]).round(3)
        array([-2.919])
        """
        return np.asarray(logsumexp(self._log_joint(X), axis=-1))


def fit_gaussians(X: ArrayLike, labels: ArrayLike) -> GaussianClasses:
    r"""Fit the prior and :math:`p(\mathbf{x} \mid \mathcal{C}_k)` of (1.82).

    The estimates maximise the likelihood. Labels run from 0, and each class needs more
    rows than ``X`` has columns.

    Examples
    --------
    >>> from prmlbook import classifier
    >>> classifier.fit_gaussians([0, 2, 4, 6], [0, 0, 1, 1]).means.tolist()
    [[1.0], [5.0]]
    """
    X = checks.matrix("X", X)
    labels = checks.integers("labels", labels, 0, 10**4)
    checks.equal("lengths", X=len(X), labels=len(labels))
    counts = np.bincount(labels)
    checks.require("class size", counts, counts > X.shape[1], f"above {X.shape[1]}")
    groups = [X[labels == k] for k in range(len(counts))]
    return GaussianClasses(
        priors=counts / len(X),
        means=np.array([group.mean(axis=0) for group in groups]),
        covariances=np.array([probability.covariance_matrix(g) for g in groups]),
    )
