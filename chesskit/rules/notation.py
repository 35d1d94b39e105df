"""Reading a move as people type it (e2e4, 6 4 4 4, Nf3, exd5, O-O), and writing it in SAN."""

import re
from collections.abc import Sequence
from dataclasses import replace

from chesskit.rules.paths import Move
from chesskit.rules.pieces import BISHOP, KING, PAWN, Kind, Piece, piece_of
from chesskit.rules.position import CASTLINGS_OF, Position, after, captured_square, castling_of
from chesskit.rules.reasons import Reason
from chesskit.rules.rule_sets import RuleSet, legal_moves
from chesskit.rules.squares import (
    NUMBER,
    SIZE,
    SQUARES,
    Square,
    file_name,
    parse_square,
    square_from_indexes,
    tidy,
    why_off_board,
)
from chesskit.rules.verdict import Verdict, judge
from chesskit.wording import InputError, listing, quote

LONGEST_MOVE = 60
TYPESET = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟\u2013\u2014\u00d7→", "KQRBNPKQRBNP--x>")

_SQUARE = r"([a-z](?:, | |,)?[0-9]{1,9})"
_PROMOTION = r"(?: ?[=/(]?([a-z])\)?)?"
INDEXES = re.compile(r"[ ,;()\[\]>]+(?:(?:to|->)[ (\[]+)?".join([f"({NUMBER})"] * 4))
CASTLING = re.compile(r"[0o]-?[0o](-?[0o])?")
TWO_SQUARES = re.compile(rf"{_SQUARE}(?:[-x:>, ]*| to ){_SQUARE}{_PROMOTION}")
SAN = re.compile(rf" ?([a-h])?([1-8])?[ ]?([-x:])? ?([a-z][0-9]{{1,9}}){_PROMOTION}")
# Another language's letter for a piece, as in the German Dd4, must not be taken for a pawn's file.
# E stands for none, so the Exd5 that a phone makes of exd5 is still a pawn's move.
FOREIGN_PIECE = re.compile(r"[ACDF-Z][a-h]?[1-8]?[-x:]?[a-h][1-8]|([A-H])(?i:\1)[1-8]")
NEAT = re.compile(r"(?!x)([A-OQ-Z])?([a-h])?([1-8])?x?([a-h][1-8])(?:=?([QRBNqrbn]))?[+#]?")
NAMED = {str(square): square for square in SQUARES}
MOVE_NUMBER = re.compile(r"[0-9]+ ?\.+ ?")


def plain_move(rules: RuleSet, position: Position, text: str) -> Move | None:
    """The move that neat text such as Nf3 stands for, if it is legal. This builds no verdict."""
    if not (found := NEAT.fullmatch(text)):
        return None
    letter, file, rank, name, promotion = found.groups("")
    target, meant = NAMED[name], []
    if not letter and not (file and rank):
        letter, file = PAWN.letter, file or name[0]
    for start, routes in position.friends.items():
        if target in routes.reach and letter in ("", position.board[start].kind.letter):
            wanted = routes.start_name + name + promotion.lower()
            if file in ("", wanted[0]) and rank in ("", wanted[1]):
                moves = rules.list_moves(position, {start: routes})
                if wanted in moves:
                    meant.append(moves[moves.index(wanted)])  # type: ignore[arg-type]
    return meant[0] if len(meant) == 1 else None


def write_san(rules: RuleSet, position: Position, move: Move) -> str:
    """A legal move as chess books write it, such as Nbd7, exd8=Q+ or O-O."""
    kind = position.board[move.start].kind
    takes = "x" if captured_square(position, move) else ""
    if castling := castling_of(position.board, move):
        text = "O-O" if castling.letter in "Kk" else "O-O-O"
    elif kind is PAWN:
        file = file_name(move.start.file) if takes else ""
        promotion = f"={move.promotion.upper()}" if move.promotion else ""
        text = f"{file}{takes}{move.target}{promotion}"
    else:
        near = [at for at, routes in position.friends.items() if move.target in routes.reach]
        has_twin = [position.board[at].kind for at in near].count(kind) > 1
        # Say as little of the starting square as tells this piece from its twins.
        for start in ("", file_name(move.start.file), move.start.rank, move.start):
            text = f"{kind.letter}{start}{takes}{move.target}"
            if not has_twin or plain_move(rules, position, text):
                break
    following = after(position, move)
    if rules.checkers(following):
        text += "+" if legal_moves(rules, following) else "#"
    return text


