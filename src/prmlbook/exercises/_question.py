"""One question with a checkable answer, and the verdict on a reader's attempt."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from prmlbook import _checks as checks

#: Relative tolerance for a number, which may be rounded to three digits...
NUMBER_TOLERANCE = 3e-3
#: ...and for a formula, which has only rounding error to excuse it.
FORMULA_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Verdict:
    """The outcome of :func:`check`. It is true when the answer is right."""

    correct: bool
    message: str

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Question:
    """The right answer as a function, the inputs to try, and the usual wrong answers.

    ``asks`` names the quantity. A number is a function of no arguments. ``slips`` maps
    advice to the wrong function that calls for it. ``exact`` asks for a whole number.
    """

    asks: str
    right: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]] = ((),)
    slips: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    exact: bool = False

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.right).parameters)

    def judge(self, answer: Any) -> Verdict:
        unanswered = Verdict(False, f"Not answered: replace ... by {self.asks}.")
        if answer is ...:
            return unanswered
        attempt = self._as_function(answer)
        results = []
        for case in self.cases:
            try:
                if (result := _call(attempt, case)) is ...:
                    return unanswered
                results.append(checks.array("the result", result))
            except Exception as error:
                problem = f"{type(error).__name__}: {error}"
                return Verdict(False, f"Not yet: {self._at(case)}it raised {problem}")
        wrong = self._first_difference(results, self.right)
        if wrong is None:
            tried = f" on all {len(self.cases)} test inputs" if self.parameters else ""
            return Verdict(True, f"Right{tried}.")
        got = results[wrong]
        message = f"Not yet: {self._at(self.cases[wrong])}your {_shown(got)} is wrong."
        shape = np.shape(_call(self.right, self.cases[wrong]))
        if got.shape != shape:
            message += f" It should have the shape {shape}."
        for advice, slip in self.slips.items():
            if self._first_difference(results, slip) is None:
                message += f" {advice}"
        return Verdict(False, message)

    def _as_function(self, answer: Any) -> Callable[..., Any]:
        names = ", ".join(self.parameters)
        if not self.parameters:
            value = checks.array("answer", answer)
            return lambda: value
        if not callable(answer) or hasattr(answer, "free_symbols"):
            raise TypeError(f"answer must be a function, such as lambda {names}: ...")
        return answer  # type: ignore[no-any-return]

    def _first_difference(self, results: list[Any], other: Any) -> int | None:
        rtol = FORMULA_TOLERANCE if self.parameters else NUMBER_TOLERANCE
        rtol = 1e-12 if self.exact else rtol
        for index, (case, got) in enumerate(zip(self.cases, results, strict=True)):
            expected = np.asarray(_call(other, case), dtype=float)
            tolerance = np.where(expected == 0, 1e-9, rtol * np.abs(expected))
            if got.shape != expected.shape or np.any(abs(got - expected) > tolerance):
                return index
        return None

    def _at(self, case: tuple[Any, ...]) -> str:
        pairs = zip(self.parameters, case, strict=True)
        inputs = ", ".join(f"{name}={_shown(value)}" for name, value in pairs)
        return f"at {inputs}, " if inputs else ""


def _call(function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
    """Pass lists as new arrays, so that an answer cannot spoil the test inputs."""
    return function(*(np.array(v, float) if isinstance(v, list) else v for v in case))


def _shown(value: Any) -> str:
    if np.ndim(value):
        return "[" + ", ".join(_shown(item) for item in value) + "]"
    return f"{float(value):.8g}"
