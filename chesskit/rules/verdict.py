"""The verdict on one move: yes or no, why, and which squares are to blame."""

from dataclasses import dataclass, field

from chesskit.rules.paths import Move
from chesskit.rules.pieces import PAWN, PROMOTIONS, Piece
from chesskit.rules.position import Position, captured_square, castling_of
from chesskit.rules.reasons import Reason, name_pieces
from chesskit.rules.rule_sets import RuleSet, first_refusal
from chesskit.rules.squares import Square, describe_step, file_name
from chesskit.wording import InputError


@dataclass(frozen=True, repr=False)
class Verdict:
    """True if the move is allowed. `why` explains it and `squares` are the squares to blame."""

    reason: Reason
    why: str
    squares: tuple[Square, ...]
    start: Square | None  # None if a move such as "Nd2" doesn't point to exactly one piece
    target: Square
    _piece: Piece | None
    _position: Position = field(hash=False)
    _rules: RuleSet
    _legal_move: Move | None = None

    def __bool__(self) -> bool:
        return self.reason is Reason.OK

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Verdict):
            return vars(self) == vars(other)
        return bool(self) == other if isinstance(other, bool) else NotImplemented

    def __repr__(self) -> str:
        name = self._piece.kind.name.capitalize() if self._piece else "Empty square"
        place = f" at {_spelled(self.start)}" if self.start else ""
        return f"{name}{place} {'can' if self else 'can NOT'} move to {_spelled(self.target)}"


class IllegalMove(InputError):
    """Raised by Game.play for a refused move. `verdict` says why."""

    def __init__(self, verdict: Verdict, context: str = "") -> None:
        super().__init__(verdict, context)
        self.verdict = verdict

    def __str__(self) -> str:
        return f"{self.args[1]}{self.verdict}. {self.verdict.why}"


def judge(rules: RuleSet, position: Position, move: Move) -> Verdict:
    about = move.start, move.target, position.board.get(move.start), position, rules
    if not (refusal := first_refusal(rules, position, move)):
        return Verdict(Reason.OK, _why_allowed(position, move), (), *about, move)
    why = refusal.why + (rules.footnote(position, move) if rules.footnote else "")
    return Verdict(refusal.reason, why, tuple(refusal.squares), *about)


def _spelled(square: Square) -> str:
    return f"{file_name(square.file).upper()}, {square.rank}"


def _why_allowed(position: Position, move: Move) -> str:
    board, kind = position.board, position.board[move.start].kind
    if castling := castling_of(board, move):
        rook = castling.rook
        return f"The king castles, and the rook goes from {rook.start} to {rook.target}."
    if captured := captured_square(position, move):
        how = "" if captured == move.target else " en passant"
        why = f"The {kind} on {move.start} captures {name_pieces(board, [captured])}{how}."
    else:
        one_step = kind is PAWN and abs(move.target.rank - move.start.rank) == 1
        rule = "A pawn may step one square forward" if one_step else kind.rule
        why = f"{rule}; {describe_step(move.start, move.target)}."
    return f"{why} It becomes a {PROMOTIONS[move.promotion]}." if move.promotion else why
