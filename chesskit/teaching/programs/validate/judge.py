"""The judge of `validate`: can each piece in a file reach one square?"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from chesskit.assignments.lone_piece import judge_alone, reachable
from chesskit.drawing.diagram import Diagram
from chesskit.rules.names import KIND_WORDS
from chesskit.rules.pieces import PlacedPiece
from chesskit.rules.reasons import Reason
from chesskit.rules.squares import Square, parse_square
from chesskit.teaching.checker.judge.records import Mistake, Picture
from chesskit.teaching.programs.process.transcript import Transcript, lines_of
from chesskit.teaching.programs.reading import NAME, NO, says, trouble_in

YES = r"\b(can|may|able|valid|legal|possible|allowed|true|yes)\b|success"
MISTAKES = {Reason.SAME_SQUARE: "stays_put", Reason.OFF_BOARD: "off_board"}


_square = cache(parse_square)


class Puzzle(NamedTuple):
    pieces: Sequence[PlacedPiece]
    target: Square


@cache
def reach_of(placed: PlacedPiece) -> frozenset[Square]:
    return frozenset(reachable(placed.piece.kind, placed.square, placed.color))


def read_verdicts(question: Puzzle, page: str, yes: str = YES, no: str = NO) -> list[bool | None]:
    """Read the verdict on each piece, or None. A verdict is about the piece last named."""
    kinds = {placed.name: placed.piece.kind for placed in question.pieces} | KIND_WORDS
    longest_first = "|".join(sorted(kinds.keys() - KIND_WORDS.keys(), key=len, reverse=True))
    named = re.compile(rf"\b(?:{longest_first})|{NAME.pattern}", re.I) if longest_first else NAME
    spoken, subject = [], ""
    for line in lines_of(page):
        # If one typed line answered two questions, the second prompt precedes the first verdict.
        line = re.sub(rf"(?i)^.*?[:>?] ?(?=[^:]*({named.pattern}).*\bcan)", "", line)
        line = re.sub(r"(?i)(\bcan\b.*?)(\(\w{2,} |because|since).*", r"\1", line)  # its reason
        subject = line if named.search(line) else subject
        if not line.endswith(("?", ":")) and (says(no, line) or says(yes, line)):
            spoken.append((subject, not says(no, line)))
            subject = ""
    if len(spoken) == len(question.pieces) and not any(subject for subject, _ in spoken):
        return [verdict for _, verdict in spoken]
    verdicts: dict[int, bool] = {}
    rows_of: dict[object, list[int]] = {}
    for index, (piece, square) in enumerate(question.pieces):
        for key in (piece.kind, (piece.kind, square)):
            rows_of.setdefault(key, []).append(index)
    for subject, verdict in spoken:
        if name := named.search(subject):
            kind = kinds[name[0].lower()]
            squares = [*map(_square, re.findall(r"(?i)\b[a-z],? ?\d\d?\b", subject))]
            start = next((s for s in squares if s != question.target), question.target)
            is_placed = start != question.target or len(squares) > 1
            places = rows_of.get((kind, start) if is_placed else kind, [])
            if (place := next((at for at in places if at not in verdicts), None)) is not None:
                verdicts[place] = verdict
    return [verdicts.get(index) for index in range(len(question.pieces))]


def is_right(placed: PlacedPiece, target: Square, verdict: bool | None) -> bool:
    """Staying put or leaving the board may be refused in any words, even ones we can't read."""
    if verdict is None:
        return placed.square == target or not (placed.square.on_board and target.on_board)
    return verdict == (target in reach_of(placed))


def judge_verdicts(
    question: Puzzle, transcript: Transcript, verdicts: Sequence[bool | None]
) -> Mistake | None:
    trouble, target = trouble_in(transcript), question.target
    for placed, verdict in zip(question.pieces, verdicts, strict=True):
        if is_right(placed, target, verdict):
            continue
        if verdict is None:
            silent = Mistake("no_verdict", f"Your program gives no verdict on the {placed!r}.")
            return trouble or silent
        truth = judge_alone(placed, target)
        marks = {"reachable": reach_of(placed), "extra" if verdict else "missed": [target]}
        return Mistake(
            MISTAKES.get(truth.reason, f"{placed.name}_rule"),
            f"Your program says that the {placed!r} {'can' if verdict else 'can NOT'} move to "
            f"{target}, but it {'can' if truth else 'can NOT'}. {truth.why}",
            (Picture(Diagram([placed], marks=marks)),),
        )
    return trouble