def judge_text(rules: RuleSet, position: Position, kinds: Sequence[Kind], typed: object) -> Verdict:
    """The verdict on a typed move. Text that is no move at all raises InputError."""
    text = _without_remarks(typed) if isinstance(typed, str) else ""
    if found := INDEXES.fullmatch(text.strip("()[]")):
        return _judge_indexes(rules, position, [int(number) for number in found.groups()])
    if found := CASTLING.fullmatch(text.lower()):
        return _judge_castling(rules, position, "q" if found[1] else "k")
    kind = _leading_piece(text, kinds)
    if kind and (found := SAN.fullmatch(text[1:].lower())):
        return _judge_san(rules, position, kind, found)
    if found := TWO_SQUARES.fullmatch(text.lower()):
        move = Move(parse_square(found[1]), parse_square(found[2]), found[3] or "")
        return judge(rules, position, move)
    if not kind and FOREIGN_PIECE.match(text):
        raise InputError(
            f"{quote(typed)} is not a move here: {text[0]} is no piece's letter. Use the English "
            "K, Q, R, B or N (the knight), and for a pawn only small letters (d4, exd5)."
        )
    if found := SAN.fullmatch(text.lower()):
        verdict = _judge_san(rules, position, PAWN, found)
        as_bishop = text[0] == "b" and not verdict and SAN.fullmatch(text[1:].lower())
        if as_bishop and _judge_san(rules, position, BISHOP, as_bishop):
            return replace(
                verdict, why=f"{verdict.why} For the bishop, type a capital: B{text[1:]}."
            )
        return verdict
    raise InputError(
        f"{quote(typed)} is not a move; type two squares (e2 e3), "
        "the row and column of each (6 4 5 4), or chess notation (Nf3)."
    )


def is_half_a_move(position: Position, text: object) -> bool:
    """A lone "e2" starts a move if the player's piece is there; a lone "e3" is a pawn's move."""
    return isinstance(text, str) and NAMED.get(text.lower()) in position.friends


def _without_remarks(typed: str) -> str:
    text = tidy(typed).translate(TYPESET)
    if len(text) > LONGEST_MOVE:
        return ""
    return re.sub(rf"^{MOVE_NUMBER.pattern}|(?:[+#!? ]|e\.p\.?)+$", "", text)


def _leading_piece(text: str, kinds: Sequence[Kind]) -> Kind | None:
    """The piece a move's first letter names, unless it is a file: bxc3 is a pawn, Bxc3 a bishop."""
    if re.match("[a-h]", text) or re.match("[A-H][1-8][- X]*[A-H][1-8]", text):
        return None
    return next((kind for kind in kinds if kind.letter == text[:1].upper()), None)


def _judge_indexes(rules: RuleSet, position: Position, indexes: list[int]) -> Verdict:
    move = Move(square_from_indexes(*indexes[:2]), square_from_indexes(*indexes[2:]))
    verdict = judge(rules, position, move)
    for name, index in zip(["Row", "Column"] * 2, indexes, strict=True):
        if index not in range(SIZE):
            return replace(verdict, why=f"{name} {index} is out of range: indexes run from 0 to 7.")
    return verdict


def _judge_castling(rules: RuleSet, position: Position, side: str) -> Verdict:
    [move] = [each.king for each in CASTLINGS_OF[position.turn] if each.letter.lower() == side]
    king = piece_of(KING, position.turn)
    if position.board.get(move.start) is king:
        return judge(rules, position, move)
    why = f"Castling needs a king that has never moved, and yours is not on {move.start}."
    reason = Reason.CASTLING_RIGHT_LOST
    return Verdict(reason, why, (move.start,), None, move.target, king, position, rules)


def _judge_san(rules: RuleSet, position: Position, kind: Kind, found: re.Match[str]) -> Verdict:
    """SAN leaves out the starting square, so judge the move for every piece it could mean."""
    file, rank, captures, square, promotion = found.groups("")
    target, piece = parse_square(square), piece_of(kind, position.turn)
    about = None, target, piece, position, rules  # for a refusal that points to no one piece
    if not target.on_board:
        return Verdict(Reason.OFF_BOARD, why_off_board(target), (), *about)
    if kind is PAWN and not file and captures != "x":
        file = file_name(target.file)
    verdicts = {
        start: judge(rules, position, Move(start, target, promotion))
        for start, other in sorted(position.board.items())
        if other is piece and file in ("", file_name(start.file)) and rank in ("", str(start.rank))
    }
    allowed = [start for start, verdict in verdicts.items() if verdict]
    if len(allowed) == 1:
        return verdicts[allowed[0]]
    if allowed:
        choices = listing([Move(start, target, promotion) for start in allowed], "or")
        why = f"More than one {kind} can go to {target}; say which by playing {choices}."
        return Verdict(Reason.AMBIGUOUS, why, tuple(allowed), *about)
    if not verdicts:
        place = f" on {file}{rank}" if file and rank else f" on file {file}" if file else ""
        why = f"{piece.color.title()} has no {kind}{place or (rank and f' on rank {rank}')}."
        return Verdict(Reason.NO_PIECE, why, (), *about)
    return _most_likely_meant(verdicts, piece, target)


def _most_likely_meant(verdicts: dict[Square, Verdict], piece: Piece, target: Square) -> Verdict:
    """Among refused pieces, prefer one with a path to the target, then a clear one, then near."""

    def unlikeliness(start: Square) -> tuple[bool, bool, int]:
        is_blocked = verdicts[start].reason is Reason.BLOCKED
        distance = abs(start.file - target.file) + abs(start.rank - target.rank)
        return target not in piece.routes[start].reach, is_blocked, distance

    start = min(verdicts, key=unlikeliness)
    verdict = verdicts[start]
    if len(verdicts) > 1 and target not in piece.routes[start].reach:
        return replace(verdict, why=f"No {piece} can reach {target}. {verdict.why}")
    return verdict
