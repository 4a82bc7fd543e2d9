"""Every question, by its key."""

from prmlbook.exercises import (
    _decisions,
    _dimensionality,
    _gaussian,
    _information,
    _probability,
)

_TOPICS = (_probability, _gaussian, _dimensionality, _decisions, _information)
QUESTIONS = {key: q for topic in _TOPICS for key, q in topic.QUESTIONS.items()}
