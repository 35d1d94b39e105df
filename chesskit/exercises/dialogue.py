"""Whole programs, checked by typing scripted answers: strict on results, not on prompts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from chesskit.exercises.console import Console
from chesskit.exercises.exercise import Exercise
from chesskit.exercises.result import Result, not_run
from chesskit.exercises.running import NOT_ATTEMPTED, Function, run
from chesskit.rules.errors import plural, shorten


class Reply(NamedTuple):
    """Something a program must say between two of its questions, in any wording that has `word`."""

    after: int  # the index of an answer
    before: int
    complaint: str
    word: str = ""

    def is_given(self, console: Console) -> bool:
        printed = "".join(console.pages[self.after + 1 : self.before + 1])
        prompts = console.prompts[self.after + 1 : self.before + 1]
        if self.word:
            return self.word in " ".join([printed, *prompts]).lower()
        return bool(printed.strip()) or prompts != [console.prompts[self.after]]


class Script(NamedTuple):
    topic: str  # what this dialogue tries out
    answers: Sequence[str]
    results: Sequence[str]
    file: str | None = None  # the text of a file whose name the program is given
    replies: Sequence[Reply] = ()


def with_file(function: Function, text: str) -> Any:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "pieces.txt")
        path.write_text(text, encoding="utf-8")
        return function(str(path))


@dataclass(frozen=True, kw_only=True)
class DialogueExercise(Exercise):
    scripts: Callable[[], Sequence[Script]]  # the simplest first
    results_in: Callable[[Script, list[str]], list[str]]  # picks them out of what was printed
    result_name: str
    diagnose: Callable[[Script, list[str]], str | None] = lambda script, results: None

    def grade(self, function: Function) -> Result:
        scripts = self.scripts()
        for number, script in enumerate(scripts, start=1):
            console = Console(script.answers)
            if script.file is None:
                trouble = run(function, [()], console=console).trouble
            else:
                trouble = run(function, [(script.file,)], with_file, console).trouble
            if trouble == NOT_ATTEMPTED:
                return not_run(self.name, trouble)
            if fault := self._fault(script, console, trouble):
                headline = (
                    f"{self.name}: dialogue {number} of {len(scripts)} fails ({script.topic})."
                )
                difference, diagnosis = fault
                return Result(False, headline, (difference, *_retell(script, console)), diagnosis)
        return Result(True, f"{self.name}: correct! All {len(scripts)} dialogues pass.")

    def _fault(
        self, script: Script, console: Console, trouble: str | None
    ) -> tuple[str, str | None] | None:
        results = self.results_in(script, console.pages)
        unread = len(script.answers) - console.asked
        # Asking too often may come from a wrong result, which is then the better thing to report.
        if trouble and (unread >= 0 or not results):
            return "", trouble
        difference = ""
        for wanted, found in zip_longest(script.results, results):
            if wanted != found:
                difference = self._contrast(wanted, found)
                break
        if not difference and not unread:
            unsaid = [reply.complaint for reply in script.replies if not reply.is_given(console)]
            return ("", unsaid[0]) if unsaid else None
        diagnosis = self.diagnose(script, results) if difference else None
        if not any(console.pages) and not trouble:
            diagnosis = (
                "Your program printed nothing. A whole program shows its results with print."
            )
        elif unread > 0 and not diagnosis:
            diagnosis = (
                f"Your program ended too soon, with {plural(unread, 'answer')} still to read."
            )
        return difference, diagnosis or trouble

    def _contrast(self, wanted: str | None, found: str | None) -> str:
        if found is None:
            return f'This {self.result_name} is missing from what you print: "{wanted}".'
        if wanted is None:
            return f'This {self.result_name} should not be there: "{shorten(found, 120)}".'
        return f'The next {self.result_name} should be "{wanted}", not "{shorten(found, 120)}".'


def _retell(script: Script, console: Console) -> list[str]:
    typed = " | ".join(answer or "(Enter)" for answer in script.answers)
    lines = [f"The file holds:\n{script.file.rstrip()}"] if script.file else []
    last = [shorten(line, 100) for line in "".join(console.pages).splitlines() if line.strip()][-3:]
    ending = ["Your program ended by printing:\n" + "\n".join(last)] if last else []
    return [*lines, f"The checker types: {typed}", *ending]
