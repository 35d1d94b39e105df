"""The judge of `capture`: which black pieces can one white piece take?"""

import re
from collections import Counter
from collections.abc import Collection

from chesskit.assignments.captures import Setup
from chesskit.drawing.diagram import Diagram, comparison_marks
from chesskit.rules.pieces import PlacedPiece
from chesskit.rules.reasons import Reason
from chesskit.teaching.checker.judge.records import Mistake, Picture
from chesskit.teaching.programs.reading import NO, says

MISTAKES = {Reason.BLOCKED: "jumps_over", Reason.PAWN_TAKES_STRAIGHT: "pawn_takes_straight"}


def mentions(words: dict[PlacedPiece, str], page: str, no: str = NO) -> Counter[PlacedPiece]:
    """Count how often each piece is named, skipping denials and the lists under them."""
    counts: Counter[PlacedPiece] = Counter()
    is_denied = False
    for line in re.split(r"\n|(?<=[.;]) | but ", page):
        named = [p for p, word in words.items() if says(rf"(?<!\w){re.escape(word)}(?!\w)", line)]
        if ":" in line or not line.strip():
            is_denied = line.strip().endswith(":") and says(no, line)
        if not is_denied and not says(no, line):
            counts.update(named)
    return counts


def judge_captures(setup: Setup, listed: Collection[PlacedPiece]) -> Mistake | None:
    right = setup.capturable()
    black = next((b for b in setup.black if (b in right) != (b in listed)), None)
    if black is None:
        return None
    truth, white = setup.judge(black.square), setup.white
    if truth:
        sentence = f"The {white!r} can capture the {black}, but your program does not list it."
    else:
        sentence = f"Your program lists the {black}, which the {white!r} can't capture. {truth.why}"
    marks = comparison_marks(white.square, {b.square for b in right}, {b.square for b in listed})
    board = Diagram([white, *setup.black], marks=marks)
    mistake = "misses_capture" if truth else MISTAKES.get(truth.reason, "extra_capture")
    return Mistake(mistake, sentence, (Picture(board),))
