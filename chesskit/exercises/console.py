"""What a learner's code sees in place of the screen and the keyboard."""

import builtins
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

MOST_CHARACTERS = 200_000


class NoMoreInput(BaseException):
    """The code called input() and the script has no answer for it."""


class Console(io.TextIOBase):
    """Types a script's answers, and keeps what is printed before and after each."""

    def __init__(self, answers: Sequence[str] = ()) -> None:
        self.answers = answers
        self.asked = 0
        self.prompts: list[str] = []  # one for each answer that was given
        self._printed: list[list[str]] = [[]]
        self._room = MOST_CHARACTERS

    @property
    def pages(self) -> list[str]:
        """What was printed before the first answer, then after each. Prompts are left out."""
        return ["".join(page) for page in self._printed]

    def write(self, text: str) -> int:
        if self._room > 0:
            self._printed[-1].append(text[: self._room])
            self._room -= len(text) + 1
        return len(text)

    def input(self, prompt: object = "") -> str:
        self.asked += 1
        if self.asked > len(self.answers):
            raise NoMoreInput
        self.prompts.append(str(prompt))
        self._printed.append([])
        return self.answers[self.asked - 1]

    @contextmanager
    def attached(self, namespace: dict[str, Any]) -> Iterator[None]:
        # In a notebook, exit() is a global that would shut the kernel down.
        stand_ins = {"input": self.input, "exit": _exit, "quit": _exit}
        originals = [
            (place, name, place[name])
            for place in (vars(builtins), namespace)
            for name in stand_ins
            if name in place and (place is not namespace or _is_from_jupyter(place[name]))
        ]
        for place, name, _ in originals:
            place[name] = stand_ins[name]
        try:
            with redirect_stdout(self), redirect_stderr(self):
                yield
        finally:
            for place, name, original in originals:
                place[name] = original


def _is_from_jupyter(value: object) -> bool:
    return str(getattr(value, "__module__", "")).startswith(("IPython", "ipykernel"))


def _exit(*_: object, **__: object) -> None:
    raise SystemExit
