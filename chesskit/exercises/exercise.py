"""An exercise, and the usual kind: a function that is compared with the truth on every case."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from chesskit.drawing.diagram import Diagram
from chesskit.exercises.answers import comparable, contrast, safe_repr, wrong_type
from chesskit.exercises.result import Result, not_run
from chesskit.exercises.running import NOT_ATTEMPTED, Advice, Function, Run, missing_return, run
from chesskit.rules.errors import plural

Arguments = tuple[Any, ...]


class Trial(NamedTuple):
    """One call. `expected` and `actual` are in their comparable form."""

    arguments: Arguments
    expected: Any
    actual: Any


Diagnoser = Callable[[list[Trial]], Sequence[str]]


@dataclass(frozen=True)
class Exercise:
    name: str
    parameters: str
    hints: Sequence[str]

    def grade(self, function: Function) -> Result:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class CaseExercise(Exercise):
    cases: Callable[[], Iterable[Arguments]]  # the simplest first
    truth: Function
    diagnose: Diagnoser = lambda trials: []
    normal: Callable[[Any], Any] = comparable
    # How a case reaches the learner's function, if not as plain arguments.
    invoke: Function | None = None
    # For exercises with more than one right answer: is this one of them?
    also_right: Callable[[Trial], bool] = lambda trial: False
    advice: Advice = field(default_factory=dict)
    call_text: Callable[..., str] | None = None
    context: Callable[..., str] = lambda *arguments: ""
    picture: Callable[[Trial, list[Trial]], Diagram | None] = lambda failure, trials: None

    @cached_property
    def _key(self) -> list[tuple[Arguments, Any, Any]]:
        truths = [(arguments, self.truth(*arguments)) for arguments in self.cases()]
        return [(arguments, right, self.normal(right)) for arguments, right in truths]

    def grade(self, function: Function) -> Result:
        outcome = run(
            function, (arguments for arguments, *_ in self._key), self.invoke, advice=self.advice
        )
        if outcome.trouble == NOT_ATTEMPTED:
            return not_run(self.name, NOT_ATTEMPTED)
        if outcome.trouble:
            arguments = self._key[min(len(outcome.answers), len(self._key) - 1)][0]
            example = f"{self._call(arguments)} gave no answer.", self.context(*arguments)
            return Result(False, f"{self.name}: not right yet.", example, outcome.trouble)
        trials = []
        for (arguments, _, expected), answer in zip(self._key, outcome.answers, strict=True):
            trial = Trial(arguments, expected, self.normal(answer))
            is_other_way = trial.actual != expected and self.also_right(trial)
            trials.append(trial._replace(actual=expected) if is_other_way else trial)
        wrong = [index for index, trial in enumerate(trials) if trial.actual != trial.expected]
        if wrong:
            return self._report(trials, wrong, outcome)
        everything = f" All {len(trials):,} cases pass." if len(trials) > 1 else ""
        hidden = "What it printed along the way is not shown." if any(outcome.console.pages) else ""
        return Result(True, f"{self.name}: correct!{everything}", _footnote=hidden)

    def _call(self, arguments: Arguments) -> str:
        if self.call_text:
            return self.call_text(*arguments)
        return f"{self.name}({', '.join(map(safe_repr, arguments))})"

    def _report(self, trials: list[Trial], wrong: list[int], outcome: Run) -> Result:
        misformed = self._wrong_form(wrong, outcome)
        first, diagnosis = misformed or (wrong[0], " Also: ".join(self.diagnose(trials)))
        arguments, right, _ = self._key[first]
        example = (
            contrast(self._call(arguments), right, outcome.answers[first]),
            self.context(*arguments),
        )
        diagram = None if misformed else self.picture(trials[first], trials)
        fail = "fails" if len(wrong) == 1 else "fail"
        headline = f"{self.name}: {len(wrong):,} of {plural(len(trials), 'case')} {fail}."
        return Result(False, headline, example, diagnosis or None, diagram, _legend(diagram))

    def _wrong_form(self, wrong: list[int], outcome: Run) -> tuple[int, str] | None:
        """The first answer that is missing or of the wrong type, which hides any other mistake."""
        if all(answer is None for answer in outcome.answers):
            forgot = missing_return(outcome.console)
            advice = "" if any(outcome.console.pages) else self.advice.get(None, "")
            return wrong[0], f"{forgot} {advice}".strip()
        none_is_an_answer = any(right is None for _, right, _ in self._key)
        for index in wrong:
            answer, right = outcome.answers[index], self._key[index][1]
            if answer is None and not none_is_an_answer:
                advice = self.advice.get(None, "Every path through it needs a return.")
                return (
                    index,
                    f"For this call your function gets to its end without a return. {advice}",
                )
            if answer is not None and (problem := wrong_type(right, answer)):
                return index, problem
        return None


def _legend(diagram: Diagram | None) -> str:
    meanings = {
        "reachable": "a dot or ring is right",
        "extra": "a cross is wrongly allowed",
        "missed": "a question mark is missed",
    }
    shown = [meaning for mark, meaning in meanings.items() if diagram and mark in diagram.marks]
    return f"On the board, {'; '.join(shown)}." if shown else ""
