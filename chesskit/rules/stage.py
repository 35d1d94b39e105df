"""One moment of a game. A search makes millions, so each thing is worked out only when asked."""

from collections.abc import Sequence

from chesskit.rules.outcome import Outcome
from chesskit.rules.paths import Move
from chesskit.rules.pgn_reader import UNFINISHED
from chesskit.rules.position import Position


class Stage:
    """A move, the position that it was played in, and what has been found out since."""

    def __init__(self, before: Position, move: Move | None) -> None:
        self.before = before
        self.move = move
        self.position: Position | None = None  # the one that the move led to
        self.listed: Sequence[Move] = ()  # the legal moves there, which need no second look
        self.is_judged = False  # whether `outcome` has been worked out
        self.outcome: Outcome | None = None
        self.san = ""
        self.result = UNFINISHED  # what a PGN that ends here says, as after a resignation
