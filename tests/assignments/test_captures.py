from random import Random

import chess
import pytest

import chesskit as ck

SIXTEEN = [f"pawn {file}{rank}" for file in "abcdefgh" for rank in (6, 7)]


def test_random_positions_agree_with_python_chess():
    random = Random(1)
    for _ in range(600):
        squares = random.sample(chess.SQUARES, random.randint(2, 17))
        board, entries = chess.Board(None), []
        for square in squares:
            kind = random.choice(chess.PIECE_TYPES)
            board.set_piece_at(square, chess.Piece(kind, square == squares[0]))
            entries.append(f"{chess.piece_name(kind)} {chess.square_name(square)}")
        right = [chess.square_name(s) for s in squares if s in board.attacks(squares[0])]
        assert [str(piece.square) for piece in ck.captures(entries[0], entries[1:])] == right


@pytest.mark.parametrize(
    "entry", ["pawn c6", "Pawn C, 6", "black pawn at c6", "PAWN c 6", "pawn,c6"]
)
def test_ways_to_type_an_entry(entry):
    assert list(map(str, ck.captures("knight d4", [entry]))) == ["pawn at c6"]


@pytest.mark.parametrize(
    ("black", "cause"),
    [
        ([], "at least one"),
        (["pawn c6, rook b5"], "one at a time"),
        (["pawn a10"], "a10 is off the board"),
        (["pawn d4"], "taken by the white knight"),
        (["white pawn c6"], "give a black piece"),
        ([*SIXTEEN, "pawn a1"], "at most 16"),
        (5, "not a list"),
    ],
)
def test_refused_entries(black, cause):
    with pytest.raises(ck.InputError, match=cause):
        ck.captures("knight d4", black)


def test_a_whole_dialogue_keeps_earlier_entries(terminal):
    typed = "nite d4\nknight d4\ndone\npawn c6\nrook c6\nrook d4\nrook a10\nrook\nking f3\nDONE\n"
    status, out, err = terminal("capture", typed=typed)
    assert (status, out) == (0, "The white knight at d4 can capture:\npawn at c6\nking at f3\n")
    said = [line for line in err.splitlines() if not line.endswith(": ")]
    causes = ["not a piece", "Added", "at least one", "Added", "black pawn", "white knight"]
    causes += ["a10 is off", "type both", "Added"]
    assert all(cause in line for cause, line in zip(causes, said, strict=True))


def test_entry_stops_by_itself_at_sixteen(terminal):
    _, out, err = terminal("capture", typed="\n".join(["rook a1", *SIXTEEN, "pawn a2"]))
    assert out.splitlines()[1:] == ["pawn at a6"] and "16 black pieces" in err


def test_arguments_with_or_without_quotes(terminal):
    assert terminal("capture", "knight d4", "pawn c6") == terminal(
        "capture", "knight", "d4", "pawn", "c6"
    )
    assert "none" in terminal("capture", "pawn d4", "pawn d5")[1]
    assert terminal("capture", "pawn d4", "pawn d4")[:2] == (1, "")


def test_the_end_of_input(terminal):
    assert terminal("capture", typed="knight d4\npawn c6")[1].endswith("pawn at c6\n")
    assert terminal("capture", typed="knight d4\n")[:2] == (1, "")
    assert terminal("capture")[:2] == (1, "")
