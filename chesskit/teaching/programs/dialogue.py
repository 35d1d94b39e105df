"""A lesson's whole program as an exercise. It runs in this process, on lines fixed in advance."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Any, NamedTuple

from chesskit.teaching.checker.judge.exercise import Exercise, Observed
from chesskit.teaching.checker.judge.key import Key
from chesskit.teaching.checker.judge.records import Case, Finding, Mistake, Trial
from chesskit.teaching.checker.run.console import NoMoreInput
from chesskit.teaching.checker.run.runner import Function, Runner
from chesskit.teaching.programs.transcript import Ending, Transcript, plain, prompt_in, retell
from chesskit.wording import plural


class Script(NamedTuple):
    topic: str  # what this dialogue tries out
    typed: Sequence[str]
    judge: Callable[[Transcript], Mistake | None]
    file: str | None = None  # the text of a file whose name the program is given
    steps: tuple[int, ...] = ()  # as in a Transcript; if empty, each line is a step


class Dialogue(Exercise):
    """An exercise whose cases are Scripts, so a judge decides and no solution is run."""

    @cached_property
    def key(self) -> Key:
        return Key(
            [Case((case.arguments,), Script(*case.arguments).typed) for case in self.make_cases()]
        )

    @property
    def count_of_arguments(self) -> int:
        return 0

    def attempt(self, runner: Runner, function: Function, case: Case) -> Trial:
        seen, error = self.observe(runner, function, case)
        if error:
            return Trial(case, None, False, error=error)
        [script] = case.arguments
        fault = script.judge(transcript := _transcript(script, *seen))
        return Trial(case, fault and (fault, transcript), not fault)

    def observe(self, runner: Runner, function: Function, case: Case) -> Observed:
        [script], console = case.arguments, runner.console
        _, error = self.run(runner, function, (script.file,) if self.call else (), case)
        if error and not isinstance(error, NoMoreInput | SystemExit):
            return None, error
        runner.rest()
        return (tuple(console.prompts), tuple(console.pages)), None

    def accepts(self, case: Case, actual: Any) -> bool:
        [script] = case.arguments
        return not script.judge(_transcript(script, *actual))

    def call_of(self, case: Case) -> str:
        return f"{self.name}({'path' if self.call else ''})"

    def setting_of(self, case: Case) -> list[str]:
        [script] = case.arguments
        file = f"The file holds:\n{script.file.rstrip()}" if script.file else ""
        return [f"What is tested here: {script.topic}.", file, *super().setting_of(case)]

    def praise(self) -> str:
        return f"All {len(self.key.cases)} dialogues pass."

    def find_fault(self, trials: list[Trial]) -> Finding:
        trial = next(trial for trial in trials if not trial.passed)
        fault, transcript = trial.actual
        example = [*self.setting_of(trial.case), retell(transcript.through(fault.step))]
        return Finding(trial, example, fault, fault.pictures)


def _transcript(script: Script, asked: Sequence[str], pages: Sequence[str]) -> Transcript:
    prompts, typed = tuple(map(plain, asked)), tuple(script.typed[: len(pages) - 1])
    replies = tuple(map("".join, zip_longest(map(plain, pages), prompts, fillvalue="")))
    steps = script.steps or tuple(range(1, len(pages)))
    ending = Ending.WAITING if len(prompts) > len(typed) else Ending.ENDED
    return Transcript(typed, replies, steps, ending, prompts=prompts)


def ending_fault(run: Transcript, count: int, is_done: bool = True) -> Mistake | None:
    """Check that the program read `count` lines and then stopped asking.

    One that has done its job may still ask something new, such as "Press Enter to finish".
    """
    if len(run.typed) < count:
        when = f'after "{run.typed[-1]}"' if run.typed else "without asking anything"
        left = plural(count - len(run.typed), "answer")
        return Mistake("ends_early", f"Your program ends {when}, with {left} still to read.")
    *earlier, last = (re.sub(r"\d+|white|black", "", prompt_in(r).lower()) for r in run.replies)
    if run.is_waiting and (last in earlier or not is_done):
        sentence = f'Your program asks again after "{run.typed[-1]}", where it should have ended.'
        return Mistake("asks_too_often", sentence)
    return None


def is_silent(run: Transcript, at: int) -> bool:
    """Whether the program repeated its question without saying what was wrong."""
    return run.replies[at].strip() == run.prompts[at].strip() == run.prompts[at - 1].strip()
