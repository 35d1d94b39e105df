"""Ways to read what a program prints, whatever its wording. All three judges use them."""

import re

from chesskit.rules.names import KIND_WORDS
from chesskit.rules.squares import Square
from chesskit.teaching.checker.judge.records import Mistake
from chesskit.teaching.programs.process.transcript import Ending, Transcript, lines_of
from chesskit.wording import shorten

NAME = re.compile(rf"(?:\b|(?<=white|black)|(?<=_))(?:{'|'.join(KIND_WORDS)})", re.I)
NO = (
    r"\b(no|not|none|nothing|cannot|cant|false|unable|blocked|safe|already|outside|out of)\b"
    r"|n['\u2019]t\b|invalid|illegal|impossible"
)
MOST_LINES = 14
CRASHES, NEVER_ENDS = "crashes", "never_ends"


def trouble_in(transcript: Transcript) -> Mistake | None:
    mistake = {Ending.CRASHED: CRASHES, Ending.STOPPED: NEVER_ENDS}.get(transcript.ending)
    step = len(transcript.pages) - 1
    return Mistake(mistake, transcript.trouble, step=step) if mistake else None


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
