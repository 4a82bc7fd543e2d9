"""For a site that marks answers in its own pages, by the rules of ``check``.

``QUESTIONS`` maps each key of ``check`` to its :class:`Question`.
"""

from typing import Any

import numpy as np

from prmlbook.exercises._bank import QUESTIONS
from prmlbook.exercises._question import Question

__all__ = ["QUESTIONS", "Question", "marking"]


def marking(question: Question) -> dict[str, Any]:
    """Return, as plain data, all that is needed to mark a typed number or formula.

    ``symbols`` are the names to offer, and ``cases`` give them values. Each of the
    ``rules`` has a verdict, the index of its slip if it has one, and for each case a
    value and the margin around it. The first rule that an answer meets decides.

    Examples
    --------
    >>> from prmlbook.exercises.embed import Question, marking
    >>> marking(Question("the count", lambda D: 2 * D, [(3,)], exact=True))["cases"]
    [{'D': 3}]
    """
    rules, slips = list(question.rules()), list(question.slips)
    cases = [dict(zip(question.parameters, c, strict=True)) for c in question.cases]
    if any(np.ndim(v) for v in (*rules[0].values, *cases[0].values())):
        raise ValueError(
            f"a typed formula cannot give {question.asks}, since that needs arrays: "
            "ask for a concrete case"
        )
    renamed = [(question.symbols or dict)(**case) for case in cases]
    return {
        "symbols": list(renamed[0]),
        "cases": [{**a, **b} for a, b in zip(cases, renamed, strict=True)],
        "rules": [
            {
                "verdict": rule.verdict,
                "slip": slips.index(rule.advice) if rule.advice else None,
                "values": [
                    None if np.isnan(value) else [float(value), float(f"{margin:.3g}")]
                    for value, margin in zip(rule.values, rule.margins(), strict=True)
                ],
            }
            for rule in rules
        ],
    }
