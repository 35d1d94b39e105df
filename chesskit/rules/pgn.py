"""Writing moves in SAN, the notation of chess books, and games in PGN."""

import textwrap
from collections.abc import Mapping, Sequence

from chesskit.rules.colors import WHITE
from chesskit.rules.fen import START, write_fen
from chesskit.rules.paths import Move
from chesskit.rules.pieces import PAWN
from chesskit.rules.position import Position, after, captured_square, castling_of
from chesskit.rules.rule_sets import STANDARD, RuleSet, legal_moves
from chesskit.rules.squares import file_name


def write_san(rules: RuleSet, position: Position, move: Move) -> str:
    """A legal move, such as Nbd7, exd8=Q+ or O-O."""
    kind = position.board[move.start].kind
    takes = "x" if captured_square(position, move) else ""
    if castling := castling_of(position.board, move):
        text = "O-O" if castling.letter in "Kk" else "O-O-O"
    elif kind is PAWN:
        file = file_name(move.start.file) if takes else ""
        promotion = f"={move.promotion.upper()}" if move.promotion else ""
        text = f"{file}{takes}{move.target}{promotion}"
    else:
        text = f"{kind.letter}{_which_one(rules, position, move)}{takes}{move.target}"
    following = after(position, move)
    if rules.checkers(following):
        text += "+" if legal_moves(rules, following) else "#"
    return text


def _which_one(rules: RuleSet, position: Position, move: Move) -> str:
    """As little of the starting square as tells this piece from its twins."""
    board, start = position.board, move.start
    alike = {
        square: routes
        for square, routes in position.friends.items()
        if board[square] is board[start] and move.target in routes.reach and square != start
    }
    moves = rules.list_moves(position, alike) if alike else []
    twins = [other.start for other in moves if other.target == move.target]
    if not twins:
        return ""
    if all(twin.file != start.file for twin in twins):
        return file_name(start.file)
    return str(start.rank) if all(twin.rank != start.rank for twin in twins) else str(start)


def number_moves(start: Position, moves: Sequence[str]) -> str:
    """For example "1. e4 e5 2. Nf3", or "1... e5 2. Nf3" when Black starts."""
    words = []
    for count, san in enumerate(moves, start=0 if start.turn == WHITE else 1):
        if count % 2 == 0:
            words.append(f"{start.move_number + count // 2}.")
        elif not words:
            words.append(f"{start.move_number}...")
        words.append(san)
    return " ".join(words)


def write_pgn(
    rules: RuleSet, start: Position, moves: Sequence[str], result: str, known: Mapping[str, str]
) -> str:
    """`known` holds the tags that came with the game, such as the players' names."""
    tags = {"Event": rules.name, "Site": "?", "Date": "????.??.??", "Round": "?"}
    tags |= {"White": "?", "Black": "?", "Result": result}
    tags |= {name: value for name, value in known.items() if name not in ("Result", "SetUp", "FEN")}
    if rules is not STANDARD:
        tags["Event"] = rules.name  # nothing else in the text tells by which rules to read it
    if write_fen(start) != START:
        tags |= {"SetUp": "1", "FEN": write_fen(start)}
    header = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    text = f"{number_moves(start, moves)} {result}".strip()
    return f"{header}\n{textwrap.fill(text, width=79, break_on_hyphens=False)}\n\n"
