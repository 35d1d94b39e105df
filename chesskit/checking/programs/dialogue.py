"""A lesson's whole program as an exercise. It runs here, on typed lines, before the same judges."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from chesskit.checking.exercise import Case, Exercise, Finding, Mistake, Trial
from chesskit.checking.programs.faults import Fault, retell
from chesskit.running.console import Console, NoMoreInput
from chesskit.running.runner import Function, Runner
from chesskit.running.transcript import Ending, Exchange, Transcript, plain


class Script(NamedTuple):
    topic: str  # what this dialogue tries out
    typed: Sequence[str]
    judge: Callable[[Transcript], Fault | None]
    file: str | None = None  # the text of a file whose name the program is given


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Dialogue(Exercise):
    scripts: Callable[[], Sequence[Script]]  # the simplest first
    cases: Callable[[], list[tuple[()]]] = list
    truth: Function = list

    @cached_property
    def key(self) -> list[Case]:
        return [Case((script,), script.typed, ...) for script in self.scripts()]

    def attempt(self, runner: Runner, function: Function, case: Case) -> Trial:
        [script] = case.arguments
        if self.invoke:
            _, error = runner.call(self.invoke, (function, script.file), case.typed)
        else:
            _, error = runner.call(function, (), case.typed)
        if error and not isinstance(error, NoMoreInput | SystemExit):
            return Trial(case, None, False, error=error)
        runner.rest()
        transcript = _transcript(runner.console)
        fault = script.judge(transcript)
        return Trial(case, fault and (fault, transcript), not fault)

    def call_of(self, case: Case) -> str:
        return f"{self.name}({'path' if self.invoke else ''})"

    def setting_of(self, case: Case) -> list[str]:
        [script] = case.arguments
        file = f"The file holds:\n{script.file.rstrip()}" if script.file else ""
        return [f"This dialogue tries out: {script.topic}.", file, *super().setting_of(case)]

    def praise(self) -> str:
        return f"All {len(self.key)} dialogues pass."

    def find_fault(self, trials: list[Trial]) -> Finding:
        trial = next(trial for trial in trials if not trial.passed)
        fault, transcript = trial.actual
        example = [*self.setting_of(trial.case), retell(transcript)]
        return Finding(trial, example, Mistake(fault.mistake, fault.sentence), fault.boards)


def _transcript(console: Console) -> Transcript:
    typed = [(), *((line,) for line in console.typed)]
    pages = zip_longest(console.pages, console.prompts, fillvalue="")
    exchanges = [Exchange(t, plain("".join(page))) for t, page in zip(typed, pages, strict=False)]
    is_waiting = len(console.prompts) > len(console.typed)
    return Transcript(tuple(exchanges), Ending.WAITING if is_waiting else Ending.ENDED)
