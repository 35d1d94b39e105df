"""FEN: a whole position as one line of text."""

import re
from collections.abc import Sequence

from chesskit.rules.castling import at_home, castling_rights
from chesskit.rules.colors import FORWARD, OPPONENT, PAWN_RANK, Color, parse_color
from chesskit.rules.moves import en_passant_moves
from chesskit.rules.pgn_reader import starts_like_pgn
from chesskit.rules.pieces import KINDS, PAWN, Kind, piece_of, pieces_by_letter
from chesskit.rules.position import Board, Position
from chesskit.rules.squares import GRID, SIZE, SQUARES, Square, indexes_of, parse_square, step, tidy
from chesskit.wording import InputError, plural, quote, require_small

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
DEFAULTS = ["", "w", "-", "-", "0", "1"]
# The fields after the pieces: each one's name, its pattern, and the same in words.
FIELDS = [
    ("side to move", re.compile("(?ai)w|b|white|black"), "w or b"),
    ("castling", re.compile("-|[KQkq]{1,4}"), "- or letters out of KQkq"),
    ("en passant", re.compile("-|[a-hA-H][36]"), "- or a square on rank 3 or 6"),
    ("halfmove clock", re.compile("[0-9]{1,9}"), "a whole number, such as 1"),
    ("move number", re.compile("[0-9]{1,9}"), "a whole number, such as 1"),
]
EMPTY = "."
EMPTY_GRID = [[EMPTY] * SIZE] * SIZE
INDEXES_OF = {square: indexes_of(square) for square in SQUARES}
GAPS = str.maketrans({str(count): EMPTY * count for count in range(1, SIZE + 1)})
IN_A_LINK = re.compile(r"(?:\w{1,8}/){7}\w{1,8}(?![\w/])[^?&#]*")


def grid_of(board: Board) -> list[list[str]]:
    grid = list(map(list.copy, EMPTY_GRID))
    for square, piece in board.items():
        row, column = INDEXES_OF[square]
        grid[row][column] = piece.letter
    return grid


def write_fen(position: Position) -> str:
    rows = "/".join("".join(row) for row in grid_of(position.board))
    fields = [
        re.sub(r"\.+", lambda gap: str(len(gap[0])), rows),
        position.turn[0],
        castling_rights(position) or "-",
        position.en_passant if en_passant_moves(position) else "-",
        position.halfmove_clock,
        position.move_number,
    ]
    return " ".join(map(str, fields))


def read_fen(text: object, kinds: Sequence[Kind] = KINDS) -> Position:
    """Read a FEN. Fields left off the end take their usual values."""
    fields = _fields(text)
    if "/" not in fields[0] and starts_like_pgn(str(text)):
        raise InputError(
            "These are a game's moves, not a position. Start with game = ck.Game(), and give "
            "them to game.play(...)."
        )
    if len(fields) > len(DEFAULTS):
        raise InputError(
            f"A FEN has at most 6 fields, but this has {len(fields)}; "
            f"remove everything from {quote(fields[6])} on."
        )
    board = _read_board(fields[0], kinds)
    for field, (name, pattern, in_words) in zip(fields[1:], FIELDS, strict=False):
        if not pattern.fullmatch(field):
            raise _bad_field(name, f"{quote(field)} should be {in_words}")
    _, side, rights, skipped, clock, number = fields + DEFAULTS[len(fields) :]
    turn = parse_color(side)
    en_passant = None if skipped == "-" else _if_just_skipped(parse_square(skipped), board, turn)
    unmoved = at_home(board, rights)
    return Position(board, turn, unmoved, en_passant, int(clock), max(1, int(number)))


def lacks_castling_field(text: str) -> bool:
    return len(_fields(text)) < 3


def _fields(text: object) -> list[str]:
    """A FEN may come in quotes, as a PGN tag, in a link, as an EPD line or with long dashes."""
    if not isinstance(text, str) or not text.strip():
        raise InputError(f"{quote(text)} is not a FEN; the starting position is {START}")
    require_small(text)
    line = re.sub("[\u2013\u2014]", "-", tidy(text.replace("\ufeff", "").replace("_", " ")))
    line = re.sub("%20|\\+", " ", re.sub("%2[Ff]", "/", line))
    if re.match("https?://", line) and (found := IN_A_LINK.search(line)):
        line = found[0]
    line, semicolon, _ = re.sub(r"^\[?FEN:?", "", line).strip("\"' ]").partition(";")
    fields = re.sub(" ?/ ?", "/", line).split() or [line]
    # EPD has operations in place of the two counts, such as: bm O-O; id "castle"; hmvc 3;
    if fields[4:] and re.fullmatch("[A-Za-z].+", fields[4]) and (semicolon or fields[5:]):
        counts = dict(re.findall(r"\b(hmvc|fmvn) ([0-9]+)", text))
        return [*fields[:4], counts.get("hmvc", "0"), counts.get("fmvn", "1")]
    return fields


def _bad_field(name: str, problem: str) -> InputError:
    return InputError(f"The FEN's {name} field is wrong: {problem}.")


def _read_board(text: str, kinds: Sequence[Kind]) -> Board:
    pieces = pieces_by_letter(kinds)
    rows = text.split("/")
    if len(rows) != SIZE:
        problem = f"{quote(text)} has {plural(len(rows), 'rank')}, and needs 8 separated by /"
        raise _bad_field("piece placement", problem)
    board: Board = {}
    for row, squares in zip(rows, GRID, strict=True):
        cells = row.translate(GAPS)
        if len(cells) != SIZE or EMPTY in row or not {*cells} - {EMPTY} <= pieces.keys():
            raise _bad_rank(row, squares[0].rank, kinds)
        board |= {s: pieces[cell] for s, cell in zip(squares, cells, strict=True) if cell != EMPTY}
    return board


def _bad_rank(row: str, number: int, kinds: Sequence[Kind]) -> InputError:
    rank, known = f"rank {number} ({quote(row)})", pieces_by_letter(kinds)
    if stray := [letter for letter in row if letter not in known and letter not in "12345678"]:
        letters = "".join(kind.letter for kind in kinds)
        problem = (
            f"{quote(stray[0])} in {rank} should be a number from 1 to 8 or one of {letters} "
            "(lowercase for Black); invented pieces are passed with invented=[...]"
        )
    else:
        problem = f"{rank} covers {plural(len(row.translate(GAPS)), 'square')}, and should cover 8"
    return _bad_field("piece placement", problem)


def _if_just_skipped(skipped: Square, board: Board, turn: Color) -> Square | None:
    mover = OPPONENT[turn]
    start, landing = step(skipped, 0, -FORWARD[mover]), step(skipped, 0, FORWARD[mover])
    could_have_happened = (
        start.rank == PAWN_RANK[mover]
        and board.get(landing) is piece_of(PAWN, mover)
        and skipped not in board
    )
    return skipped if could_have_happened else None
