import chess
import pytest

import chesskit as ck


@pytest.mark.parametrize("color", ["white", "black"])
@pytest.mark.parametrize("piece", chess.PIECE_NAMES[1:])
def test_every_move_agrees_with_python_chess(piece, color):
    for start in chess.SQUARES:
        board = chess.Board(None)
        board.turn = color == "white"
        board.set_piece_at(start, chess.Piece(chess.PIECE_NAMES.index(piece), board.turn))
        targets = {move.to_square for move in board.legal_moves}
        if piece == "pawn" and chess.square_rank(start) in (0, 7):
            # python-chess allows a double step from the back rank, and we don't.
            targets = {target for target in targets if chess.square_distance(start, target) == 1}
        right, name = {chess.square_name(target) for target in targets}, chess.square_name(start)
        assert set(map(str, ck.reachable(piece, name, color))) == right
        assert {to for to in chess.SQUARE_NAMES if ck.can_move(piece, name, to, color)} == right


def test_the_verdict_lines():
    assert str(ck.can_move("queen", "d1", "e1")) == "Queen at D, 1 can move to E, 1"
    assert str(ck.can_move("queen", "d1", "e3")) == "Queen at D, 1 can NOT move to E, 3"
    assert str(ck.can_move("TOWER", "a10", "z9", "Black")) == "Rook at A, 10 can NOT move to Z, 9"


@pytest.mark.parametrize(
    ("move", "reason", "words"),
    [
        ("queen d1 e3", "WRONG_SHAPE", "file or diagonal; d1 to e3 is 1 across and 2 up."),
        ("king d4 d4", "SAME_SQUARE", "staying put is not a move"),
        ("rook a1 a9", "OFF_BOARD", "a9 is off the board"),
        ("rook z1 a1", "OFF_BOARD", "z1 is off the board"),
        ("rook a0 a1", "OFF_BOARD", "start at 1"),
        ("pawn e4 e3", "WRONG_SHAPE", "only goes up the board, never backward"),
        ("pawn e4 e5 black", "WRONG_SHAPE", "only goes down the board, never backward"),
        ("pawn e4 f4", "WRONG_SHAPE", "never sideways"),
        ("pawn e4 f5", "WRONG_SHAPE", "only to capture, and f5 is empty"),
        ("pawn e3 e5", "WRONG_SHAPE", "only from rank 2"),
        ("pawn e2 e4", "OK", "e2 to e4 is 2 up"),
    ],
)
def test_why_speaks_of_this_move(move, reason, words):
    verdict = ck.can_move(*move.split())
    assert verdict.reason is ck.Reason[reason]
    assert words in verdict.why


@pytest.mark.parametrize(
    "typed", ["d1", "D1", "D, 1", "d 1", " d,1 ", "4, 1", (4, 1), "\uff44\uff11"]
)
def test_ways_to_type_a_square(typed):
    assert str(ck.can_move("King", typed, "e1").start) == "d1"


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (("night", "a1", "b3"), "did you mean knight?"),
        (("horse", "a1", "b3"), "did you mean knight?"),
        (("zzz", "a1", "b3"), "choose king, queen"),
        ((None, "a1", "b3"), "choose king, queen"),
        (("king", "1a", "b3"), "such as d4"),
        (("king", "a1", 12), "such as d4"),
        (("king", "a1", "a2", "wite"), "did you mean white?"),
    ],
)
def test_bad_input_names_the_cure(arguments, cure):
    with pytest.raises(ck.InputError) as error:
        ck.can_move(*arguments)
    assert cure in str(error.value)


def test_reachable_squares_can_be_asked_for_by_name():
    squares = ck.reachable("knight", "a1")
    assert repr(squares) == "{b3, c2}"
    assert "b3" in squares and (3, 2) in squares and "b2" not in squares
    assert ck.reachable("king", "a9") == set()
