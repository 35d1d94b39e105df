"""What the three judges share: a fault, and ways to read wording that is not ours."""

import re
from typing import NamedTuple

from chesskit.checking.exercise import Picture
from chesskit.rules.errors import shorten
from chesskit.rules.names import KIND_WORDS
from chesskit.rules.squares import Square
from chesskit.running.transcript import Ending, Transcript, lines_of

NAME = re.compile("|".join(KIND_WORDS), re.I)
NO = (
    r"\b(no|not|none|nothing|cannot|cant|false|unable|blocked|safe|already|outside|out of|off the)\b"
    r"|n['\u2019]t\b|invalid|illegal|impossible"
)
MOST_LINES = 14
CRASHES, NEVER_ENDS = "crashes", "never_ends"


class Fault(NamedTuple):
    mistake: str  # a stable id
    sentence: str
    boards: tuple[Picture, ...] = ()
    step: int = 0  # the exchange, or the piece, that shows it


def trouble_in(transcript: Transcript) -> Fault | None:
    mistake = {Ending.CRASHED: CRASHES, Ending.STOPPED: NEVER_ENDS}.get(transcript.ending)
    step = len(transcript.exchanges) - 1
    return Fault(mistake, transcript.trouble, step=step) if mistake else None


def retell(transcript: Transcript) -> str:
    """The end of a run as it looked on the screen."""
    screen = "".join(
        "".join(f"[{line or 'Enter'}]" for line in typed) + "\n" * bool(typed) + printed
        for typed, printed in transcript.exchanges
    )
    lines = [shorten(line.expandtabs(), 120) for line in screen.splitlines() if line.strip()]
    shown = [*["..."] * (len(lines) > MOST_LINES), *lines[-MOST_LINES:]]
    return "\n  ".join(["The run, with what was typed in [brackets]:", *shown]) if shown else ""


def says(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.I))


def shape(line: str) -> str:
    """A line without what changes from one time to the next: pieces, colors, squares, counts."""
    words = re.findall(r"[^\W\d]{3,}", re.sub(f"{NAME.pattern}|white|black", "", line.lower()))
    return " ".join(words)


def prompt_in(page: str) -> str:
    """The last line with a word in it, which is the question if the program is waiting."""
    return next((line for line in reversed(lines_of(page)) if says("[a-z]{2}|y/n", line)), "")


def repeats_a_question(transcript: Transcript) -> bool:
    """Whether it ends by asking something that it asked before, as "Press Enter" is not."""
    *earlier, last = ["".join(lines_of(page)[-1:]) for page in transcript.pages]
    asked = {re.sub(r"\d+|white|black", "", line.lower()) for line in earlier}
    is_same = re.sub(r"\d+|white|black", "", last.lower()) in asked
    return transcript.ending is Ending.WAITING and is_same


def distance(start: Square, target: Square) -> int:
    return abs(target.file - start.file) + abs(target.rank - start.rank)
