"""What was typed to a program and what it printed, whether it ran here or in its own process."""

import re
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

_STYLING = re.compile(r"\x1b(\[[0-9;?]*[ -/]*[@-~]|\(.|c)|[\r\ufe0e\ufe0f]")


class Ending(Enum):
    WAITING = auto()  # for another line
    ENDED = auto()
    CRASHED = auto()
    STOPPED = auto()  # by one of our limits


class Transcript(NamedTuple):
    typed: tuple[str, ...]
    replies: tuple[str, ...]  # what was printed before the first typed line, then after each
    steps: tuple[int, ...]  # the first reply of each step, since a move may take several lines
    ending: Ending
    trouble: str = ""  # a sentence on the crash or the limit
    prompts: tuple[str, ...] = ()  # the text given to each input(), known only in a lesson

    @property
    def is_waiting(self) -> bool:
        return self.ending is Ending.WAITING

    @property
    def pages(self) -> list[str]:
        """What was printed in the opening, and in each step that was reached."""
        starts = [0, *(start for start in self.steps if start < len(self.replies))]
        return ["\n".join(self.replies[a:b]) for a, b in pairwise([*starts, len(self.replies)])]

    def through(self, step: int) -> "Transcript":
        """Cut the transcript off after this step."""
        end = [*self.steps, len(self.replies)][min(step, len(self.steps))]
        return self._replace(typed=self.typed[: end - 1], replies=self.replies[:end])


def plain(text: str) -> str:
    """Text without its colors and other terminal codes."""
    return _STYLING.sub("", text)


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]
