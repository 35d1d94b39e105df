"""What was typed to a program and what it printed, and ways to read that in any wording."""

import re
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from chesskit.rules.names import KIND_WORDS
from chesskit.rules.squares import Square
from chesskit.teaching.checker.judge.records import Mistake
from chesskit.wording import shorten

_STYLING = re.compile(r"\x1b(\[[0-9;?]*[ -/]*[@-~]|\(.|c)|[\r\ufe0e\ufe0f]")
NAME = re.compile(rf"(?:\b|(?<=white|black)|(?<=_))(?:{'|'.join(KIND_WORDS)})", re.I)
NO = (
    r"\b(no|not|none|nothing|cannot|cant|false|unable|blocked|safe|already|outside|out of)\b"
    r"|n['\u2019]t\b|invalid|illegal|impossible"
)
MOST_LINES = 14
CRASHES, NEVER_ENDS = "crashes", "never_ends"


class Ending(Enum):
    WAITING = auto()  # for another line
    ENDED = auto()
    CRASHED = auto()
    STOPPED = auto()  # by one of our limits


class Transcript(NamedTuple):
    typed: tuple[str, ...] = ()
    replies: tuple[str, ...] = ()  # what was printed before the first typed line, then after each
    steps: tuple[int, ...] = ()  # the first reply of each step, since a move may take several lines
    ending: Ending = Ending.WAITING
    trouble: str = ""  # a sentence on the crash or the limit
    prompts: tuple[str, ...] = ()  # the text given to each input(), known only in a lesson
    command: str = ""  # what starts such a run
    file: str = ""  # the file that it was given, as a report shows it

    @property
    def is_waiting(self) -> bool:
        return self.ending is Ending.WAITING

    @property
    def pages(self) -> list[str]:
        """What was printed in the opening, and in each step that was reached."""
        starts = [0, *(start for start in self.steps if start < len(self.replies))]
        return ["\n".join(self.replies[a:b]) for a, b in pairwise([*starts, len(self.replies)])]

    @property
    def fault(self) -> Mistake | None:
        """Its crash or its hang, if it had one."""
        mistake = CRASHES if self.ending is Ending.CRASHED else NEVER_ENDS
        return Mistake(mistake, self.trouble, step=len(self.pages) - 1) if self.trouble else None

    def through(self, step: int) -> "Transcript":
        """Cut the transcript off after this step."""
        end = [*self.steps, len(self.replies)][min(step, len(self.steps))]
        return self._replace(typed=self.typed[: end - 1], replies=self.replies[:end])


def plain(text: str) -> str:
    """Text without its colors and other terminal codes."""
    return _STYLING.sub("", text)


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def retell(transcript: Transcript) -> str:
    """Show the end of a run as it looked on the screen."""
    turns = zip(transcript.typed, transcript.replies[1:], strict=True)
    screen = transcript.replies[0] + "".join(
        f"[{line or 'Enter'}]\n{reply}" for line, reply in turns
    )
    lines = [shorten(line.expandtabs(), 120) for line in screen.splitlines() if line.strip()]
    shown = [*["..."] * (len(lines) > MOST_LINES), *lines[-MOST_LINES:]]
    return "\n  ".join(["The run, with what was typed in [brackets]:", *shown]) if shown else ""


def says(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.I))


def shape(line: str) -> str:
    """Drop a line's pieces, colors, squares and counts, so that a repeated message is equal."""
    words = re.findall(
        r"[^\W\d]{3,}|\b(?:to|go|[xy])\b", re.sub(f"{NAME.pattern}|white|black", "", line.lower())
    )
    return " ".join(words)


def prompt_in(page: str) -> str:
    """Find the last line with a word in it, which is the question if the program is waiting."""
    return next((line for line in reversed(lines_of(page)) if says("[a-z]{2}|y/n", line)), "")


def distance(start: Square, target: Square) -> int:
    return abs(target.file - start.file) + abs(target.rank - start.rank)
