"""The verdict on one move: yes or no, why, and which squares are to blame."""

from dataclasses import dataclass, field

from chesskit.rules.errors import InputError
from chesskit.rules.paths import Move
from chesskit.rules.pieces import PAWN, PROMOTIONS, Piece
from chesskit.rules.position import Position, captured_square, castling_of
from chesskit.rules.reasons import Reason, Refusal, name_pieces
from chesskit.rules.rule_sets import SIMPLE, STANDARD, RuleSet, first_refusal
from chesskit.rules.squares import Square, describe_step, file_name
from chesskit.rules.standard import must_promote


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
    refusal = first_refusal(rules, position, move)
    piece = position.board.get(move.start)
    if refusal is None:
        why = _why_allowed(position, move)
        return Verdict(Reason.OK, why, (), move.start, move.target, piece, position, rules, move)
    if rules == SIMPLE and (difference := _real_chess_difference(position, move)):
        why = f"{refusal.why} Simple Chess differs from real chess here: it has no {difference}."
        refusal = refusal._replace(why=why)
    return Verdict(*refusal, move.start, move.target, piece, position, rules)


def refuse(
    rules: RuleSet, position: Position, refusal: Refusal, piece: Piece, target: Square
) -> Verdict:
    """The verdict on a move that has no single starting square."""
    return Verdict(*refusal, None, target, piece, position, rules)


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


def _real_chess_difference(position: Position, move: Move) -> str | None:
    """What real chess has that allows this move, which Simple Chess refuses."""
    if move.start not in position.board:
        return None
    promoted = move._replace(promotion=move.promotion or "q")
    if first_refusal(STANDARD, position, promoted if must_promote(position.board, move) else move):
        return None
    if captured_square(position, move):
        return "captures"
    if castling_of(position.board, move):
        return "castling"
    return "promotion" if move.promotion else "two-square pawn step"
