"""Checkable answers of Exercises 1.1 to 1.20."""

from prmlbook.exercises._question import Question

QUESTIONS = {
    "1.3a": Question(
        "p(apple)",
        lambda: 0.2 * 3 / 10 + 0.2 * 1 / 2 + 0.6 * 3 / 10,
        slips={"Weight each box by its prior: do not pool the fruit.": lambda: 7 / 22},
    ),
}
