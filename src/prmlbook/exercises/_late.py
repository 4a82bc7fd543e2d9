"""Checkable answers of Exercises 1.21 to 1.41."""

from prmlbook.exercises._question import Question

QUESTIONS: dict[str, Question] = {}
