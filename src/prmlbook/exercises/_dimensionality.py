"""The questions on high dimensions."""

from math import comb, gamma, sqrt

from prmlbook import dimensionality
from prmlbook.exercises._question import Question

DIMENSIONS = [(D,) for D in (2, 3, 5, 10, 25)]
ORDERS = [(2, 2), (3, 2), (2, 5), (10, 3), (7, 6), (4, 1)]
UP_TO = "Tell terms of degree exactly M from terms of degree up to M."

QUESTIONS = {
    "1.14": Question(
        "the number of independent parameters",
        lambda D: D * (D + 1) // 2,
        DIMENSIONS,
        {
            "The entries ij and ji multiply the same term.": lambda D: D * D,
            "Count the diagonal too.": lambda D: D * (D - 1) // 2,
        },
        exact=True,
    ),
    "1.15": Question(
        "n(D, M)",
        lambda D, M: comb(D + M - 1, M),
        ORDERS,
        {UP_TO: dimensionality.coefficient_count, "An index may repeat.": comb},
        exact=True,
    ),
    "1.16a": Question(
        "N(D, M)",
        dimensionality.coefficient_count,
        ORDERS,
        {UP_TO: lambda D, M: comb(D + M - 1, M)},
        exact=True,
    ),
    "1.16b": Question(
        "N(10, 3)", lambda: comb(13, 3), slips={UP_TO: lambda: comb(12, 3)}, exact=True
    ),
    "1.16c": Question(
        "N(100, 3)",
        lambda: comb(103, 3),
        slips={UP_TO: lambda: comb(102, 3)},
        exact=True,
    ),
    "1.17": Question(
        "Gamma(x + 2) / Gamma(x)",
        lambda x: gamma(x + 2) / gamma(x),
        [(0.5,), (3.0,), (4.2,)],
        {"Gamma(x) is (x - 1)!, not x!.": lambda x: (x + 1) * (x + 2)},
    ),
    "1.18a": Question(
        "the surface area",
        dimensionality.sphere_area,
        DIMENSIONS,
        {"That is the volume.": dimensionality.ball_volume},
    ),
    "1.18b": Question(
        "the volume",
        dimensionality.ball_volume,
        DIMENSIONS,
        {"That is the surface area.": dimensionality.sphere_area},
    ),
    "1.19a": Question(
        "volume of the ball / volume of the cube",
        lambda D: dimensionality.ball_volume(D) / 2**D,
        DIMENSIONS,
        {"The cube's side is twice the radius.": dimensionality.ball_volume},
    ),
    "1.19b": Question(
        "distance to a corner / distance to a face",
        lambda D: sqrt(D),
        DIMENSIONS,
        {"That is the ratio of the squared distances.": lambda D: D},
    ),
    "1.20a": Question(
        "the radius of the peak",
        lambda D, sigma: sigma * sqrt(D - 1),
        [(2, 1.5), (10, 0.5), (100, 2.0)],
        {"That is the limit for large D.": lambda D, sigma: sigma * sqrt(D)},
    ),
    "1.20b": Question(
        "c",
        lambda: 1,
        slips={
            "That is the misprinted value.": lambda: 1.5,
            "Both factors of p(r) give a term of second order.": lambda: 0.5,
        },
    ),
}
