"""Speed and memory of fitting, as ratios to peers in the same run."""

import timeit
import tracemalloc

import numpy as np
from sklearn.linear_model import RidgeCV

from prmlbook import curves, datasets, selection


def fastest(*calls, rounds=5):
    """Time the calls in turn, so that a busy moment falls on all of them alike."""
    times = [[timeit.timeit(call, number=1) for call in calls] for _ in range(rounds)]
    return np.min(times, axis=0)


def main():
    rng = np.random.default_rng(0)
    x, t = datasets.noisy_sine(10**6, rng, spacing="random")
    more = datasets.noisy_sine(10**7, rng, spacing="random")
    ours, polyfit, fit, tenfold = fastest(
        lambda: curves.fit_polynomial(x, t, 9),
        lambda: np.polyfit(x, t, 9),
        lambda: np.polynomial.Polynomial.fit(x, t, 9),
        lambda: curves.fit_polynomial(*more, 9),
    )
    tracemalloc.start()
    curves.fit_polynomial(x, t, 9)
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    print("Degree 9 on a million points")
    print(f"  {min(polyfit, fit) / ours:.1f} times as fast as NumPy (target: 1.5)")
    print(f"  {peak:.0f} MiB beyond the input (target: at most 32)")
    print(f"  {tenfold / ours:.1f} times as long for ten times the points")

    x, t = datasets.noisy_sine(100, rng, spacing="random")
    lams = np.logspace(-8, 2, 50)
    peer = RidgeCV(lams, fit_intercept=False)
    ours, theirs = fastest(
        lambda: selection.leave_one_out(x, t, range(10), lams),
        lambda: [peer.fit(np.vander(x, M + 1), t) for M in range(10)],
        rounds=15,
    )
    print("Leave-one-out over 10 degrees and 50 penalties, on 100 points")
    print(f"  {theirs / ours:.1f} times as fast as RidgeCV (target: 5)")


if __name__ == "__main__":
    main()
