"""A fresh piece file for each learner, with its answer key."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

from chesskit.assignments.lone_piece import judge_alone
from chesskit.rules.colors import COLORS
from chesskit.rules.pieces import KINDS, PAWN, PlacedPiece
from chesskit.rules.squares import SIZE, SQUARES, Square, file_name

Item = TypeVar("Item")
MOST_PIECES = 20  # every target can be reached from more squares than that


class Worksheet(NamedTuple):
    pieces: list[PlacedPiece]
    target: Square

    def piece_file(self) -> str:
        return "".join(
            f"{p.name.title()}, {p.color}, {file_name(p.square.file)}, {p.square.rank}\n"
            for p in self.pieces
        )

    def answer_key(self) -> str:
        lines = [f"Target: {self.target}", *(judge_alone(p, self.target) for p in self.pieces)]
        return "".join(f"{line}\n" for line in lines)


def make_worksheet(seed: int | str, count: int | None = None) -> Worksheet:
    """Six to fourteen pieces, or `count`, on different squares. Of four, two get each answer."""
    random = Random(str(seed))  # as a number, -1 would seed like 1

    def pick(items: Sequence[Item]) -> Item:
        # random() is the only method whose results Python promises not to change.
        return items[int(random.random() * len(items))]

    target = pick(SQUARES)
    count = count or pick(range(6, 15))
    answers = [True, True, False, False][:count] + [pick([True, False]) for _ in range(count - 4)]
    answers.sort(key=lambda _: random.random())
    pieces: list[PlacedPiece] = []
    while len(pieces) < len(answers):
        kind, color = pick(KINDS), pick(COLORS)
        free = [s for s in SQUARES if all(s != placed.square for placed in pieces)]
        # No game has a pawn on a back rank.
        options = [kind.at(s, color) for s in free if kind is not PAWN or 1 < s.rank < SIZE]
        fitting = [p for p in options if bool(judge_alone(p, target)) == answers[len(pieces)]]
        if fitting:
            pieces.append(pick(fitting))
    return Worksheet(pieces, target)
